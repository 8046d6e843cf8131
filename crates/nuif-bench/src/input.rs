//! One face for the generators of every library, so that each property is written once.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::iter::Sum;
use std::ops::Add;
use std::rc::Rc;

/// What a property makes of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds.
    Pass,
    /// It does not hold.
    Fail,
    /// The value breaks an assumption.
    Reject,
}

impl Verdict {
    /// The verdict on a value that meets the assumptions.
    pub fn of(holds: bool) -> Self {
        if holds { Self::Pass } else { Self::Fail }
    }
}

/// A property that any library can run.
pub type Property<T> = Rc<dyn Fn(&T) -> Verdict>;

/// The settings of a run that are not the library's defaults.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The same seed gives the same run.
    pub seed: u64,
    /// How many cases must pass, if not the default number.
    pub cases: Option<u64>,
}

type Check<T> = dyn Fn(Run, Property<T>);

/// A generator, together with the runner of its library.
pub struct Input<T>(Rc<Check<T>>);

impl<T> Clone for Input<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T: 'static> Input<T> {
    /// `check` runs a property on the generator's values, and returns even if it fails.
    pub fn new(check: impl Fn(Run, Property<T>) + 'static) -> Self {
        Self(Rc::new(check))
    }

    /// Runs `property`, and shrinks its failure if it has one.
    pub fn check(&self, run: Run, property: impl Fn(&T) -> Verdict + 'static) {
        (self.0)(run, Rc::new(property));
    }

    /// A property that always passes, and adds up `measure` over its cases.
    pub fn meter(&self, measure: impl Fn(&T) -> usize + Copy + 'static) -> Meter {
        let input = self.clone();
        Meter(Box::new(move |run| {
            let counts = Rc::new(Cell::new(Counts::default()));
            let seen = Rc::clone(&counts);
            input.check(run, move |value| {
                let Counts { cases, total } = seen.get();
                seen.set(Counts { cases: cases + 1, total: total + measure(value) });
                Verdict::Pass
            });
            counts.get()
        }))
    }

    /// The same runs, in which the property never sees a value for a second time.
    pub fn without_repeats(&self) -> Self
    where
        T: Hash,
    {
        let input = self.clone();
        Self::new(move |run, property| {
            let seen = RefCell::new(HashSet::new());
            input.check(run, move |value| {
                let is_new = seen.borrow_mut().insert(fingerprint(value));
                if is_new { property(value) } else { Verdict::Pass }
            });
        })
    }
}

/// Stands for a value among the others of a run.
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// See [`Input::meter`].
pub struct Meter(Box<dyn Fn(Run) -> Counts>);

impl Meter {
    /// One run.
    pub fn read(&self, run: Run) -> Counts {
        (self.0)(run)
    }

    /// The runs with the default number of cases and the seeds below `seeds`.
    pub fn readings(&self, seeds: u64) -> impl Iterator<Item = Counts> {
        (0..seeds).map(|seed| self.read(Run { seed, cases: None }))
    }

    /// The share of those runs that measured anything.
    pub fn hit_rate(&self, seeds: u64) -> f64 {
        self.readings(seeds).filter(|counts| counts.total > 0).count() as f64 / seeds as f64
    }
}

/// What a [`Meter`] read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Runs of the property.
    pub cases: usize,
    /// The sum of their measures.
    pub total: usize,
}

impl Counts {
    /// The measure of an average case.
    pub fn mean(self) -> f64 {
        self.total as f64 / self.cases as f64
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cases: self.cases + other.cases, total: self.total + other.total }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}
