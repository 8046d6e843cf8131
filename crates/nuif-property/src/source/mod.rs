//! The source of choices, and the generators' view of it.

mod choices;
mod combinators;
mod cutoff;
mod generator;
pub(crate) mod hints;
mod journal;
mod place;
mod rebranch;
mod recorder;
mod sequence;
mod steps;
mod stop;
mod subset;
mod tally;
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(crate) mod walk;

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};
use std::ops::RangeBounds;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::thread;

pub(crate) use choices::Written;
pub use choices::{CannotMake, Choices};
pub use combinators::{
    Boxed, Filter, FilterMap, FlatMap, FromFn, Map, MapWithInverse, StoredAs, from_fn,
};
pub(crate) use cutoff::{Cutoff, Known, Tried};
pub use generator::Generator;
pub(crate) use journal::{
    Detail, Entry, InputName, Journal, Observations, named_inputs, shortened,
};
pub(crate) use place::Place;
pub(crate) use rebranch::{Proposals, mark_overlap, propose};
pub(crate) use recorder::Position;
use recorder::Recorder;
pub use sequence::Length;
pub(crate) use sequence::{Lengths, Sequence};
pub use steps::{Flow, Step};
pub(crate) use steps::{Misses, filtered, take_steps};
pub(crate) use stop::{
    CAPTURE, Capture, Cut, Rejection, Stop, checked, is_in_case, usage_error_at,
};
use stop::{MAX_CHOICES, MAX_DEPTH, MAX_STACK, stack_in_use};
pub use stop::{assume, usage_error};
pub(crate) use tally::{Alternative, Attempts, Meaning, Sieve, Tally};

