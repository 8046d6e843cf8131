//! Showing what a search tested: a census of all its cases, and a log with a line for each.
//!
//! Both need recorded cases, which are slower. A search that nobody watches has no observer.

mod census;
mod log;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::census::Census;
pub(crate) use self::log::{Line, Log, Writer};
use crate::case::Run;
use crate::source::{Journal, Observations};

/// What the user has asked to see. It can be sent to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Interest {
    Census,
    /// The log ends with the census, so this asks for both.
    Log(Log),
}

impl Interest {
    /// What each case must be recorded with. It saves no fixture, and formats only for a log.
    pub(crate) fn journal(&self) -> Journal {
        let mut journal = Journal::default();
        journal.tally = Some(Box::default());
        journal.has_text = matches!(self, Self::Log(_));
        journal
    }
}

/// How the search came by a case.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Made {
    Fresh,
    Variation,
}

/// What an observer has seen. It can be sent back from a worker.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Observed {
    pub(crate) census: Census,
    /// Why the log stops short. The search goes on, since its verdict does not depend on the log.
    pub(crate) warning: Option<String>,
}

pub(crate) struct Observer {
    observed: Observed,
    writer: Option<Writer>,
}

impl Observer {
    pub(crate) fn open(interest: &Interest) -> Self {
        let (writer, warning) = match interest {
            Interest::Census => (None, None),
            Interest::Log(log) => {
                Writer::open(log).map_or_else(|error| (None, Some(error)), |it| (Some(it), None))
            }
        };
        Self { observed: Observed { census: Census::default(), warning }, writer }
    }

    /// Takes in a case of any verdict that was recorded with [`Interest::journal`].
    pub(crate) fn add(&mut self, run: &Run, said: &Observations, made: Made, elapsed: Duration) {
        self.observed.census.add(run);
        let Some(writer) = &mut self.writer else { return };
        let line = Line {
            verdict: &run.verdict,
            entries: &run.journal.entries,
            observations: said,
            how_generated: match made {
                Made::Fresh => "fresh case",
                Made::Variation => "variation of an earlier case",
            },
            elapsed: Some(elapsed),
        };
        if let Err(warning) = writer.case(&line) {
            (self.writer, self.observed.warning) = (None, Some(warning));
        }
    }

    pub(crate) fn finish(mut self) -> Observed {
        self.observed.census.close();
        self.observed
    }
}
