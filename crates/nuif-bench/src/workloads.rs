//! The throughput workloads.

use std::collections::VecDeque;
use std::hash::Hash;
use std::hint::black_box;
use std::ops::RangeInclusive;

use crate::problems::faults::Expr;
use crate::{Input, Meter};

/// Elements of a list.
pub const LIST_LEN: usize = 100;
/// Elements of a list of [`Record`]s.
pub const RECORDS: usize = 40;
/// The range of a [`Record`]'s last field.
pub const OFFSETS: RangeInclusive<i32> = -500..=500;
/// Characters of a string.
pub const TEXT_LEN: usize = 32;
/// Steps of a [`Stack`].
pub const STEPS: usize = 50;

/// Any `u32`, a flag, and one of the [`OFFSETS`].
pub type Record = (u32, bool, i32);

/// What one case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One `u64`.
    U64,
    /// A `Vec<i64>` of [`LIST_LEN`] elements.
    Vec,
    /// A list of [`RECORDS`] tuples.
    Records,
    /// A `String` of [`TEXT_LEN`] characters.
    Str,
    /// An [`Expr`].
    Tree,
    /// [`STEPS`] steps of a [`Stack`].
    Machine,
}

/// A passing property whose meter counts elements.
pub struct Workload {
    /// What one case is.
    pub shape: Shape,
    /// How it is written, where there is a choice.
    pub style: Option<&'static str>,
    /// Runs it.
    pub meter: Meter,
    /// Runs it more slowly, and counts no case twice in a run.
    pub distinct: Meter,
}

impl Workload {
    /// One workload of each [`Shape`], in their order.
    pub fn all(
        word: Input<u64>,
        list: Input<Vec<i64>>,
        records: Input<Vec<Record>>,
        text: Input<String>,
        tree: Input<Expr>,
        machine: Input<Stack>,
    ) -> Vec<Self> {
        let one_word = |word: &u64| {
            black_box(word);
            1
        };
        vec![
            Self::new(Shape::U64, word, one_word),
            Self::new(Shape::Vec, list, |list| black_box(list).len()),
            Self::new(Shape::Records, records, |records| black_box(records).len()),
            Self::new(Shape::Str, text, |text| black_box(text).chars().count()),
            Self::tree(tree),
            Self::machine(machine),
        ]
    }

    /// Counts nodes.
    pub fn tree(input: Input<Expr>) -> Self {
        Self::new(Shape::Tree, input, |tree| black_box(tree).nodes())
    }

    /// Counts steps.
    pub fn machine(input: Input<Stack>) -> Self {
        Self::new(Shape::Machine, input, |stack| black_box(stack).steps)
    }

    /// Tells it from another workload of its shape.
    pub fn styled(self, style: &'static str) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Its name in tables.
    pub fn name(&self) -> String {
        let shape = format!("{:?}", self.shape).to_lowercase();
        self.style.map_or(shape.clone(), |style| format!("{shape}, {style}"))
    }

    fn new<T: Hash + 'static>(
        shape: Shape,
        input: Input<T>,
        elements: impl Fn(&T) -> usize + Copy + 'static,
    ) -> Self {
        let distinct = input.without_repeats().meter(elements);
        Self { shape, style: None, meter: input.meter(elements), distinct }
    }
}

/// A stack that is checked against its model at every step.
#[derive(Clone, Debug, Default, Hash)]
pub struct Stack {
    system: Vec<i64>,
    model: VecDeque<i64>,
    steps: usize,
    streak: usize,
    longest_streak: usize,
    /// A checksum of the popped values and their steps, without which different cases could end
    /// in equal stacks.
    popped: u64,
}

impl Stack {
    /// Pushes the value, or pops if there is none.
    pub fn step(&mut self, value: Option<i64>) {
        if let Some(value) = value {
            self.system.push(value);
            self.model.push_back(value);
            self.streak += 1;
            self.longest_streak = self.longest_streak.max(self.streak);
        } else {
            let top = self.system.pop();
            assert_eq!(top, self.model.pop_back());
            self.popped = mix(mix(self.popped, self.steps as u64), top.unwrap_or(0) as u64);
            self.streak = 0;
        }
        self.steps += 1;
    }

    /// The most pushes that came in a row.
    pub fn longest_streak(&self) -> usize {
        self.longest_streak
    }
}

impl FromIterator<Option<i64>> for Stack {
    fn from_iter<I: IntoIterator<Item = Option<i64>>>(steps: I) -> Self {
        let mut stack = Self::default();
        steps.into_iter().for_each(|value| stack.step(value));
        stack
    }
}

/// One round of a multiplicative hash.
fn mix(checksum: u64, word: u64) -> u64 {
    (checksum.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