use crate::supply::{
    CaseSeed, Course, Elements, Fit, Guide, Nesting, Odds, Script, Supply, Target,
};
use crate::tape::{Alphabet, Kind, NO_TARGET, Node, Precision, Role, TypeTag, char_at};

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
    supply: Supply,
    /// `None` in a fresh case, which writes no tape. If it fails, its seed gives it again.
    recorder: Option<Box<Recorder>>,
    /// Whether the commonest choices go straight to the sampler, as they may if they are not recorded,
    /// steered or echoed. Whatever starts one of those clears this, and the longer path sets it again.
    is_direct: bool,
    /// Names matter only to a run that is reported, or that replays a stored case.
    wants_names: bool,
    /// How many spans are open. It fits a node's `u16`, but a narrow counter stalls the processor.
    depth: u32,
    choices_left: usize,
    /// How many additions to pools there have been. Each is named by its number.
    targets: u32,
    /// The additions that other pools may adopt, each with the hash of its value.
    pub(crate) shared: Vec<(u64, Target)>,
    /// Set if the case was rejected, even if the test then caught the unwinding.
    pub(crate) rejection: Option<Rejection>,
    pub(crate) observations: Observations,
    pub(crate) misses: Misses,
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
        let place = Location::caller();
        self.draw_input("", || InputName::DrawnAt(place.into()), &generator)
    }

    /// [`Source::draw`], with a name for the report. A stored case finds its value again by that name.
    #[inline]
    pub fn draw_as<G: Generator<Value: Debug>>(
        &mut self,
        name: &'static str,
        generator: G,
    ) -> G::Value {
        self.draw_input(name, || InputName::Given(name.into()), &generator)
    }

    /// [`Source::draw`], for a value that a `let` takes apart or converts. Only a stored case uses
    /// the name, since it is not that of the value which the report shows.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    pub fn draw_for<G: Generator<Value: Debug>>(
        &mut self,
        name: &'static str,
        generator: G,
    ) -> G::Value {
        let place = Location::caller();
        self.draw_input(name, || InputName::DrawnAt(place.into()), &generator)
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
        }
        self.checkpoint();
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

    /// Chooses one of `count` alternatives. Shrinks towards 0.
    #[inline]
    #[track_caller]
    pub fn branch(&mut self, count: usize) -> usize {
        self.choose_branch(checked(Odds::Even(count), "branch"), None)
    }

    /// Chooses an index with odds in proportion to its weight. A weight of 0 is never chosen.
    #[track_caller]
    pub fn weighted_branch(&mut self, weights: &[u32]) -> usize {
        self.choose_branch(checked(Odds::Weighted(weights), "weighted_branch"), None)
    }

    /// Chooses as [`Source::weighted_branch`] does and builds that alternative in a span of its
    /// own, which shrinking can exchange for another.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let sizes = from_fn(|src| {
    ///     src.variant(&[1, 9], |src, index| (index == 1).then(|| ints(1..=9u8).generate(src)))
    /// });
    /// assert_eq!(Runner::new().find(sizes, Option::is_some), Some(Some(1)));
    /// ```
    #[track_caller]
    pub fn variant<T>(&mut self, weights: &[u32], build: impl FnOnce(&mut Self, usize) -> T) -> T {
        self.choose_variant(checked(Odds::Weighted(weights), "variant"), None, build)
    }

    /// True with the given probability. Shrinks towards false.
    #[inline]
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        check_probability("chance", probability);
        self.spend(1);
        if self.is_direct {
            self.supply.sampler.new_chance(probability)
        } else {
            self.supply_flag(probability)
        }
    }

    /// Runs `step` a number of times within `count`. Shrinking deletes steps whole.
    #[inline]
    #[track_caller]
    pub fn repeat(&mut self, count: impl RangeBounds<usize>, step: impl FnMut(&mut Self)) {
        Sequence::open(self, Lengths::new("repeat", count), Elements::Nested).fill(self, step);
    }

    /// [`Source::repeat`] for steps that may stop early or use `?`. Returns what stopped them.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// Runner::new().check(|src| {
    ///     src.try_repeat(0..=9, |src| src.draw(any::<u8>()).to_string().parse::<u8>().map(drop))
    /// });
    /// ```
    #[track_caller]
    pub fn try_repeat<F: Flow>(
        &mut self,
        count: impl RangeBounds<usize>,
        mut step: impl FnMut(&mut Self) -> F,
    ) -> F {
        let mut flow = F::proceed();
        take_steps(self, Lengths::new("try_repeat", count), |src| {
            flow = step(src);
            if flow.stops() { Step::Last } else { Step::Taken }
        });
        flow
    }

    /// [`Source::repeat`] for steps that may find that they do not apply. If too few apply to reach
    /// the minimum of `count`, the case is rejected.
    ///
    /// ```
    /// # use nuif_property::{Step, prelude::*};
    /// Runner::new().check(|src| {
    ///     let mut stack = Vec::new();
    ///     src.steps(1..=20, |src| match src.branch(2) {
    ///         0 => {
    ///             stack.push(src.draw(any::<u8>()));
    ///             Step::Taken
    ///         }
    ///         _ => stack.pop().map_or(Step::Skipped, |_| Step::Taken),
    ///     });
    /// });
    /// ```
    #[track_caller]
    pub fn steps(&mut self, count: impl RangeBounds<usize>, step: impl FnMut(&mut Self) -> Step) {
        if !take_steps(self, Lengths::new("steps", count), step) {
            self.abandon(Rejection::Filter(Place::caller()));
        }
    }

    /// Runs `keep` for some of the indexes in `0..count`, in order: with the probability `all` for
    /// every one, and otherwise for a random share of them. Shrinking drops indexes, and those that stay
    /// keep the choices that were made for them. Use it to make a value that you have shrinkable.
    ///
    /// ```
    /// # use nuif_property::prelude::*;
    /// let lines = ["let a = 1;", "let b = 0;", "print(a);", "print(a / b);"];
    /// let programs = from_fn(|src| {
    ///     let mut kept = Vec::new();
    ///     src.subset(lines.len(), 0.9, |_, index| kept.push(lines[index]));
    ///     kept.join(" ")
    /// });
    /// let smallest = Runner::new().find(programs, |text| text.contains("= 0") && text.contains('/'));
    /// assert_eq!(smallest.unwrap(), "let b = 0; print(a / b);");
    /// ```
    #[track_caller]
    pub fn subset(&mut self, count: usize, all: f64, keep: impl FnMut(&mut Self, usize)) {
        check_probability("subset", all);
        subset::take_subset(self, count, all, keep);
    }
}

