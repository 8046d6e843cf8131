//! A search in which each verdict decides what is worth trying next, largest part first.

use std::collections::BTreeMap;
use std::iter::from_fn;

use super::FileReduction;
use super::edit::{Edit, Span};

/// Something to try on one part of a file.
pub(super) trait Step: Clone {
    /// The part, in the file as it was when the search began. Steps that wait never overlap.
    fn span(&self) -> Span;

    fn edit(&self, draft: &Draft<'_>) -> Option<Edit>;

    fn if_accepted(&self) -> Vec<Self>;

    fn if_rejected(&self) -> Vec<Self>;
}

/// The best file so far, and how it came from the one with which the search began.
pub(super) struct Draft<'a> {
    pub(super) file: &'a [u8],
    history: &'a [Edit],
}

impl Draft<'_> {
    /// Where a span of the first file lies now.
    pub(super) fn locate(&self, span: Span) -> Span {
        self.history.iter().fold(span, |span, edit| edit.shift(span.start)..edit.shift(span.end))
    }
}

/// The steps that wait. Among equals the later part goes first, as uses follow definitions.
#[derive(Clone)]
pub(super) struct Agenda<S> {
    steps: BTreeMap<(usize, usize), S>,
}

impl<S: Step> Agenda<S> {
    pub(super) fn new(steps: Vec<S>) -> Self {
        let mut agenda = Self { steps: BTreeMap::new() };
        agenda.add(steps);
        agenda
    }

    /// Works until no step is left, or `patience` steps in a row have failed. Only candidates that are
    /// `worth_testing` reach the test.
    pub(super) fn pursue(
        mut self,
        reduction: &mut FileReduction<'_>,
        patience: usize,
        mut worth_testing: impl FnMut(&[u8]) -> bool,
    ) {
        let mut history = Vec::new();
        loop {
            let file = reduction.best();
            let draft = Draft { file: &file, history: &history };
            // The test may look past the step that it accepts, so it is shown a copy.
            let mut forecast = self.clone();
            let steps = from_fn(|| forecast.reject()).take(patience).enumerate();
            let edits = steps.filter_map(|(index, step)| Some((index, step.edit(&draft)?)));
            let build = |(_, edit): &(usize, Edit)| {
                Some(edit.apply(&file)).filter(|candidate| worth_testing(candidate))
            };
            let Some((rejections, edit)) = reduction.first(edits, build) else { return };
            for _ in 0..rejections {
                self.reject();
            }
            self.accept();
            history.push(edit);
        }
    }

    fn reject(&mut self) -> Option<S> {
        let (_, step) = self.steps.pop_last()?;
        self.add(step.if_rejected());
        Some(step)
    }

    fn accept(&mut self) {
        if let Some((_, step)) = self.steps.pop_last() {
            self.add(step.if_accepted());
        }
    }

    fn add(&mut self, steps: Vec<S>) {
        let key = |span: Span| (span.len(), span.start);
        self.steps.extend(steps.into_iter().map(|step| (key(step.span()), step)));
    }
}
