//! The five throughput workloads.

use std::collections::VecDeque;
use std::hint::black_box;

use crate::problems::faults::Expr;
use crate::{Input, Meter};

/// Elements of a list.
pub const LIST_LEN: usize = 100;
/// Characters of a string.
pub const TEXT_LEN: usize = 32;
/// Steps of a [`Stack`].
pub const STEPS: usize = 50;

/// What one case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One `u64`.
    U64,
    /// A `Vec<i64>` of [`LIST_LEN`] elements.
    Vec,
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
}

impl Workload {
    /// One workload of each [`Shape`], in their order.
    pub fn five(
        word: Input<u64>,
        list: Input<Vec<i64>>,
        text: Input<String>,
        tree: Input<Expr>,
        machine: Input<Stack>,
    ) -> Vec<Self> {
        let one_word = |word: &u64| {
            black_box(word);
            1
        };
        vec![
            Self::new(Shape::U64, word.meter(one_word)),
            Self::new(Shape::Vec, list.meter(|list| black_box(list).len())),
            Self::new(Shape::Str, text.meter(|text| black_box(text).chars().count())),
            Self::tree(tree),
            Self::machine(machine),
        ]
    }

    /// Counts nodes.
    pub fn tree(input: Input<Expr>) -> Self {
        Self::new(Shape::Tree, input.meter(|tree| black_box(tree).nodes()))
    }

    /// Counts steps.
    pub fn machine(input: Input<Stack>) -> Self {
        Self::new(Shape::Machine, input.meter(|stack| black_box(stack).steps))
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

    fn new(shape: Shape, meter: Meter) -> Self {
        Self { shape, style: None, meter }
    }
}

/// A stack that is checked against its model at every step.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    system: Vec<i64>,
    model: VecDeque<i64>,
    steps: usize,
    streak: usize,
    longest_streak: usize,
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
            assert_eq!(self.system.pop(), self.model.pop_back());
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