#[inline]
#[track_caller]
fn check_probability(call: &str, probability: f64) {
    if !(0.0..=1.0).contains(&probability) {
        usage_error(call, format_args!("{probability} is not between 0 and 1"));
    }
}

/// The typed choices from which every value is made. Each asks the supply and records the answer.
/// For the commonest, a fresh case goes straight to the sampler, by a path small enough to inline.
impl Source {
    /// Whether choices are neither recorded nor steered.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.recorder.is_none() && !self.supply.guide.is_on()
    }

    fn supply_flag(&mut self, probability: f64) -> bool {
        let (min, max) = (i128::from(probability == 1.0), i128::from(probability > 0.0));
        let value = self.supply.flag(self.depth as u16, probability, min, max);
        self.record(Kind::Flag, value, min, max);
        value == 1
    }

    /// `way_out` names an alternative that does not recur, for when a recursive value must end.
    #[inline]
    pub(crate) fn choose_branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        self.spend(1);
        if self.is_direct {
            self.supply.sampler.new_branch(odds, way_out)
        } else {
            self.supply_branch(odds, way_out)
        }
    }

    fn supply_branch(&mut self, odds: Odds, way_out: Option<fn() -> usize>) -> usize {
        let index = self.supply.branch(self.depth as u16, odds, way_out);
        self.record(Kind::Branch, index as i128, odds.first() as i128, odds.len() as i128 - 1);
        index
    }

    #[inline]
    pub(crate) fn choose_variant<T>(
        &mut self,
        odds: Odds,
        way_out: Option<fn() -> usize>,
        build: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let index = self.choose_branch(odds, way_out);
        let outer = self.descend();
        let value = build(self, index);
        self.depth = outer;
        value
    }

    /// `kind` is [`Kind::Integer`] or [`Kind::Unsigned`].
    #[inline(always)]
    pub(crate) fn choose_integer(&mut self, kind: Kind, min: i128, max: i128) -> i128 {
        let origin = match kind {
            Kind::Integer if max < 0 => max,
            Kind::Integer if min < 0 => 0,
            _ => min,
        };
        self.spend(1);
        if self.is_direct {
            self.supply.sampler.new_integer(origin, min, max)
        } else {
            self.supply_integer(kind, origin, min, max)
        }
    }

    fn supply_integer(&mut self, kind: Kind, origin: i128, min: i128, max: i128) -> i128 {
        let value = self.supply.integer(self.depth as u16, kind, origin, min, max);
        self.record(kind, value, min, max);
        value
    }

    /// The bits of a float whose key lies between `min` and `max`.
    pub(crate) fn choose_float(&mut self, precision: Precision, min: i128, max: i128) -> u64 {
        self.spend(1);
        let key = self.supply.float(self.depth as u16, precision, min, max);
        self.record(precision.kind(), key, min, max);
        precision.bits(key)
    }

    /// A member of the alphabet, or any character if there is none.
    #[inline]
    pub(crate) fn choose_char(&mut self, alphabet: Option<&Alphabet>) -> char {
        self.spend(1);
        char_at(if self.is_direct {
            self.supply.sampler.new_character(alphabet)
        } else {
            self.supply_char(alphabet)
        })
    }

    fn supply_char(&mut self, alphabet: Option<&Alphabet>) -> u32 {
        let (min, max) = alphabet.map_or((0, Alphabet::LAST), Alphabet::bounds);
        let position = self.supply.character(self.depth as u16, alphabet, min, max);
        self.record(Kind::Char, position.into(), min.into(), max.into());
        position
    }

    /// Makes something that later choices can refer to. The first target of a `pool` names it.
    pub(crate) fn add_target(&mut self, pool: &mut Option<i128>) -> Target {
        let target = self.supply.target(self.depth as u16, self.targets.into());
        self.targets += 1;
        let pool = *pool.get_or_insert(target.name);
        self.record(Kind::Target, target.name, pool, pool);
        target
    }

    /// The index of an eligible one among `targets`, which are in the order of their making.
    pub(crate) fn choose_target(
        &mut self,
        targets: &[Target],
        mut is_eligible: impl FnMut(&usize) -> bool,
    ) -> Option<usize> {
        self.spend(1);
        let chosen = self.supply.reference(self.depth as u16, targets, &mut is_eligible);
        if self.recorder.is_some() {
            let name = |index: Option<usize>| index.map_or(NO_TARGET, |index| targets[index].name);
            let oldest = (0..targets.len()).find(&mut is_eligible);
            let newest = (0..targets.len()).rfind(&mut is_eligible);
            self.push(Kind::Reference, name(chosen), name(oldest), name(newest));
        }
        chosen
    }

    /// Builds a value. If a value of the same `name` is already under construction, this is
    /// recursion, and the sampler sees to it that it ends.
    pub(crate) fn recursive<T>(
        &mut self,
        name: &'static str,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.open_type(name);
        let value = build(self);
        self.supply.sampler.sizes.restore(outer);
        value
    }

    /// Not inlined by force: its locals would stay on the stack of deep generators.
    #[inline]
    fn open_type(&mut self, name: &'static str) -> Nesting {
        if let Some(recorder) = &mut self.recorder {
            recorder.next_type = TypeTag::of(name);
        }
        let sampler = &mut self.supply.sampler;
        let outer = sampler.sizes.nesting();
        sampler.sizes.open_type(&mut sampler.random, name);
        outer
    }
}

