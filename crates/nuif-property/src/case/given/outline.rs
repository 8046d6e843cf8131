//! A value as its `Debug` text shows it, which is all that the engine can compare.

use std::collections::{HashMap, HashSet};

use crate::supply::mix;
use crate::text::next_word;

/// Hashes of the parts of a text. None depends on the order within braces, so that equal hash sets
/// and hash maps have equal outlines.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) whole: u64,
    /// The word at each place. A place is the path through the brackets that leads to it.
    pub(super) words: HashMap<u64, u64>,
    /// Whatever stands between commas or brackets, and every word, each with its place.
    items: HashSet<u64>,
    parts: HashSet<u64>,
    /// The words and marks outside sets and maps, in order.
    ordered: Vec<u64>,
}

/// How near one value comes to another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    /// How many words are right before the first wrong one.
    pub(super) prefix: usize,
    /// A whole entry of a map must count for more than any number of keys with wrong values.
    items: usize,
    parts: usize,
}

/// An open bracket.
#[derive(Default)]
struct Bracket {
    place: u64,
    is_brace: bool,
    is_in_set: bool,
    /// How many items have ended, which stays 0 in braces, and their hash.
    count: u64,
    items: u64,
    /// The hash of what has come since the last comma.
    item: u64,
}

fn join(left: u64, right: u64) -> u64 {
    mix(mix(left).wrapping_add(!right))
}

impl Bracket {
    fn next_place(&self) -> u64 {
        join(join(self.place, self.count), self.item)
    }

    /// Gives the hash of the item with its place.
    fn end_item(&mut self) -> u64 {
        let placed = self.next_place();
        self.items = self.items.wrapping_add(join(self.count, std::mem::take(&mut self.item)));
        self.count += u64::from(!self.is_brace);
        placed
    }
}

impl Outline {
    pub(super) fn of(mut text: &str) -> Self {
        let (mut outline, mut outer, mut open) = (Self::default(), Vec::new(), Bracket::default());
        let mut is_after_name = false;
        while let Some(word) = next_word(&mut text) {
            let hash = word.bytes().fold(0, |hash, byte| join(hash, byte.into()));
            outline.ordered.extend((!open.is_in_set).then_some(hash));
            match word {
                "," => {
                    outline.items.insert(open.end_item());
                }
                "(" | "[" | "{" => {
                    let (place, is_brace) = (open.next_place(), word == "{");
                    let is_in_set = open.is_in_set || (is_brace && !is_after_name);
                    outer.push(open);
                    open = Bracket { place, is_brace, is_in_set, ..Bracket::default() };
                }
                ")" | "]" | "}" if !outer.is_empty() => {
                    outline.items.insert(open.end_item());
                    let items = join(open.items, hash);
                    open = outer.pop().unwrap_or_default();
                    open.item = join(open.item, items);
                }
                _ => {
                    outline.words.insert(open.next_place(), hash);
                    outline.parts.insert(join(open.next_place(), hash));
                    open.item = join(open.item, hash);
                }
            }
            is_after_name = word.starts_with(char::is_alphabetic);
        }
        // A text that was written by hand may leave brackets open.
        outer.push(open);
        outline.whole = outer.iter().fold(0, |hash, it| join(hash, join(it.items, it.item)));
        outline
    }

    pub(super) fn likeness(&self, other: &Self) -> Likeness {
        let prefix = self.ordered.iter().zip(&other.ordered).take_while(|(a, b)| a == b).count();
        Likeness {
            prefix,
            items: self.items.intersection(&other.items).count(),
            parts: self.parts.intersection(&other.parts).count(),
        }
    }
}
