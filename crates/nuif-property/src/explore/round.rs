//! A round under way: the choice of the next case, and what is learnt from it.

use std::rc::Rc;
use std::time::Instant;

use super::corpus::{Gain, Visit};
use super::coverage::{self, BUCKETS};
use super::substitute::substitutions;
use super::{Explorer, Goal, Progress, Round, Running};
use crate::board::{Board, Slot};
use crate::case::{Executor, Request, Run, Verdict};
use crate::search::{Ending, Lesson};
use crate::source::{Journal, Rejection};
use crate::supply::{CaseSeed, Repair, Script};
use crate::tape::{Draft, Kind, Node, Tree};

/// Mutations of an entry each time that it is chosen.
const MUTATIONS: usize = 32;
/// Until it has run this many, the plain search gets every other case.
const EVEN_START: u64 = 4096;
/// From then on, it gets one part of the time to this many of the guided one.
const GUIDED_PARTS: u64 = 3;
/// What a case costs beside its nodes, counted in nodes.
const OVERHEAD: u64 = 32;
/// The most compared values that are tried in an entry on its first visit, and on a later one.
const FIRST_SUBSTITUTIONS: usize = 96;
const LATER_SUBSTITUTIONS: usize = 24;
/// A visit looks at the comparisons again once in this many times.
const RETRACE: u64 = 4;
/// The most cases that go into making an entry smaller before its first visit.
const TRIMS: usize = 64;

/// What one of the two searches has spent.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    cases: u64,
    nodes: u64,
}

impl Cost {
    fn add(&mut self, tape: &[Node]) {
        self.cases += 1;
        self.nodes += OVERHEAD + tape.len() as u64;
    }
}

/// An error of any method ends the round.
pub(super) struct Work<'a, 'p> {
    pub(super) explorer: &'a mut Explorer,
    pub(super) round: &'a Round,
    pub(super) executor: &'a mut Executor<'p>,
    pub(super) board: &'a Board,
    pub(super) progress: &'a mut Progress,
}

impl Work<'_, '_> {
    pub(super) fn run_round(&mut self) -> Result<(), Ending> {
        let deadline = Instant::now() + self.round.time;
        self.explorer.directory.look_for_files();
        while let Some((file, tape)) = self.explorer.directory.next_unread() {
            self.run(Script::replay(&tape), Some(file))?;
            if self.round.goal == Goal::Search && Instant::now() >= deadline {
                return Ok(());
            }
        }
        if self.round.goal == Goal::Minimize {
            self.explorer.directory.prune(&self.explorer.corpus);
            return Ok(());
        }
        while let Some(seed) = self.explorer.unread.pop() {
            self.run(Script::replay(&seed.0), None)?;
        }
        while Instant::now() < deadline {
            self.run_plain()?;
            self.visit()?;
        }
        Ok(())
    }

    /// Coverage favours small cases, and says nothing of a bug that needs a large one. So the plain
    /// search always keeps a share, and exploring is never much worse than it.
    fn is_plain_due(&self) -> bool {
        let Explorer { plain_cost: plain, guided_cost: guided, .. } = *self.explorer;
        plain.cases < guided.cases.min(EVEN_START) || GUIDED_PARTS * plain.nodes < guided.nodes
    }

    fn run_plain(&mut self) -> Result<(), Ending> {
        let Some(case) = self.explorer.plain.plan() else { return Ok(()) };
        let Run { verdict, tape, .. } = self.run(case.script(), None).inspect_err(|_| {
            // The next round goes on with this planner.
            self.explorer.plain.learn(&case, Lesson::default());
        })?;
        let (Explorer { plain, plain_cost, .. }, source) =
            (&mut *self.explorer, self.executor.source());
        plain_cost.add(&tape);
        plain.offer(&case, &verdict, source.observations.score, tape);
        plain.learn(&case, Lesson::of(&verdict, source));
        Ok(())
    }