/// The start and the end of a case.
impl Source {
    pub(crate) fn new() -> Self {
        stack_in_use();
        let (supply, observations, misses) = Default::default();
        Self {
            supply,
            recorder: None,
            is_direct: false,
            wants_names: false,
            depth: 0,
            choices_left: MAX_CHOICES,
            targets: 0,
            shared: Vec::new(),
            rejection: None,
            observations,
            misses,
        }
    }

    /// The value that a script stands for and its tape, outside any run.
    pub(crate) fn parse<T>(script: Script, build: impl FnOnce(&mut Self) -> T) -> (T, Vec<Node>) {
        let mut src = Self::new();
        src.start_recording(script, Journal::default(), Cutoff::default());
        match (catch_unwind(AssertUnwindSafe(|| src.group(build))), src.rejection.take()) {
            (_, Some(cause)) => Stop::Rejected(cause).raise(),
            (Ok(value), None) => (value, src.finish_recording().0),
            (Err(payload), None) => resume_unwind(payload),
        }
    }

    #[inline]
    pub(crate) fn start(&mut self, seed: CaseSeed, course: Course) {
        self.supply.start(seed, course);
        self.misses = Misses::default();
        self.is_direct = false;
        self.depth = 0;
        self.choices_left = MAX_CHOICES;
        self.targets = 0;
        self.shared.clear();
        if self.rejection.is_some() {
            self.rejection = None;
        }
        self.observations.clear();
    }

    pub(crate) fn start_recording(&mut self, script: Script, journal: Journal, cutoff: Cutoff) {
        self.start(script.seed, script.course);
        self.wants_names = journal.detail >= Detail::Text || script.is_by_name();
        let tape = Vec::with_capacity(script.tape.len());
        self.recorder = Some(Box::new(Recorder { tape, journal, cutoff, ..Recorder::default() }));
        self.supply.play(script);
    }

