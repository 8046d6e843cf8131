//! The search that coverage guides. It runs in a worker, a stint at a time.

mod corpus;
mod coverage;
mod mutate;
mod shelf;
mod substitute;
mod text;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use self::corpus::{Corpus, Gain};
use self::coverage::Compared;
#[cfg(nuif_explore)]
pub(crate) use self::coverage::begin_body;
use self::mutate::Mutator;
use self::shelf::Shelf;
use crate::board::{Board, Slot};
use crate::execute::{Cause, Execute as _, Executor, Verdict};
use crate::sample::{CaseSeed, Sampler};
use crate::search::Ending;
use crate::source::{Journal, Leeway, Rejection, Script};
use crate::tape::{Draft, Tree};
use crate::wire::wire;

/// Mutations of an entry each time that it is chosen.
const MUTATIONS: usize = 32;
/// Fresh cases for each such visit. They find what lies far from the whole corpus.
const FRESH: usize = 4;
/// The most compared values that are tried in an entry on its first visit, and on a later one.
const FIRST_SUBSTITUTIONS: usize = 256;
const LATER_SUBSTITUTIONS: usize = 32;
/// A visit looks at the comparisons again once in this many times.
const RETRACE: u64 = 4;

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
    /// None if the stint crashed.
    pub(crate) reach: Option<Reach>,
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
}
wire!(struct Running { script, file });

/// What lasts from one stint to the next.
pub(crate) struct Explorer {
    corpus: Corpus,
    shelf: Shelf,
    mutator: Mutator,
    seeds: Sampler,
    fresh_cases: u64,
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
        }
    }

    pub(crate) fn explore(
        &mut self,
        stint: &Stint,
        executor: &mut Executor<'_>,
        board: Board<'_>,
    ) -> (Progress, Ending) {
        let (progress, buffer, features) = Default::default();
        let deadline = Instant::now() + stint.time;
        let mut shift =
            Shift { explorer: self, stint, executor, board, deadline, progress, buffer, features };
        let ending = shift.work().err().unwrap_or(Ending::Budget);
        let mut progress = shift.progress;
        self.shelf.tidy(&mut self.corpus);
        let (covered, edges, files) = (self.corpus.covered(), coverage::edges(), self.shelf.len());
        progress.reach = Some(Reach { covered, edges, files });
        progress.warnings = self.shelf.take_warnings();
        (progress, ending)
    }
}

/// A stint under way. An error ends it.
struct Shift<'a, 'p> {
    explorer: &'a mut Explorer,
    stint: &'a Stint,
    executor: &'a mut Executor<'p>,
    board: Board<'a>,
    deadline: Instant,
    progress: Progress,
    buffer: Vec<u8>,
    features: Vec<u32>,
}

impl Shift<'_, '_> {
    fn work(&mut self) -> Result<(), Ending> {
        self.explorer.shelf.look_for_files();
        while let Some((file, tape)) = self.explorer.shelf.next_unread() {
            self.run(Script::replay(&tape), Some(file))?;
        }
        if self.stint.goal == Goal::Minimize {
            self.explorer.shelf.prune(&self.explorer.corpus);
            return Ok(());
        }
        loop {
            for _ in 0..FRESH {
                let seed =
                    CaseSeed { bits: self.explorer.seeds.bits(), index: self.explorer.fresh_cases };
                self.explorer.fresh_cases += 1;
                self.run(Script::fresh(seed), None)?;
            }
            self.visit()?;
        }
    }

    fn visit(&mut self) -> Result<(), Ending> {
        let Explorer { corpus, seeds, .. } = self.explorer;
        let Some((tree, visits)) = corpus.choose(seeds) else { return Ok(()) };
        let donor = corpus.any(seeds).unwrap_or_else(|| Rc::clone(&tree));
        if visits == 0 || seeds.below(RETRACE) == 0 {
            let compared = self.compare(&tree)?;
            let most = if visits == 0 { FIRST_SUBSTITUTIONS } else { LATER_SUBSTITUTIONS };
            for draft in self.explorer.mutator.substitutions(&tree, compared, most) {
                self.run_draft(&tree, draft)?;
            }
        }
        (0..MUTATIONS).try_for_each(|_| {
            let draft = self.explorer.mutator.mutation(&tree, &donor);
            self.run_draft(&tree, draft)
        })
    }

    fn compare(&mut self, tree: &Tree) -> Result<Vec<Compared>, Ending> {
        let (ending, compared) =
            coverage::comparing(|| self.run(Script::replay(tree.nodes()), None));
        ending.map(|()| compared)
    }

    fn run_draft(&mut self, tree: &Tree, draft: Draft<'_>) -> Result<(), Ending> {
        let seed =
            CaseSeed { bits: self.explorer.seeds.bits(), index: self.explorer.seeds.below(128) };
        self.run(
            Script::candidate(draft.build(), Leeway::Invent(tree.len() + 1000)).seeded(seed),
            None,
        )
    }

    fn run(&mut self, script: Script, file: Option<String>) -> Result<(), Ending> {
        let is_fresh = script.plan.is_none();
        let running = Running { script, file };
        self.progress.cases += 1;
        self.board.set(Slot::Begun, self.progress.cases);
        self.board.post(&running, &mut self.buffer);
        let run = self.executor.run(running.script, Journal::default());
        coverage::take_features(&mut self.features);
        match run.verdict {
            // A case that comes closer to meeting an assumption is worth keeping too.
            Verdict::Pass | Verdict::Reject(Rejection::Assumption(_)) => {
                let has_passed = matches!(run.verdict, Verdict::Pass);
                self.progress.passed += u64::from(has_passed);
                let score = self.executor.observations().score.filter(|_| has_passed);
                let Explorer { corpus, shelf, .. } = self.explorer;
                if let Some(file) = &running.file {
                    shelf.mark_judged(file);
                }
                // New coverage is written at once, since the next case may crash.
                if corpus.offer(run.tape, &self.features, score, running.file) == Gain::Coverage {
                    shelf.save(corpus);
                }
            }
            Verdict::Fail(failure) if !self.stint.known.contains(&failure.cause) => {
                return Err(Ending::Failure(Script::replay(&run.tape).into(), *failure));
            }
            Verdict::Misuse(problem) if is_fresh => return Err(Ending::Problem(problem)),
            _ => {}
        }
        let is_over = self.stint.goal == Goal::Search && Instant::now() >= self.deadline;
        if is_over { Err(Ending::Budget) } else { Ok(()) }
    }
}