    fn visit(&mut self) -> Result<(), Ending> {
        let Explorer { corpus, seeds, .. } = self.explorer;
        let Some(Visit { mut tree, edge, is_first }) = corpus.choose(seeds) else {
            return Ok(());
        };
        let donor = corpus.any(seeds).unwrap_or_else(|| Rc::clone(&tree));
        let is_traced = is_first || seeds.below(RETRACE) == 0;
        if let Some(edge) = edge.filter(|_| is_first) {
            tree = self.trim(tree, edge)?;
        }
        if is_traced {
            let (run, compared) =
                coverage::comparing(|| self.run(Script::replay(tree.nodes()), None));
            run?;
            let most =
                if is_first && edge.is_some() { FIRST_SUBSTITUTIONS } else { LATER_SUBSTITUTIONS };
            for draft in substitutions(&mut self.explorer.mutator, &tree, compared, most) {
                self.run_guided(&tree, draft.build())?;
            }
        }
        for _ in 0..MUTATIONS {
            let tape = self.explorer.mutator.mutation(&tree, &donor);
            self.run_guided(&tree, tape)?;
        }
        Ok(())
    }

    /// Deletes the elements that a case does not need to run `edge`, outer lists first. A small case is
    /// quick, and an edit of it is likely to land near what matters.
    fn trim(&mut self, mut tree: Rc<Tree>, edge: usize) -> Result<Rc<Tree>, Ending> {
        let mut budget = 0..TRIMS;
        let mut list = 0;
        while list < tree.len() {
            let spare = |tree: &Tree| (tree[list].value - tree[list].min) as usize;
            let mut size = if tree[list].kind == Kind::Sequence { spare(&tree) } else { 0 };
            let mut end = tree[list].value as usize;
            while size > 0 && spare(&tree) > 0 {
                if budget.next().is_none() {
                    return Ok(tree);
                }
                let start = end.saturating_sub(size);
                let draft =
                    tree.children(list).take(end).skip(start).fold(Draft::of(&tree), Draft::cut);
                let tape = self.run_guided(&tree, draft.build())?;
                let has_edge =
                    self.explorer.features.iter().any(|it| *it as usize / BUCKETS == edge);
                if has_edge
                    && tape.len() < tree.len()
                    && tape.get(list).map(|it| it.kind) == Some(Kind::Sequence)
                {
                    tree = Rc::new(Tree::new(tape));
                }
                (size, end) =
                    if start > 0 { (size, start) } else { (size / 2, tree[list].value as usize) };
            }
            list += 1;
        }
        Ok(tree)
    }

    /// Runs an edit of `parent`, after the plain cases that are due, and gives its tape.
    fn run_guided(&mut self, parent: &Tree, tape: Vec<Node>) -> Result<Vec<Node>, Ending> {
        while self.is_plain_due() {
            self.run_plain()?;
        }
        let seed =
            CaseSeed { bits: self.explorer.seeds.bits(), index: self.explorer.seeds.below(128) };
        let script = Script::candidate(tape, Repair::UpTo(parent.len() + 1000)).seeded(seed);
        let tape = self.run(script, None)?.tape;
        self.explorer.guided_cost.add(&tape);
        Ok(tape)
    }

    /// Runs a case, offers it to the corpus and gives it back.
    fn run(&mut self, script: Script, file: Option<String>) -> Result<Run, Ending> {
        let is_fresh = matches!(script.tape[..], [Node { kind: Kind::Random, .. }]);
        let running = Running { script, file, reach: self.explorer.reach() };
        self.progress.cases += 1;
        self.board.set(Slot::Begun, self.progress.cases);
        self.board.post(&running).map_err(|error| Ending::Problem(error.to_string()))?;
        let run = Board::timed(Some(self.board), || {
            self.executor.record(Request::new(running.script.clone(), Journal::default()))
        });
        coverage::take_features(&mut self.explorer.features);
        match &run.verdict {
            // A case that comes closer to meeting an assumption is worth keeping too.
            Verdict::Pass | Verdict::Reject(Rejection::Assumption(_)) => {
                let has_passed = matches!(run.verdict, Verdict::Pass);
                self.progress.passed += u64::from(has_passed);
                let score = self.executor.source().observations.score.filter(|_| has_passed);
                let Explorer { corpus, directory, features, .. } = self.explorer;
                if let Some(file) = &running.file {
                    directory.mark_judged(file);
                }
                // New coverage is written at once, since the next case may crash.
                if corpus.offer(&run.tape, features, score, running.file) == Gain::Coverage {
                    directory.save(corpus);
                }
            }
            Verdict::Fail(failure)
                if !self.round.known.iter().any(|it| it.is_like(&failure.cause)) =>
            {
                return Err(Ending::Failure(Script::replay(&run.tape).into(), failure.clone()));
            }
            Verdict::Misuse(problem) if is_fresh => return Err(Ending::Problem(problem.clone())),
            _ => {}
        }
        Ok(run)
    }
}