    pub(crate) fn finish_recording(&mut self) -> (Vec<Node>, Fit, Journal) {
        let Recorder { tape, mut journal, .. } = *self.recorder.take().unwrap_or_default();
        self.wants_names = false;
        let (fit, changes) = self.supply.finish_script();
        journal.changes = changes;
        (tape, fit, journal)
    }

    #[inline(always)]
    pub(crate) fn guide(&mut self) -> &mut Guide {
        &mut self.supply.guide
    }

    /// How many choices the case has made and kept.
    #[inline]
    pub(crate) fn choices(&self) -> usize {
        MAX_CHOICES - self.choices_left
    }

    /// Spares the body a case that has run before, or a candidate that fits too loosely.
    #[inline]
    pub(crate) fn end_of_choices(&mut self) {
        if !self.supply.guide.end_of_choices() {
            self.abandon(Rejection::Cut(Cut::Repeated));
        }
        if self.recorder.is_some() {
            if self.supply.has_leftovers() {
                self.abandon(Rejection::Cut(Cut::Strayed));
            }
            self.stop_if_tried();
        }
    }

    /// Unwinds out of the case. This also works on a thread that the case has started.
    #[cold]
    pub(crate) fn abandon(&mut self, cause: Rejection) -> ! {
        if matches!(cause, Rejection::TooDeep | Rejection::TooLong) {
            self.supply.guide.note_limit();
        }
        self.rejection.get_or_insert_with(|| cause.clone());
        resume_unwind(Box::new(Stop::Rejected(cause)))
    }

    /// Runs a part of the case, which an assumption or a filter may reject without the rest. Gives
    /// false if one did, and the payload if the part unwound for another reason.
    #[inline(always)]
    pub(crate) fn try_part(&mut self, part: impl FnOnce(&mut Self)) -> thread::Result<bool> {
        let outer = self.supply.sampler.sizes.nesting();
        let Err(payload) = catch_unwind(AssertUnwindSafe(|| part(self))) else { return Ok(true) };
        match payload.downcast_ref() {
            Some(Stop::Rejected(Rejection::Assumption(_) | Rejection::Filter(_))) => {
                self.rejection = None;
                self.supply.sampler.sizes.restore(outer);
                Ok(false)
            }
            _ => Err(payload),
        }
    }
}

/// Recording, and the limits of a case.
impl Source {
    #[inline]
    fn draw_input<G: Generator<Value: Debug>>(
        &mut self,
        name: &str,
        shown: impl Fn() -> InputName,
        generator: &G,
    ) -> G::Value {
        let start = self.position();
        self.name(Role::Draw, name);
        let outer = self.open(Kind::Group);
        let value = generator.generate(self);
        self.depth = outer;
        if let Some(start) = start {
            if let Some(journal) = self.text_journal() {
                journal.add_input(start, shown(), &value);
            }
            self.tally(|tally, _| tally.input(start.nodes, shown()));
            self.checkpoint();
        }
        value
    }

    /// Records a tape from elsewhere inside the open span.
    pub(crate) fn append(&mut self, tape: Vec<Node>) {
        let depth = self.depth as u16;
        if let Some(recorder) = &mut self.recorder {
            recorder.tape.extend(tape.into_iter().map(|it| Node { depth: it.depth + depth, ..it }));
        }
    }

    /// Names the draw, field or struct that comes next.
    #[inline(always)]
    pub(crate) fn name(&mut self, role: Role, name: &str) {
        if self.wants_names {
            self.follow(role, &[name]);
        }
    }

