//! The search that coverage guides. It runs in a worker, a stint at a time.

mod corpus;
mod coverage;
mod mutate;
mod shelf;
mod shift;
mod substitute;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use self::corpus::Corpus;
#[cfg(nuif_explore)]
pub(crate) use self::coverage::begin_body;
use self::mutate::Mutator;
use self::shelf::Shelf;
use self::shift::Shift;
use crate::board::Board;
use crate::execute::{Cause, Executor};
use crate::sample::{CaseSeed, Sampler};
use crate::search::Ending;
use crate::source::Script;
use crate::wire::wire;

/// What a stint is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Search,
    /// Deletes the files of the corpus that add no coverage.
    Minimize,
}
wire!(
    enum Goal {
        Search,
        Minimize,
    }
);

#[derive(Clone, Debug)]
pub(crate) struct Stint {
    pub(crate) goal: Goal,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) corpus: PathBuf,
    /// Failures that do not end the stint.
    pub(crate) known: Vec<Cause>,
    /// Files of the corpus that took an earlier worker down.
    pub(crate) fatal: Vec<String>,
}
wire!(struct Stint { goal, time, seed, corpus, known, fatal });

#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// In this stint.
    pub(crate) cases: u64,
    pub(crate) passed: u64,
    pub(crate) reach: Reach,
    /// The file that was running when the stint crashed.
    pub(crate) fatal: Option<String>,
    pub(crate) warnings: Vec<String>,
}
wire!(struct Progress { cases, passed, reach, warnings; fatal });

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// The edges of the program that have run, and how many it has.
    pub(crate) covered: usize,
    pub(crate) edges: usize,
    pub(crate) files: usize,
}
wire!(struct Reach { covered, edges, files });

/// The note on the board.
pub(crate) struct Running {
    pub(crate) script: Script,
    pub(crate) file: Option<String>,
    pub(crate) reach: Reach,
}
wire!(struct Running { script, file, reach });

/// What lasts from one stint to the next.
pub(crate) struct Explorer {
    corpus: Corpus,
    shelf: Shelf,
    mutator: Mutator,
    seeds: Sampler,
    fresh_cases: u64,
    /// Those of the last case.
    features: Vec<u32>,
    note_buffer: Vec<u8>,
}

impl Explorer {
    pub(crate) fn new(stint: &Stint) -> Self {
        let sampler = |bits: u64| Sampler::seeded(CaseSeed { bits, index: u64::MAX });
        Self {
            corpus: Corpus::new(coverage::edges()),
            shelf: Shelf::new(stint.corpus.clone(), &stint.fatal),
            mutator: Mutator::new(sampler(!stint.seed)),
            seeds: sampler(stint.seed),
            fresh_cases: 0,
            features: Vec::new(),
            note_buffer: Vec::new(),
        }
    }

    fn reach(&self) -> Reach {
        Reach { covered: self.corpus.covered(), edges: coverage::edges(), files: self.shelf.len() }
    }

    pub(crate) fn explore(
        &mut self,
        stint: &Stint,
        executor: &mut Executor<'_>,
        board: Board<'_>,
    ) -> (Progress, Ending) {
        let mut progress = Progress::default();
        let mut shift = Shift { explorer: self, stint, executor, board, progress: &mut progress };
        let ending = shift.work().err().unwrap_or(Ending::Budget);
        self.shelf.tidy(&mut self.corpus);
        progress.reach = self.reach();
        progress.warnings = self.shelf.take_warnings();
        (progress, ending)
    }
}
