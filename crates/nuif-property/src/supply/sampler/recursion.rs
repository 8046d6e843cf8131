//! The sizes of recursive values.
//!
//! Each gets a small budget of depth and of nodes, and then takes the shortest way out. That never
//! comes near a large `max_depth`, so some trees dive: one path, the spine, is led all the way down,
//! while the subtrees beside it keep to the usual budget.

use super::random::Random;

#[derive(Debug, Default)]
pub(crate) struct Recursion {
    /// The types of the values under construction, outermost first.
    open_types: Vec<&'static str>,
    /// How many of those lie inside a value of their own type.
    depth: u32,
    depth_limit: u32,
    nodes_left: u64,
    /// Whether the innermost of those values lies on the spine of `dive`.
    is_on_spine: bool,
    dive: Dive,
}

#[derive(Debug, Default)]
struct Dive {
    /// The type of the tree's nodes.
    name: &'static str,
    /// How many more nodes the spine gets, its leaf included.
    nodes_left: u32,
    /// At how many nodes of two the spine goes through the second child and not the first.
    turns: u64,
    /// Whether the spine passes over the next child.
    skips_child: bool,
}

/// How far down a recursive value is.
#[derive(Clone, Copy)]
pub(super) struct Level {
    open_types: usize,
    depth: u32,
    is_on_spine: bool,
}

impl Recursion {
    #[inline(always)]
    pub(super) fn start(&mut self) {
        self.open_types.clear();
        (self.depth, self.is_on_spine) = (0, false);
    }

    /// Notes that a value of this type begins. The first recursion sets the budget for the rest,
    /// with a depth of at most `deepest`.
    pub(super) fn open_type(&mut self, random: &mut Random, name: &'static str, deepest: u64) {
        self.is_on_spine = self.is_diving() && self.dive.enters(random, name);
        if self.open_types.contains(&name) {
            if self.depth == 0 {
                let deepest = random.one_of(&[3, 6, 6, 10, 10, 48]).min(deepest);
                self.depth_limit = 1 + random.below(deepest) as u32;
                self.nodes_left = 4 << random.below(5);
            }
            self.depth += 1;
            self.nodes_left = self.nodes_left.saturating_sub(u64::from(!self.is_on_spine));
        }
        self.open_types.push(name);
    }

    /// Leads the tree that begins next down to `max_depth`, or to some depth above it.
    pub(super) fn start_dive(&mut self, random: &mut Random, name: &'static str, max_depth: u32) {
        if self.depth == 0 && !self.is_on_spine {
            let some_depth = random.below(max_depth.into()) as u32;
            let nodes_left = random.one_of(&[max_depth, some_depth]).saturating_add(1);
            let turns = random.one_of(&[0, 0, 1, 2]);
            self.dive = Dive { name, nodes_left, turns, skips_child: false };
            self.is_on_spine = true;
        }
    }

    pub(crate) fn end_dive(&mut self) {
        self.dive.nodes_left = 0;
    }

    /// Whether the value under construction must go on to a child.
    #[inline(always)]
    pub(super) fn is_diving(&self) -> bool {
        self.is_on_spine && self.dive.nodes_left > 0
    }

    /// How many children a node on the spine needs.
    pub(super) fn children_needed(&self) -> usize {
        1 + usize::from(self.dive.skips_child)
    }

    /// Whether a recursive value has used its budget and must take the shortest way out.
    #[inline(always)]
    pub(super) fn is_winding_down(&self) -> bool {
        self.depth > 0 && (self.depth >= self.depth_limit || self.nodes_left == 0)
    }

    #[inline(always)]
    pub(super) fn level(&self) -> Level {
        let Self { ref open_types, depth, is_on_spine, .. } = *self;
        Level { open_types: open_types.len(), depth, is_on_spine }
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, outer: Level) {
        self.open_types.truncate(outer.open_types);
        (self.depth, self.is_on_spine) = (outer.depth, outer.is_on_spine);
    }
}

impl Dive {
    /// Whether the spine goes on through the value of this type that begins now.
    fn enters(&mut self, random: &mut Random, name: &str) -> bool {
        if name != self.name || std::mem::take(&mut self.skips_child) {
            return false;
        }
        self.nodes_left -= 1;
        self.skips_child = random.below(2) < self.turns;
        true
    }
}
