//! Whole values that repeat earlier ones of the same case, exactly or nearly.
//!
//! Two random strings or structs are never equal by chance, yet caches, maps and searches have bugs
//! that need just that. So some cases keep a log of their sampled choices, and a later value of the
//! same sort takes its choices from a part of that log.

use std::ops::Range;

use super::random::Random;
use crate::tape::Precision;

/// A case logs no more choices than this, which also bounds what repetition can add to its size.
const LONGEST_LOG: usize = 4096;
/// How many of the latest values are searched for one of the same sort.
const MEMORY: usize = 256;

/// Values of one sort may repeat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Text,
    /// A list, with the name of the type of its elements.
    List(&'static str),
    /// A tuple, struct or enum, with the name of its type.
    Record(&'static str),
    /// A match of the regex that has this hash.
    Match(u64),
}

/// What a choice was for. Only a choice with the same odds may repeat a flag or a branch, so that
/// stated weights keep their shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Integer,
    Float(Precision),
    Character,
    Length,
    /// These two hold a hash of the odds.
    Chance(u32),
    Branch(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Answer(pub(super) Question, pub(super) i128);

/// A value that is being built, and whose choices are logged.
#[derive(Clone, Copy)]
pub(crate) struct OpenValue {
    start: usize,
    /// Whether the planned answers are for this value, and not for one around it.
    owns_plan: bool,
}

#[derive(Debug, Default)]
pub(super) struct Echoes {
    /// Whether choices must pass through here. In most cases they need not, which keeps them fast.
    pub(super) is_on: bool,
    is_logging: bool,
    log: Vec<Answer>,
    /// The complete values, each with its part of the log.
    values: Vec<(Sort, Range<usize>)>,
    /// The answers to the next choices, last first. `None` leaves one to the sampler.
    plan: Vec<Option<Answer>>,
}

impl Echoes {
    #[inline(always)]
    pub(super) fn start(&mut self, style: u64) {
        (self.is_on, self.is_logging) = (false, style >> 24 & 15 == 0);
    }

    /// Whether a later value may repeat one that begins now.
    #[inline(always)]
    pub(super) fn is_logging(&self) -> bool {
        self.is_logging
    }

    /// The log starts with the first value that needs it, so a case of single numbers keeps none.
    #[inline]
    fn turn_on(&mut self) {
        if !self.is_on {
            self.log.clear();
            self.values.clear();
            self.plan.clear();
            self.is_on = true;
        }
    }

    /// The planned answer to the next choice, if it was given to the same question.
    #[inline]
    pub(super) fn take(&mut self, question: Question) -> Option<i128> {
        let Answer(planned, value) = self.plan.pop()??;
        (planned == question).then_some(value)
    }

    #[inline]
    pub(super) fn note(&mut self, answer: Answer) {
        if self.is_logging && self.log.len() < LONGEST_LOG {
            self.log.push(answer);
        } else {
            self.is_logging = false;
            self.is_on = !self.plan.is_empty();
        }
    }

    /// Begins a value with the given answers, unless it is part of a value that has a plan already.
    #[cfg(feature = "arbitrary")]
    pub(super) fn open_with(&mut self, answers: Vec<Answer>) -> OpenValue {
        self.turn_on();
        let owns_plan = self.plan.is_empty();
        if owns_plan {
            self.plan.extend(answers.into_iter().rev().map(Some));
        }
        OpenValue { start: self.log.len(), owns_plan }
    }

    /// Begins a value that repeats nothing.
    pub(super) fn open_new(&mut self) -> OpenValue {
        self.turn_on();
        OpenValue { start: self.log.len(), owns_plan: false }
    }

    /// Begins a value, and may plan it after an earlier one.
    #[inline]
    pub(super) fn open(&mut self, random: &mut Random, sort: Sort) -> OpenValue {
        self.turn_on();
        // Early values repeat most often. A long list then has some repeats among many new values.
        // A list follows all the values inside the one before it, so for lists those do not count.
        let odds = if self.values.len() < 8 || matches!(sort, Sort::List(_)) { 6 } else { 1 };
        if !self.plan.is_empty() || random.below(8) >= odds {
            return self.open_new();
        }
        self.open_repeat(random, sort)
    }

    #[inline(never)]
    fn open_repeat(&mut self, random: &mut Random, sort: Sort) -> OpenValue {
        let recent = &self.values[self.values.len().saturating_sub(MEMORY)..];
        let (older, newer) = recent.split_at(random.below(recent.len() as u64) as usize);
        let Some((_, span)) = newer.iter().chain(older).find(|value| value.0 == sort) else {
            return self.open_new();
        };
        self.plan.extend(self.log[span.clone()].iter().copied().map(Some));
        match (random.below(8), sort) {
            (0..=3, Sort::Text | Sort::List(_)) => self.resize(random),
            (0..=2, Sort::Record(_) | Sort::Match(_)) | (4, _) => self.change_one(random),
            _ => {}
        }
        self.plan.reverse();
        OpenValue { start: self.log.len(), owns_plan: true }
    }

    #[inline]
    pub(super) fn close(&mut self, value: OpenValue, sort: Sort) {
        if value.owns_plan {
            self.plan.clear();
        }
        if self.is_logging && value.start < self.log.len() {
            self.values.push((sort, value.start..self.log.len()));
        }
    }

    /// Leaves one choice to the sampler. A new length would misplace all the answers after it.
    fn change_one(&mut self, random: &mut Random) {
        let index = random.below(self.plan.len() as u64) as usize;
        let is_length =
            |answer: &Option<Answer>| matches!(answer, Some(Answer(Question::Length, _)));
        if let Some(answer) = self.plan[index..].iter_mut().find(|answer| !is_length(answer)) {
            *answer = None;
        }
    }

    /// Turns the plan of a list into that of a prefix, a suffix, a middle part or a longer list.
    fn resize(&mut self, random: &mut Random) {
        let Some(Answer(Question::Length, length @ 1..)) = self.plan[0] else { return };
        let (length, choices) = (length as usize, self.plan.len() - 1);
        let part = 1 + random.below(length as u64 - 1) as usize;
        let (skipped, new_length) = match random.below(4) {
            0 => (0, part),
            1 => (length - part, part),
            2 => (random.below((length - part) as u64 + 1) as usize, part),
            _ => (0, length + 1 + random.below(4) as usize),
        };
        self.plan[0] = Some(Answer(Question::Length, new_length as i128));
        // The log does not show where an element begins, unless all have as many choices.
        if choices % length == 0 {
            self.plan.drain(1..1 + skipped * (choices / length));
        }
    }
}
