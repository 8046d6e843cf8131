//! The source of choices that generators parse.

mod choices;
mod deck;
mod feed;
mod gate;
mod journal;
mod kept;
mod place;
mod plan;
mod pool;
mod recorder;
mod rule;
mod script;
mod sequence;
mod steps;
mod stop;
mod watcher;

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};

pub(crate) use choices::Odds;
pub(crate) use gate::Gate;
pub(crate) use journal::{Detail, Entry, InputName, Journal, Observations};
pub(crate) use place::Place;
pub(crate) use plan::Fit;
pub use pool::Pool;
pub(crate) use recorder::Recording;
pub(crate) use script::{Leeway, Script};
pub(crate) use sequence::{Elements, Lengths};
pub use steps::{Flow, Step};
pub(crate) use stop::{Rejection, Stop, usage_error_at};
pub use stop::{assume, usage_error};
pub(crate) use watcher::Watcher;

use crate::Generator;
use crate::sample::Sampler;
use crate::tape::Kind;

/// Hands a case its choices: random ones at first, and simpler ones while a failure shrinks.
///
/// ```
/// use nuif_property::prelude::*;
///
/// Runner::new().check(|src| {
///     let items = src.draw(vecs(any::<u8>()).len(1..));
///     let index = src.draw(ints(0..items.len()));
///     assert!(items.contains(&items[index]));
/// });
/// ```
pub struct Source {
    sampler: Sampler,
    recorder: Option<Box<recorder::Recorder>>,
    depth: u16,
    choices_left: usize,
    /// How many additions to pools there have been. Each is named by its number.
    targets: u32,
    stack_base: usize,
    rejection: Option<Rejection>,
    pub(crate) observations: Observations,
}

impl Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

impl Source {
    /// Generates a value and shows it in the report. [`Generator::generate`] does not show it.
    #[inline]
    #[track_caller]
    pub fn draw<G: Generator<Value: Debug>>(&mut self, generator: G) -> G::Value {
        self.draw_input(InputName::DrawnAt(Place::caller()), &generator)
    }

    /// [`Source::draw`], with a name for the report.
    #[inline]
    pub fn draw_as<G: Generator<Value: Debug>>(
        &mut self,
        name: &'static str,
        generator: G,
    ) -> G::Value {
        self.draw_input(InputName::Given(name), &generator)
    }

    #[inline]
    fn draw_input<G: Generator<Value: Debug>>(
        &mut self,
        name: InputName,
        generator: &G,
    ) -> G::Value {
        let (entries, nodes) = self.position();
        let outer = self.open(Kind::Group);
        let value = generator.generate(self);
        self.depth = outer;
        if let Some(journal) = self.text_journal() {
            journal.add_input(entries, name, nodes, &value);
            self.tell_watcher();
        }
        value
    }

    /// Marks the choices that `build` makes as one value, which shrinking can simplify, move or
    /// replace by a part of itself. Generators do this already; a recursive function should.
    #[inline]
    pub fn group<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.open(Kind::Group);
        let value = build(self);
        self.depth = outer;
        value
    }

    /// Discards the case unless `condition` holds. A discarded case does not count as run.
    #[inline]
    #[track_caller]
    pub fn assume(&mut self, condition: bool) {
        if !condition {
            self.reject();
        }
    }

    /// Discards the case.
    #[track_caller]
    pub fn reject(&mut self) -> ! {
        self.abandon(Rejection::Assumption(Place::caller()))
    }

    /// Adds a line to the report. It is formatted for the reported case only, so `format_args!`
    /// costs the other cases nothing.
    pub fn note(&mut self, note: impl Display) {
        if let Some(journal) = self.text_journal() {
            journal.entries.push(Entry::Note(note.to_string()));
            self.tell_watcher();
        }
    }

    /// Counts this case under a label, for [`Runner::statistics`] and [`Runner::cover`].
    ///
    /// [`Runner::statistics`]: crate::Runner::statistics
    /// [`Runner::cover`]: crate::Runner::cover
    pub fn label(&mut self, label: impl Into<Cow<'static, str>>) {
        let label = label.into();
        if !self.observations.labels.contains(&label) {
            self.observations.labels.push(label);
        }
    }

    /// Gives the case a score. Generation then spends half of its cases on variations of the
    /// highest-scoring one. Of several scores in one case the highest counts; NaN is ignored.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let report = Runner::new().seed(1).cases(2_000).run(|src| {
    ///     let sum: u32 = src.draw(vecs(ints(0..=100u32)).len(20..=20)).iter().sum();
    ///     src.target(f64::from(sum));
    ///     assert!(sum < 1_900);
    /// });
    /// assert!(!report.passed());
    /// ```
    pub fn target(&mut self, score: f64) {
        if !score.is_nan() {
            let best = &mut self.observations.score;
            *best = Some(best.map_or(score, |best| best.max(score)));
        }
    }

    /// How many entries the journal has, and how many nodes the tape.
    #[inline(always)]
    fn position(&self) -> (usize, usize) {
        match &self.recorder {
            Some(recorder) => (recorder.journal.entries.len(), recorder.tape.len()),
            None => (0, 0),
        }
    }

    #[inline]
    fn journal(&mut self) -> Option<&mut Journal> {
        self.recorder.as_mut().map(|recorder| &mut recorder.journal)
    }

    #[inline(always)]
    fn text_journal(&mut self) -> Option<&mut Journal> {
        match &mut self.recorder {
            Some(recorder) if recorder.journal.detail >= Detail::Text => {
                Some(&mut recorder.journal)
            }
            _ => None,
        }
    }
}
