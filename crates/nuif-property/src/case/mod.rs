//! Running one case: a request goes in, and a verdict and a tape come out.

mod aside;
mod crash;
mod executor;
mod failure;
mod given;
mod panics;
mod property;
mod threads;
mod wording;

use serde::{Deserialize, Serialize};

pub use self::aside::{fails_noisily, note};
pub(crate) use self::crash::{Crash, Limits};
pub(crate) use self::executor::Executor;
pub use self::failure::Outcome;
pub(crate) use self::failure::{Cause, Failure};
pub use self::given::Generated;
pub(crate) use self::given::tape_of;
pub use self::property::{Draws, Example};
pub(crate) use self::property::{Property, Stages};
use crate::source::{Cutoff, Journal, Rejection};
use crate::supply::{Fit, Script};
use crate::tape::{Node, packed};

/// A case to run and record.
pub(crate) struct Request {
    pub(crate) part: Part,
    pub(crate) script: Script,
    /// Says how much to write down, and holds the values of a fixture.
    pub(crate) journal: Journal,
    pub(crate) cutoff: Cutoff,
}

/// How much of a property runs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Part {
    /// The inputs are drawn, and the body is left out.
    Inputs,
    Whole,
    /// The body runs on the explicit example with this index.
    Example(usize),
    /// The values of that example are turned into choices, and nothing else runs.
    Inverse(usize),
}

impl Request {
    pub(crate) fn new(script: Script, journal: Journal) -> Self {
        Self { part: Part::Whole, script, journal, cutoff: Cutoff::default() }
    }

    pub(crate) fn of(part: Part, script: Script, journal: Journal) -> Self {
        Self { part, ..Self::new(script, journal) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Verdict {
    Pass,
    Reject(Rejection),
    Fail(Box<Failure>),
    Misuse(String),
}

impl Verdict {
    pub(crate) fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            _ => None,
        }
    }

    pub(crate) fn failure_like(&self, cause: &Cause) -> Option<&Failure> {
        self.failure()?.all().find(|failure| failure.cause.is_like(cause))
    }

    pub(crate) fn fails_with(&self, cause: &Cause) -> bool {
        self.failure_like(cause).is_some()
    }
}

/// A recorded case. The tape is what the run did, which may not be what the script proposed.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) verdict: Verdict,
    #[serde(with = "packed")]
    pub(crate) tape: Vec<Node>,
    pub(crate) fit: Fit,
    pub(crate) journal: Journal,
}

/// Why a case could not be run. It says nothing of the code under test, so it is never a verdict.
#[derive(Clone, Debug)]
pub(crate) struct WorkerError(pub(crate) String);

/// The result of work that runs cases.
pub(crate) type Fallible<T = ()> = Result<T, WorkerError>;

/// Runs the cases of one property, here or in a worker. It is all that the shrinker sees of a test.
pub(crate) trait Execute {
    fn draws(&self) -> Draws;
    fn execute(&mut self, request: Request) -> Fallible<Run>;

    fn run(&mut self, script: Script, journal: Journal) -> Fallible<Run> {
        self.execute(Request::new(script, journal))
    }

    /// Whether so many replays of a tape in a row fail with this cause.
    fn always_fails(&mut self, tape: &[Node], cause: &Cause, replays: u32) -> Fallible<bool> {
        for _ in 0..replays {
            if !self.run(Script::replay(tape), Journal::default())?.verdict.fails_with(cause) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
