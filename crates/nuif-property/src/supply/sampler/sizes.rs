//! Lengths of lists and sizes of recursive values.

use super::random::Random;

/// How far past its minimum a list with no stated maximum grows.
pub(crate) const DEFAULT_REACH: usize = 100;
/// A maximum further away than this is a safety bound, not a size to be tested.
const WIDEST_COVERED: usize = 1 << 17;
/// A stated range up to this wide is sampled evenly in half of the cases.
const WIDEST_FILLED: usize = 1000;
/// Cases grow to their full size over this many.
const WARM_UP: u64 = 24;

/// What the sampler knows of the lists and recursive values that are being built.
#[derive(Debug, Default)]
pub(crate) struct Sizes {
    case_index: u64,
    open_lists: u32,
    /// How many more lists inside the outermost one may exceed their minimum.
    lists_left: usize,
    /// The types of the values under construction, outermost first.
    open_types: Vec<&'static str>,
    /// How many of those lie inside a value of their own type.
    recursion: u32,
    recursion_limit: u32,
    recursions_left: u64,
}

/// The nesting around a value, to go back to when it is complete or abandoned.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    open_lists: u32,
    open_types: usize,
    recursion: u32,
}

impl Sizes {
    #[inline(always)]
    pub(super) fn start(&mut self, case_index: u64) {
        self.case_index = case_index;
        self.open_lists = 0;
        self.open_types.clear();
        self.recursion = 0;
    }

    /// The length of a list whose elements hold no further lists.
    #[inline]
    pub(crate) fn flat_length(&mut self, random: &mut Random, min: usize, max: usize) -> usize {
        if min == max { min } else { min + self.extra_length(random, max - min) }
    }

    /// The length of a list. Inner lists are shorter, so that nesting does not explode.
    pub(crate) fn length(&mut self, random: &mut Random, min: usize, max: usize) -> usize {
        let level = self.open_lists;
        if self.is_winding_down() || (level > 0 && self.lists_left == 0) {
            return min;
        }
        if level == 0 {
            let length = self.flat_length(random, min, max);
            self.lists_left = length.saturating_mul(32).saturating_add(256);
            return length;
        }
        self.lists_left -= 1;
        let length = self.flat_length(random, min, max);
        let keeps_length = random.below(4 << level.min(6)) == 0;
        let reach = (24 >> level.min(4)) + 1;
        if keeps_length { length } else { min + (length - min) % reach }
    }

    fn extra_length(&mut self, random: &mut Random, width: usize) -> usize {
        let is_covered = width <= WIDEST_COVERED;
        let full = if is_covered { width } else { DEFAULT_REACH };
        let reach = match random.below(32) {
            0 => return 0,
            1 | 2 if is_covered && self.case_index >= WARM_UP => return width,
            1..=5 => full,
            6..=17 if width <= WIDEST_FILLED => full,
            6..=11 => 32,
            12..=23 => 10,
            _ => 4,
        };
        random.below(self.warmed_up(reach.min(width) as u64) + 1) as usize
    }

    fn warmed_up(&self, size: u64) -> u64 {
        if self.case_index < WARM_UP { size.min(2 + self.case_index) } else { size }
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

    /// Notes that a value of this type begins. The first recursion sets the budget for the rest.
    pub(crate) fn open_type(&mut self, random: &mut Random, name: &'static str) {
        if self.open_types.contains(&name) {
            if self.recursion == 0 {
                let deepest = random.one_of(&[3, 6, 6, 10, 10, 48]);
                self.recursion_limit = 1 + random.below(self.warmed_up(deepest)) as u32;
                self.recursions_left = 4 << random.below(5);
            }
            self.recursion += 1;
            self.recursions_left = self.recursions_left.saturating_sub(1);
        }
        self.open_types.push(name);
    }

    #[inline]
    pub(crate) fn nesting(&self) -> Nesting {
        let Self { open_lists, ref open_types, recursion, .. } = *self;
        Nesting { open_lists, open_types: open_types.len(), recursion }
    }

    #[inline]
    pub(crate) fn restore(&mut self, outer: Nesting) {
        self.open_lists = outer.open_lists;
        self.open_types.truncate(outer.open_types);
        self.recursion = outer.recursion;
    }

    /// Whether a recursive value has used its budget and must take the shortest way out.
    #[inline]
    pub(crate) fn is_winding_down(&self) -> bool {
        let Self { recursion, recursion_limit, recursions_left, .. } = *self;
        recursion > 0 && (recursion >= recursion_limit || recursions_left == 0)
    }
}
