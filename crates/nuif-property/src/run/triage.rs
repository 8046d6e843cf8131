//! From a failing case to a counterexample: store it, shrink it, confirm it, explain it.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::progress::Progress;
use super::report::{Counterexample, Found, Recurrence, named_inputs};
use super::session::Session;
use crate::execute::{Cause, Execute as _, Failure, Run, Verdict};
use crate::fixture::{Files, Provenance};
use crate::sample::CaseSeed;
use crate::shrink::{Limits, Shrinker, Shrunk};
use crate::source::{Detail, Journal, Leeway, Script};
use crate::store::{CaseFile, Stage};
use crate::tape::{Draft, Node, Token, Tree};

/// The most failures that one run shrinks.
const MOST_FAILURES: usize = 10;
/// Replays that a shrunk case must fail in a row to count as reliable.
const CONFIRMATIONS: u32 = 4;
/// Replays by which a flaky failure's rate is measured, and that confirm each careful step.
const REPEATS: u32 = 20;
/// Variations that an input must survive for the report to say that it does not matter.
const VARIATIONS: u64 = 20;
const MOST_EXPLAINED: usize = 16;
/// A longer token would not survive a log or a command line.
const LONGEST_TOKEN: usize = 60_000;

impl Session<'_> {
    /// Turns a failure, and every other one met while shrinking it, into a counterexample.
    pub(super) fn investigate(&mut self, script: Script, failure: Failure, found: Found) {
        let mut others = VecDeque::from(self.triage(script, failure, found));
        while let Some((failure, tape)) = others.pop_front() {
            let failures = &self.report.failures;
            if failures.len() < MOST_FAILURES
                && failures.iter().all(|known| known.failure.cause != failure.cause)
            {
                others.extend(self.triage(Script::replay(&tape), failure, Found::WhileShrinking));
            }
        }
    }

    fn triage(
        &mut self,
        script: Script,
        failure: Failure,
        found: Found,
    ) -> Vec<(Failure, Vec<Node>)> {
        let first = self.executor.run(script.clone(), self.journal(Detail::Text));
        let unshrunk = match &found {
            Found::Unshrunk(path) => Some(path.clone()),
            _ => self.save_case(&failure, &first, Stage::Unshrunk),
        };
        let cause = failure.cause.clone();
        if !first.verdict.fails_with(&cause) {
            let mut flaky = Counterexample::new(failure, &first.journal, found);
            flaky.recurrence = Some(self.recurrence(&script, &cause, &[]));
            self.conclude(flaky, &first, unshrunk);
            return Vec::new();
        }
        let (mut shrunk, recurrence) = self.shrink_reliably(&first.tape, &cause);
        let shown = self.executor.run(Script::replay(&shrunk.tape), Journal::new(Detail::Text));
        let free = if recurrence.is_none() { self.free_inputs(&shown, &cause) } else { Vec::new() };

        let mut journal = self.journal(Detail::Backtrace);
        journal.origin.shared.counts = shrunk.counts;
        journal.origin.shared.notes = shown.journal.notes().cloned().collect();
        journal.origin.original = first.journal.summaries();
        journal.origin.steps = std::mem::take(&mut shrunk.steps);
        let last = self.final_run(Script::replay(&shrunk.tape), journal);

        let recurred = [&last, &shown].into_iter().find(|run| run.verdict.fails_with(&cause));
        let failure = recurred.and_then(|run| run.verdict.failure()).cloned().unwrap_or(failure);
        let mut counterexample =
            Counterexample::new(failure, &recurred.unwrap_or(&last).journal, found);
        counterexample.recurrence = recurrence.or_else(|| {
            (!last.verdict.fails_with(&cause))
                .then(|| self.recurrence(&Script::replay(&shrunk.tape), &cause, &[]))
        });
        counterexample.counts = Some(shrunk.counts);
        counterexample.cut_short = shrunk.ran_out_of_time.then_some(self.runner.shrink_time);
        counterexample.free_inputs = free;
        self.conclude(counterexample, &last, unshrunk);
        shrunk.others
    }

    /// Shrinks, and if that has traded a reliable failure for a rarer one, again with more care.
    fn shrink_reliably(&mut self, tape: &[Node], cause: &Cause) -> (Shrunk, Option<Recurrence>) {
        let shrunk = self.shrink(tape, cause, 1);
        let minimal = Script::replay(&shrunk.tape);
        let mut replay = || self.executor.run(minimal.clone(), Journal::default());
        if (0..CONFIRMATIONS).all(|_| replay().verdict.fails_with(cause)) {
            return (shrunk, None);
        }
        let of_minimal = self.recurrence(&minimal, cause, &[]);
        let of_original = self.recurrence(&Script::replay(tape), cause, &[]);
        let is_reliable = of_original.failed == of_original.replays;
        if !is_reliable && 2 * of_minimal.failed >= of_original.failed {
            return (shrunk, Some(of_minimal));
        }
        let careful = self.shrink(tape, cause, REPEATS);
        let of_careful = self.recurrence(&Script::replay(&careful.tape), cause, &[]);
        (careful, Some(of_careful).filter(|rate| rate.failed < rate.replays))
    }

    fn shrink(&mut self, tape: &[Node], cause: &Cause, confirmations: u32) -> Shrunk {
        let _span = tracing::info_span!("shrink").entered();
        let detail = if self.store.is_some() { Detail::Summaries } else { Detail::Choices };
        let limits = Limits { time: self.runner.shrink_time, confirmations, detail };
        let mut progress = Progress::new(&self.report.name);
        let mut on_progress = |counts: &_, choices| progress.update(counts, choices);
        Shrinker::new(&mut self.executor, tape.to_vec(), cause.clone(), limits, &mut on_progress)
            .shrink()
    }

    pub(super) fn recurrence(
        &mut self,
        script: &Script,
        cause: &Cause,
        values: &[Files],
    ) -> Recurrence {
        let mut replay =
            || self.executor.run(script.clone(), Journal::with_fixtures(Detail::Choices, values));
        let failed = (0..REPEATS).filter(|_| replay().verdict.fails_with(cause)).count();
        Recurrence { failed: failed as u32, replays: REPEATS }
    }

    /// The spans of the inputs that can take other values without curing the failure.
    fn free_inputs(&mut self, run: &Run, cause: &Cause) -> Vec<usize> {
        let _span = tracing::info_span!("explain").entered();
        let tree = Tree::new(run.tape.clone());
        // An input that shrinking left above its simplest value does matter.
        let has_choice = |node: &usize| tree.subtree(*node).iter().any(|node| node.min < node.max);
        let simplest =
            run.journal.inputs().map(|input| input.node).filter(|node| tree.is_simplest(*node));
        let candidates = simplest.filter(has_choice).take(MOST_EXPLAINED);
        candidates.filter(|node| self.survives_variations(&tree, *node, cause)).collect()
    }

    fn survives_variations(&mut self, tree: &Tree, node: usize, cause: &Cause) -> bool {
        let script =
            Script::candidate(Draft::of(tree).randomize(node).build(), Leeway::Invent(tree.len()));
        let mut varied = 0;
        for bits in 0..VARIATIONS {
            let seed = CaseSeed { bits, index: u64::MAX };
            let run = self.executor.run(script.clone().seeded(seed), Journal::default());
            match run.verdict {
                Verdict::Reject(_) => {}
                verdict if verdict.fails_with(cause) => {
                    varied += u64::from(run.tape != tree.nodes())
                }
                _ => return false,
            }
        }
        varied >= VARIATIONS / 5
    }

    /// Runs the reported case last and under a heading, so that what it prints is easy to find.
    pub(super) fn final_run(&mut self, script: Script, journal: Journal) -> Run {
        if self.runner.test.is_some() {
            println!("---- output of the reported case ----");
        }
        self.executor.run(script, journal)
    }

    pub(super) fn journal(&self, detail: Detail) -> Journal {
        let mut journal = Journal::new(detail);
        let seed = self.runner.replay.is_none().then_some(self.report.seed);
        journal.origin.shared =
            Provenance { property: self.report.name.clone(), seed, ..Provenance::default() };
        journal
    }

    /// Stores a counterexample in place of its unshrunk case, and adds it to the report.
    pub(super) fn conclude(
        &mut self,
        mut counterexample: Counterexample,
        run: &Run,
        unshrunk: Option<PathBuf>,
    ) {
        // A case whose shrinking was cut short goes on shrinking in the next run.
        let stage = if counterexample.cut_short.is_some() { Stage::Unshrunk } else { Stage::Final };
        let saved = self.save_case(&counterexample.failure, run, stage);
        if let (Some(store), Some(saved), Some(unshrunk)) = (&self.store, &saved, &unshrunk)
            && saved != unshrunk
        {
            store.remove_unshrunk(unshrunk);
        }
        counterexample.paths.extend(saved.or(unshrunk));
        counterexample.paths.extend(self.save_fixture(&counterexample.failure, run));
        counterexample.token = Some(Token::of(&run.tape).to_string());
        counterexample.command =
            self.command(counterexample.token.as_deref(), &counterexample.found);
        self.report.failures.push(counterexample);
    }

    pub(super) fn command(&self, token: Option<&str>, found: &Found) -> Option<String> {
        let cargo = self.runner.test.map(|test| test.command());
        let setting = match token {
            Some(token) if token.len() <= LONGEST_TOKEN && self.runner.reads_environment => {
                format!("NUIF_REPLAY={token}")
            }
            Some(token) if token.len() <= LONGEST_TOKEN => {
                return Some(format!("Runner::new().replay(\"{token}\")"));
            }
            _ if !matches!(found, Found::Fresh | Found::WhileShrinking) => return cargo,
            _ => format!("NUIF_SEED={} NUIF_CASES={}", self.report.seed, self.report.cases() + 1),
        };
        Some(cargo.map_or(setting.clone(), |cargo| format!("{setting} {cargo}")))
    }

    fn case_file(&self, failure: &Failure, run: &Run, stage: Stage) -> CaseFile {
        CaseFile {
            property: self.report.name.clone(),
            stage,
            failure: failure.message.lines().next().unwrap_or_default().chars().take(200).collect(),
            inputs: named_inputs(&run.journal),
            notes: run.journal.notes().cloned().collect(),
            tape: run.tape.clone(),
        }
    }

    fn save_case(&mut self, failure: &Failure, run: &Run, stage: Stage) -> Option<PathBuf> {
        let saved = self.store.as_ref()?.save_case(&self.case_file(failure, run, stage));
        saved.map_err(|error| self.stop_storing(&error)).ok()
    }

    fn save_fixture(&mut self, failure: &Failure, run: &Run) -> Option<PathBuf> {
        let store = self.store.as_ref().filter(|_| !run.journal.kept.is_empty())?;
        let values: Result<Vec<Files>, String> =
            run.journal.kept.iter().filter_map(|kept| kept.files.clone()).collect();
        let case = self.case_file(failure, run, Stage::Final);
        let saved = values.and_then(|values| {
            store.save_fixture(&case, &values).map_err(|error| error.to_string())
        });
        saved
            .map_err(|cause| self.report.warnings.push(format!("cannot store a fixture: {cause}")))
            .ok()
    }

    /// A store that cannot be written earns one warning, and the verdict stays as it is.
    fn stop_storing(&mut self, error: &std::io::Error) {
        if let Some(store) = self.store.take() {
            self.report.warnings.push(format!(
                "cannot store the failure in {}: {error}",
                store.directory().display()
            ));
        }
    }
}
