//! Lengths of lists, alone and inside each other.

use super::random::Random;
use super::recursion::{Level, Recursion};
use crate::supply::Elements;

/// How far past its minimum a list with no stated maximum grows.
const DEFAULT_REACH: usize = 100;
/// A stated range up to this wide is sampled evenly in half of the cases.
const WIDEST_FILLED: usize = 1000;
/// A length is rarer in proportion as it exceeds this, so that no bound makes a run much slower.
const AFFORDABLE: usize = 1 << 17;
/// A longer list would not fit the size limit of a case, so a wider range is not covered.
const WIDEST_COVERED: usize = 1 << 20;
/// No list fits in memory with a range this wide, so its maximum says nothing.
const UNBOUNDED: usize = usize::MAX / 4;
/// How many elements the lists of a case may have in all, beyond their minimums.
const ELEMENTS: usize = WIDEST_COVERED + AFFORDABLE;
/// How many inner lists may exceed their minimum, however short the outermost one is.
const INNER_LISTS: usize = 256;
/// Cases grow to their full size over this many.
const WARM_UP: u64 = 24;
/// Lists that are nested more deeply than this count as one level.
const LEVELS: usize = 8;

/// What the sampler knows of the lists and recursive values that are being built.
#[derive(Debug, Default)]
pub(crate) struct Sizes {
    case_index: u64,
    open_lists: u32,
    /// How many more lists inside the outermost one may exceed their minimum.
    lists_left: usize,
    elements_left: usize,
    /// For each level, the product of the lengths of the lists around it: how many lists to expect.
    siblings: [u32; LEVELS],
    /// Set if the outermost list and those inside it come near their stated maximums together.
    fill: Option<Fill>,
    pub(crate) recursion: Recursion,
}

#[derive(Clone, Copy, Debug)]
struct Fill {
    /// How many elements each level may have in all.
    room: usize,
    /// Lists are as long as they may be, and not merely in the upper half of their range.
    is_to_the_brim: bool,
}

/// The nesting around a value, to go back to when it is complete or abandoned.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    open_lists: u32,
    level: Level,
}

impl Sizes {
    #[inline(always)]
    pub(super) fn start(&mut self, case_index: u64) {
        self.case_index = case_index;
        self.open_lists = 0;
        (self.lists_left, self.elements_left) = (INNER_LISTS, ELEMENTS);
        self.siblings = [1; LEVELS];
        self.fill = None;
        self.recursion.start();
    }

    /// The length of a list. Inner lists are mostly shorter, so that nesting does not explode.
    pub(super) fn length(
        &mut self,
        random: &mut Random,
        min: usize,
        max: usize,
        elements: Elements,
    ) -> usize {
        let level = self.open_lists;
        let is_nested = matches!(elements, Elements::Nested);
        if level == 0 && (is_nested || min < max) {
            self.fill = self.choose_fill(random);
        }
        let width = max - min;
        let extra = match self.fill {
            _ if width == 0 => 0,
            _ if is_nested && self.recursion.is_diving() => {
                (self.recursion.children_needed() + random.below(2) as usize).saturating_sub(min)
            }
            _ if is_nested && self.recursion.is_winding_down() => 0,
            Some(fill) if width <= WIDEST_COVERED => {
                let most = width.min((fill.room / self.siblings()).saturating_sub(min));
                most - if fill.is_to_the_brim { 0 } else { up_to(random, most / 2) }
            }
            _ if !is_nested || level == 0 => self.extra_length(random, min, width),
            _ if self.lists_left == 0 => 0,
            _ => {
                self.lists_left -= 1;
                let extra = self.extra_length(random, min, width);
                let keeps_length = random.below(4 << level.min(6)) == 0;
                if keeps_length { extra } else { extra % ((24 >> level.min(4)) + 1) }
            }
        };
        min + extra.min(width).min(self.elements_left)
    }

    /// Counts the list that is about to open against the budgets of those inside and after it.
    #[inline]
    pub(super) fn note_length(&mut self, min: usize, length: usize) {
        self.elements_left = self.elements_left.saturating_sub(length - min);
        if self.open_lists == 0 {
            self.lists_left = length.saturating_mul(32).saturating_add(INNER_LISTS);
        }
        let inner = self.siblings().saturating_mul(length).clamp(1, u32::MAX as usize);
        if let Some(siblings) = self.siblings.get_mut(self.open_lists as usize + 1) {
            *siblings = inner as u32;
        }
    }

    #[inline]
    fn siblings(&self) -> usize {
        self.siblings[(self.open_lists as usize).min(LEVELS - 1)] as usize
    }

