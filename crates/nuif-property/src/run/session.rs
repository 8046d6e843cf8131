//! What the phases of a run share.

use std::env;
use std::hash::{BuildHasher as _, RandomState};
use std::path::Path;

use super::counterexample::Recurrence;
use super::mode::Mode;
use super::settings::Settings;
use super::{Counterexample, Report};
use crate::case::{
    Cause, Execute as _, Executor, Failure, Fallible, Limits, Property, Run, Verdict,
};
use crate::fixture::Files;
use crate::search::Interest;
use crate::source::{Detail, Journal};
use crate::store::Store;
use crate::supply::Script;
use crate::tape::Packed;
use crate::text::relative;
use crate::worker::{Host, Worker};

pub(super) struct Session<'a> {
    pub(super) settings: &'a Settings,
    pub(super) host: Host<'a>,
    pub(super) store: Option<Store>,
    pub(super) report: Report,
    /// What the user has asked to see of the cases.
    pub(super) interest: Option<Interest>,
    /// The tapes of the examples and stored cases that have passed.
    pub(super) seeds: Vec<Packed>,
    /// Is told of each failure once it is stored, and before it is shrunk.
    pub(super) on_found: fn(&Failure),
    /// Whether the last heading that was printed is that of a reported case.
    is_under_heading: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(settings: &'a Settings, property: &'a mut dyn Property) -> Self {
        let seed = settings.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let shows_statistics =
            settings.shows_statistics && !matches!(settings.mode, Mode::Stored(_));
        let report = Report::new(settings.property_name(), seed, shows_statistics);
        let host = Host { local: Executor::new(property), worker: settings.own_worker() };
        Self {
            settings,
            host,
            store: settings.open_store(),
            report,
            interest: None,
            seeds: Vec::new(),
            on_found: |_| (),
            is_under_heading: false,
        }
    }

    /// A path as a report shows it.
    pub(super) fn shown(&self, path: &Path) -> String {
        relative(path, self.settings.test.and_then(|test| test.workspace_dir()).as_deref())
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.report.warnings.push(warning);
    }

    /// Lets the search vary a case, if it has passed.
    pub(super) fn seed_with(&mut self, run: &Run) {
        if matches!(run.verdict, Verdict::Pass) {
            self.seeds.push(Packed(run.tape.clone()));
        }
    }

    /// Fails the run for a reason that is no counterexample.
    pub(super) fn fail(&mut self, problem: String) -> Fallible {
        self.report.problems.push(problem);
        Ok(())
    }

    pub(super) fn add_failure(&mut self, mut counterexample: Counterexample) {
        counterexample.workspace = self.settings.test.and_then(|test| test.workspace_dir());
        self.report.failures.push(counterexample);
    }

    /// A journal that can tell a fixture where it came from.
    pub(super) fn journal(&self, detail: Detail) -> Journal {
        let mut journal = Journal::new(detail);
        journal.origin.property.clone_from(&self.report.name);
        journal.origin.seed = (self.settings.mode == Mode::Check).then_some(self.report.seed);
        journal
    }

    /// The limits of the worker, if cases now run in one.
    pub(super) fn limits(&self) -> Option<Limits> {
        self.host.worker.as_ref().map(|worker| worker.limits)
    }

    /// Gives a stored crash a worker with the limits that it crashed under, unless isolation is off.
    pub(super) fn within<T>(
        &mut self,
        limits: Option<Limits>,
        replay: impl FnOnce(&mut Self) -> T,
    ) -> T {
        match limits.and_then(|limits| self.spare_worker(limits)) {
            Some(worker) => self.in_worker(worker, replay),
            None => replay(self),
        }
    }

    /// A worker that the settings did not ask for, if they allow one.
    pub(super) fn spare_worker(&self, limits: Limits) -> Option<Worker> {
        self.settings.worker(limits).filter(|_| cfg!(unix) && self.settings.isolates != Some(false))
    }

    pub(super) fn in_worker<T>(
        &mut self,
        worker: Worker,
        replay: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.host.worker.replace(worker);
        let result = replay(self);
        self.host.worker = outer;
        result
    }

    pub(super) fn recurrence(
        &mut self,
        script: &Script,
        cause: &Cause,
        values: &[Files],
    ) -> Fallible<Recurrence> {
        let mut recurrence = Recurrence::default();
        for _ in 0..Recurrence::REPLAYS {
            match self.host.run(script.clone(), Journal::default().with_fixtures(values))?.verdict {
                verdict if verdict.fails_with(cause) => recurrence.failed += 1,
                Verdict::Fail(failure) => recurrence.other = Some(*failure),
                _ => recurrence.passed += 1,
            }
        }
        Ok(recurrence)
    }

    /// Runs the reported case once more. Every attempt prints, so a heading marks this one's output.
    pub(super) fn final_run(&mut self, script: Script, journal: Journal) -> Fallible<Run> {
        self.head_reported_output();
        self.host.run(script, journal)
    }

    pub(super) fn head_reported_output(&mut self) {
        match self.report.failures.len() + 1 {
            1 => self.print_heading("the reported case"),
            number => self.print_heading(&format!("reported case {number}")),
        }
        self.is_under_heading = true;
    }

    /// Keeps what the next runs print from passing for the output of a reported case.
    pub(super) fn head_other_output(&mut self) {
        if std::mem::take(&mut self.is_under_heading) {
            self.print_heading("other cases");
        }
    }

    fn print_heading(&self, subject: &str) {
        let prints = self.host.worker.is_none() && self.settings.test.is_some();
        if prints && !self.settings.expects_failure() {
            let heading = format!("---- output of {subject}, if any ----");
            println!("{heading}");
            // libtest shows both streams as one, and nextest each by itself.
            if env::var_os("NEXTEST").is_some() {
                eprintln!("{heading}");
            }
        }
    }
}
