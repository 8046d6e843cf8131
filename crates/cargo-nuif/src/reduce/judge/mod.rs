//! The script as a test for the algorithms.

use std::time::Duration;

use nuif_reduce::{Candidate, Outcome, Refusal, Test};

use super::error::{Error, Evidence};
use super::output::Output;
use super::script::{Ending, Run, Runner, Script};
use super::subject::{Contents, Subject};
use std::path::Path;

/// The exit status with which `git bisect run` scripts say that they cannot tell.
const CANNOT_TELL: i32 = 125;

pub(super) struct Judge<'a, S: Subject> {
    subject: &'a S,
    runner: Runner<()>,
    output: Option<&'a mut Output>,
    last_result: String,
    error: Option<Error>,
}

impl<'a, S: Subject> Judge<'a, S> {
    /// Refuses a subject that is not interesting.
    pub(super) fn new(
        subject: &'a S,
        script: Script,
        timeout: Option<Duration>,
        output: Option<&'a mut Output>,
    ) -> Result<Self, Error> {
        let mut runner = Runner::new(script, subject.sources())?;
        runner.timeout = timeout;
        let mut judge = Self { subject, runner, output, last_result: String::new(), error: None };
        let path = subject.sources()[0].path.clone();
        let original = subject.encode(subject.original());
        let original = original.map_err(|cause| Error::Document(path.clone(), cause))?;
        let run = judge.run_once(&original)?.ok_or(Error::StoppedEarly)?;
        if run.ending != Ending::Exit(0) {
            let evidence = judge.evidence();
            return Err(match judge.run_once(&subject.as_written())? {
                Some(Run { ending: Ending::Exit(0), .. }) => {
                    Error::DependsOnFormatting(path, evidence)
                }
                _ => Error::NotInteresting(path, evidence),
            });
        }
        judge.runner.timeout.get_or_insert(10 * run.time + Duration::from_secs(1));
        if let Some(output) = judge.output.as_mut().filter(|output| !output.is_in_place()) {
            output.save(&original)?;
        }
        Ok(judge)
    }

    fn run_once(&mut self, contents: &Contents<'_>) -> Result<Option<Run>, Error> {
        self.runner.start((), contents)?;
        while self.runner.keys().len() > 0 && !self.runner.is_interrupted() {
            if let Some(((), run)) = self.runner.wait().map_err(Error::Processes)?.pop() {
                self.last_result = run.to_string();
                return Ok(Some(run));
            }
        }
        self.runner.retain(|()| false);
        Ok(None)
    }

    fn evidence(&self) -> Evidence {
        Evidence { command: self.runner.command(), result: self.last_result.clone() }
    }

    /// The result of an algorithm that asked this judge, unless something went wrong on the way.
    pub(super) fn conclude<T>(
        &mut self,
        result: Result<T, Refusal>,
        passing: Option<&Path>,
    ) -> Result<T, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        result.map_err(|refusal| match (refusal, passing) {
            _ if self.should_stop() => Error::StoppedEarly,
            (Refusal::DoesNotPass, Some(path)) => Error::NotPassing(path.into(), self.evidence()),
            (refusal, _) => refusal.into(),
        })
    }
}

impl<S: Subject> Test<S::Input> for Judge<'_, S> {
    fn run(&mut self, input: &Candidate<S::Input>, _: &[Candidate<S::Input>]) -> Outcome {
        let Ok(contents) = self.subject.encode(input) else { return Outcome::Unresolved };
        let run = self.run_once(&contents).map_err(|error| self.error = Some(error));
        match run.ok().flatten().map(|run| run.ending) {
            Some(Ending::Exit(0)) => Outcome::Fail,
            Some(Ending::Exit(CANNOT_TELL) | Ending::Timeout) | None => Outcome::Unresolved,
            Some(_) => Outcome::Pass,
        }
    }

    fn should_stop(&self) -> bool {
        self.error.is_some() || self.runner.is_interrupted()
    }

    fn accept(&mut self, best: &Candidate<S::Input>) {
        if let (Some(output), Ok(contents)) = (&mut self.output, self.subject.encode(best)) {
            self.error = output.save(&contents).err();
        }
    }
}
