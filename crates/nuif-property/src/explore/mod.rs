//! The search that coverage guides. It is compiled only for `cargo nuif explore`.
//!
//! It runs in a worker, in rounds of a fraction of a second. Between two rounds the test reports
//! its progress, shrinks what was found, and replaces a worker that has crashed.

mod corpus;
mod coverage;
mod directory;
mod mutate;
mod numbers;
mod round;
mod substitute;
mod text;

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::corpus::Corpus;
use self::directory::Directory;
use self::mutate::Mutator;
use self::round::{Cost, Work};
use crate::board::Board;
use crate::case::{Cause, Draws, Executor};
use crate::search::{Aim, Ending, Planner};
use crate::supply::{Random, Script};
use crate::tape::Packed;

/// What a round is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Goal {
    Search,
    /// Deletes the files of the corpus that add no coverage.
    Minimize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) goal: Goal,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) corpus: OsString,
    /// Failures that do not end the round.
    pub(crate) known: Vec<Cause>,
    /// Files of the corpus that took an earlier worker down.
    pub(crate) fatal: Vec<String>,
    /// The tapes of the examples and stored cases that pass.
    pub(crate) seeds: Vec<Packed>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// In this round.
    pub(crate) cases: u64,
    pub(crate) passed: u64,
    pub(crate) reach: Reach,
    /// The file that was running when the round crashed.
    pub(crate) fatal: Option<String>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reach {
    /// The edges of the program that have run, and how many it has.
    pub(crate) covered: usize,
    pub(crate) edges: usize,
    pub(crate) files: usize,
}

/// What is posted on the board before each case, in case it crashes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Running {
    pub(crate) script: Script,
    pub(crate) file: Option<String>,
    pub(crate) reach: Reach,
}

/// What lasts from one round to the next.
pub(crate) struct Explorer {
    corpus: Corpus,
    directory: Directory,
    /// The round's seeds that have yet to be offered to the corpus.
    unread: Vec<Packed>,
    mutator: Mutator,
    seeds: Random,
    /// Plans cases as `cargo test` would.
    plain: Planner,
    plain_cost: Cost,
    guided_cost: Cost,
    /// The coverage of the last case.
    features: Vec<u32>,
}

impl Explorer {
    pub(crate) fn new(round: &Round, draws: Draws) -> Self {
        let mut plain = Planner::new(round.seed, Aim::Spend, draws, &round.seeds);
        plain.allow_repeats();
        Self {
            corpus: Corpus::new(coverage::edges()),
            directory: Directory::new(round.corpus.clone().into(), &round.fatal),
            unread: round.seeds.clone(),
            mutator: Mutator::new(Random::new(!round.seed)),
            seeds: Random::new(round.seed),
            plain,
            plain_cost: Cost::default(),
            guided_cost: Cost::default(),
            features: Vec::new(),
        }
    }

    fn reach(&self) -> Reach {
        Reach {
            covered: self.corpus.covered(),
            edges: coverage::edges(),
            files: self.directory.len(),
        }
    }

    pub(crate) fn explore(
        &mut self,
        round: &Round,
        executor: &mut Executor,
        board: &Board,
    ) -> (Progress, Ending) {
        executor.before_body = Some(coverage::begin_body);
        let mut progress = Progress::default();
        let mut work = Work { explorer: self, round, executor, board, progress: &mut progress };
        let ending = work.run_round().err().unwrap_or(Ending::Budget);
        self.directory.tidy(&mut self.corpus);
        progress.reach = self.reach();
        progress.warnings = self.directory.take_warnings();
        (progress, ending)
    }
}