    /// Names the alternatives of the next branch. Returns false if a stored case chose one that is gone.
    #[inline(always)]
    pub(crate) fn name_alternatives<'a, N: AsRef<[&'a str]>>(
        &mut self,
        names: impl FnOnce() -> N,
    ) -> bool {
        !self.wants_names || self.follow(Role::Alternatives, names().as_ref())
    }

    fn follow(&mut self, role: Role, names: &[&str]) -> bool {
        if let Some(recorder) =
            self.recorder.as_mut().filter(|it| it.journal.detail >= Detail::Text)
        {
            recorder.journal.names.add(recorder.tape.len(), self.depth as u16, role, names);
        }
        self.supply.follow(self.depth as u16, role, names)
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> Option<Position> {
        let Some(recorder) = &self.recorder else { return None };
        Some(recorder.position())
    }

    /// The journal, if this run is for a report.
    #[inline(always)]
    pub(crate) fn text_journal(&mut self) -> Option<&mut Journal> {
        match &mut self.recorder {
            Some(recorder) if recorder.journal.has_text => Some(&mut recorder.journal),
            _ => None,
        }
    }

    /// Calls `write` if this run is for statistics, with the index that the next node will have.
    #[inline(always)]
    pub(crate) fn tally(&mut self, write: impl FnOnce(&mut Tally, usize)) {
        if let Some(recorder) = &mut self.recorder
            && let Some(tally) = &mut recorder.journal.tally
        {
            write(tally, recorder.tape.len());
        }
    }

    /// Opens a span. Not inlined by force: its locals would stay on the stack of deep generators.
    #[inline]
    fn open(&mut self, kind: Kind) -> u32 {
        if self.recorder.is_some() {
            self.supply.span(kind, self.depth as u16);
            self.push(kind, 0, 0, 0);
        }
        self.descend()
    }

    /// Makes the following nodes children of the last one. Returns the depth to go back to.
    #[inline(always)]
    fn descend(&mut self) -> u32 {
        self.depth += 1;
        if self.depth & 31 == 0 && (self.depth >= MAX_DEPTH || stack_in_use() > MAX_STACK) {
            self.abandon(Rejection::TooDeep);
        }
        self.depth - 1
    }

    /// Counts choices against the size limit.
    #[inline(always)]
    fn spend(&mut self, choices: usize) {
        if self.choices_left < choices {
            self.abandon(Rejection::TooLong);
        }
        self.choices_left -= choices;
    }

    #[inline(always)]
    fn record(&mut self, kind: Kind, value: i128, min: i128, max: i128) {
        if self.recorder.is_some() {
            self.push(kind, value, min, max);
        } else {
            self.is_direct = !self.supply.guide.is_on() && !self.supply.sampler.is_echoing();
        }
    }

    fn push(&mut self, kind: Kind, value: i128, min: i128, max: i128) {
        if self.supply.has_strayed() {
            self.abandon(Rejection::Cut(Cut::Strayed));
        }
        let Some(recorder) = &mut self.recorder else { return };
        let type_tag = std::mem::take(&mut recorder.next_type);
        recorder.tape.push(Node { kind, depth: self.depth as u16, type_tag, value, min, max });
        if !recorder.cutoff.may_be_simpler(&recorder.tape) {
            self.abandon(Rejection::Cut(Cut::NoSimpler));
        }
        if kind.has_value() {
            self.stop_if_tried();
        }
        self.checkpoint();
    }

    /// Inside a list the tape so far does not decide the rest, since its length is a choice too.
    fn stop_if_tried(&mut self) {
        if let Some(recorder) = &self.recorder
            && !self.supply.sampler.sizes.is_in_list()
            && recorder.cutoff.was_tried()
        {
            self.abandon(Rejection::Cut(Cut::Repeated));
        }
    }

    /// Marks a point at which a case that is known to crash can be stopped with its record whole.
    #[inline(always)]
    pub(crate) fn checkpoint(&mut self) {
        if self.recorder.is_some() {
            self.count_checkpoint();
        }
    }

    fn count_checkpoint(&mut self) {
        if let Some(recorder) = &mut self.recorder
            && recorder.cutoff.is_last_checkpoint(&recorder.tape, &recorder.journal)
        {
            self.abandon(Rejection::Cut(Cut::BeforeCrash));
        }
    }
}