    fn choose_fill(&self, random: &mut Random) -> Option<Fill> {
        (self.is_warm() && random.below(8) == 0).then(|| Fill {
            room: AFFORDABLE >> random.one_of(&[0, 2, 4]),
            is_to_the_brim: random.below(2) == 0,
        })
    }

    /// How far a list that is on its own exceeds its minimum.
    fn extra_length(&self, random: &mut Random, min: usize, width: usize) -> usize {
        let is_covered = width <= WIDEST_COVERED;
        let full = match width {
            UNBOUNDED.. => DEFAULT_REACH,
            _ if is_covered => width,
            _ => AFFORDABLE,
        };
        let within = |random: &mut Random, reach: usize| {
            up_to(random, self.warmed_up(reach.min(width) as u64) as usize)
        };
        let extra = match random.below(32) {
            0 => 0,
            1 | 2 if is_covered && self.is_warm() => width,
            3 if is_covered && self.is_warm() => width.saturating_sub(1 + up_to(random, 2)),
            1..=5 if is_covered || full == DEFAULT_REACH => within(random, full),
            6..=8 if self.is_warm() => near_power_of_two(random, min, full),
            9..=17 if width <= WIDEST_FILLED => within(random, full),
            // Every order of magnitude is as likely as any other.
            1..=5 | 9..=11 if full > WIDEST_FILLED => {
                let halvings = random.below(u64::from(full.ilog2()) - 4);
                within(random, full >> halvings)
            }
            6..=13 => within(random, 32),
            14..=24 => within(random, 10),
            _ => within(random, 4),
        };
        let cost = extra.saturating_mul(self.siblings());
        if cost > AFFORDABLE && up_to(random, cost) > AFFORDABLE {
            within(random, 4)
        } else {
            extra
        }
    }

    #[inline(always)]
    pub(super) fn is_warm(&self) -> bool {
        self.case_index >= WARM_UP
    }

    #[inline(always)]
    fn warmed_up(&self, size: u64) -> u64 {
        if self.is_warm() { size } else { size.min(2 + self.case_index) }
    }

    /// A filter may have refused a list for being full, and would refuse the next as well.
    pub(super) fn stop_filling(&mut self) {
        self.fill = None;
    }

    pub(crate) fn is_in_list(&self) -> bool {
        self.open_lists > 0
    }

    #[inline(always)]
    pub(crate) fn open_list(&mut self) {
        self.open_lists += 1;
    }

    #[inline(always)]
    pub(crate) fn close_list(&mut self) {
        self.open_lists -= 1;
    }

    /// Notes that a value of this type begins.
    #[inline]
    pub(crate) fn open_type(&mut self, random: &mut Random, name: &'static str) {
        self.recursion.open_type(random, name, self.warmed_up(u64::MAX));
    }

    /// Decides whether the tree that begins next is led down towards its stated depth.
    pub(crate) fn plan_dive(&mut self, random: &mut Random, name: &'static str, max_depth: u32) {
        let cost = self.siblings().saturating_mul(max_depth.min(1024) as usize);
        if self.is_warm() && random.below(8) == 0 && up_to(random, cost) <= AFFORDABLE {
            self.recursion.start_dive(random, name, max_depth);
        }
    }

    #[inline]
    pub(crate) fn nesting(&self) -> Nesting {
        Nesting { open_lists: self.open_lists, level: self.recursion.level() }
    }

    #[inline]
    pub(crate) fn restore(&mut self, outer: Nesting) {
        self.open_lists = outer.open_lists;
        self.recursion.restore(outer.level);
    }
}

/// The longest that a list may be. It is less than `max` if that was left open.
pub(crate) fn longest(min: usize, max: usize) -> usize {
    if max - min >= UNBOUNDED { min + DEFAULT_REACH } else { max }
}

#[inline]
fn up_to(random: &mut Random, most: usize) -> usize {
    random.below((most as u64).saturating_add(1)) as usize
}

/// How far past `min` a power of two or its neighbour lies, where buffers fill and chunks end.
fn near_power_of_two(random: &mut Random, min: usize, width: usize) -> usize {
    let max = min.saturating_add(width);
    // Lengths below 8 are common enough.
    let (lowest, highest) = ((min.max(6) - 2).ilog2() + 1, max.saturating_add(1).ilog2());
    if lowest > highest {
        return up_to(random, width);
    }
    let power = 1 << (lowest as usize + up_to(random, (highest - lowest) as usize));
    (power - 1 + up_to(random, 2)).clamp(min, max) - min
}
