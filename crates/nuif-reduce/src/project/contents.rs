//! Reducing one file at a time, while the others stay as they are.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

use super::{Project, ProjectReduction, Role};
use crate::{Candidate, ContentHash, Oracle, Outcome, Reducer, Test};

/// A file of this size still has much to lose to the first, coarse passes.
const LARGE: usize = 1024;
/// A brief turn ends once so many tests in a row have taken less than a tenth off the file.
const PATIENCE: usize = 24;

pub(super) struct Contents<'a> {
    reducer_of: &'a dyn Fn(&Path) -> Reducer<'static, Vec<u8>>,
    /// What each file was when its reducer last ran to the end.
    settled: RefCell<HashMap<Arc<Path>, ContentHash>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Brief,
    Full,
}

impl<'a> Contents<'a> {
    pub(super) fn new(reducer_of: &'a dyn Fn(&Path) -> Reducer<'static, Vec<u8>>) -> Self {
        Self { reducer_of, settled: RefCell::default() }
    }

    /// Takes the large gains from all large files before any of them is polished.
    pub(super) fn skim(&self, reduction: &mut ProjectReduction<'_>) {
        let large = largest_first(&reduction.best(), LARGE);
        if large.len() > 1 {
            large.iter().for_each(|path| self.turn(reduction, path, Length::Brief));
        }
    }

    /// Runs to its end the reducer of each file that has changed since it last did.
    pub(super) fn settle(&self, reduction: &mut ProjectReduction<'_>) {
        for path in largest_first(&reduction.best(), 1) {
            let hash = |project: &Project| project.entries[&path].content.content_hash();
            if self.settled.borrow().get(&path) != Some(&hash(&reduction.best())) {
                self.turn(reduction, &path, Length::Full);
                self.settled.borrow_mut().insert(path.clone(), hash(&reduction.best()));
            }
        }
    }

    /// Looks for what a file kept only for the sake of another, which has since been reduced.
    pub(super) fn revisit(&self, reduction: &mut ProjectReduction<'_>) {
        for path in largest_first(&reduction.best(), 1) {
            self.turn(reduction, &path, Length::Brief);
        }
    }

    fn turn(&self, reduction: &mut ProjectReduction<'_>, path: &Path, length: Length) {
        let content = reduction.best().entries[path].content.to_vec();
        let turn = Turn { reduction, path, length, sizes: VecDeque::new() };
        // The project is known to fail, so the file cannot be refused.
        _ = (self.reducer_of)(path).run(content, Oracle::of(turn));
    }
}

/// The files that may be changed and have `least` bytes or more.
fn largest_first(project: &Project, least: usize) -> Vec<Arc<Path>> {
    let mut files: Vec<_> = project.entries.iter().collect();
    files.retain(|(_, entry)| entry.role != Role::Companion && entry.content.len() >= least);
    files.sort_by_key(|(_, entry)| Reverse(entry.content.len()));
    files.into_iter().map(|(path, _)| path.clone()).collect()
}

/// The project's test, as the reducer of one of its files sees it.
struct Turn<'a, 'r> {
    reduction: &'a mut ProjectReduction<'r>,
    path: &'a Path,
    length: Length,
    /// The size of the file at each of the latest tests.
    sizes: VecDeque<usize>,
}

impl Turn<'_, '_> {
    fn project_with(&self, content: &Candidate<Vec<u8>>) -> Candidate<Project> {
        let mut project = Project::clone(&self.reduction.best);
        project.rewrite(self.path, content.clone());
        Candidate::new(project)
    }

    fn size(&self) -> usize {
        self.reduction.best.entries[self.path].content.len()
    }
}

impl Test<Vec<u8>> for Turn<'_, '_> {
    fn run(&mut self, input: &Candidate<Vec<u8>>, next: &[Candidate<Vec<u8>>]) -> Outcome {
        if self.sizes.len() == PATIENCE {
            self.sizes.pop_front();
        }
        self.sizes.push_back(self.size());
        let next = next.iter().map(|content| self.project_with(content)).collect();
        let input = self.project_with(input);
        self.reduction.oracle.ask(&input, next)
    }

    fn lookahead(&self) -> usize {
        self.reduction.oracle.test.lookahead()
    }

    fn should_stop(&self) -> bool {
        let is_slow = self.sizes.len() == PATIENCE && self.size() * 10 > self.sizes[0] * 9;
        self.reduction.oracle.should_stop() || (self.length == Length::Brief && is_slow)
    }

    fn begin_pass(&mut self, name: &str) {
        self.reduction.oracle.test.begin_pass(name);
    }

    fn should_skip(&self) -> bool {
        self.reduction.oracle.test.should_skip()
    }

    fn accept(&mut self, best: &Candidate<Vec<u8>>) {
        let project = self.project_with(best);
        self.reduction.oracle.accept(&project);
        self.reduction.best = project;
    }
}
