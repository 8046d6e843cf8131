//! The choices with which a pattern writes a given string.
//!
//! This is a backtracking matcher that keeps its own stack, and tries each place in the pattern at
//! most once for each offset in the string. So no pattern makes it overflow or take exponential time.

use std::collections::{HashMap, HashSet};
use std::ptr;

use super::{Pattern, looks};
use crate::source::{CannotMake, Choices, Written};
use crate::tape::{Kind, Node, position_of};

/// Counted repetitions multiply the places in a pattern, so there is a limit all the same.
const MOST_STATES: usize = 1 << 22;

/// A place in the pattern, with all that is left to match after it.
#[derive(Clone, Copy)]
struct Place<'a> {
    pattern: &'a Pattern,
    /// How many parts of a concatenation are done, or one more than the turns of a repetition.
    step: usize,
    depth: u16,
    /// `None` is the end of the pattern.
    next: Option<usize>,
}

/// Gives equal places the same number.
#[derive(Default)]
struct Places<'a> {
    all: Vec<Place<'a>>,
    numbers: HashMap<(*const Pattern, usize, Option<usize>), usize>,
}

impl<'a> Places<'a> {
    fn number(&mut self, place: Place<'a>) -> Option<usize> {
        let key = (ptr::from_ref(place.pattern), place.step, place.next);
        Some(*self.numbers.entry(key).or_insert_with(|| {
            self.all.push(place);
            self.all.len() - 1
        }))
    }

    fn start(&mut self, pattern: &'a Pattern, depth: u16, next: Option<usize>) -> Option<usize> {
        self.number(Place { pattern, step: 0, depth, next })
    }
}

pub(super) fn write_choices(pattern: &Pattern, text: &str, choices: &mut Choices) -> Written {
    let (mut places, mut tried, mut nodes) = (Places::default(), HashSet::new(), Vec::new());
    // Each way to go on has a place, an offset, the number of nodes before it and a node to add.
    let mut ways = vec![(places.start(pattern, 0, None), 0, 0, None)];
    while let Some((number, offset, kept, node)) = ways.pop() {
        nodes.truncate(kept);
        nodes.extend(node);
        let rest = &text[offset..];
        if number.is_none() && rest.is_empty() {
            choices.extend(nodes);
            return Ok(());
        } else if tried.len() > MOST_STATES {
            return Err(CannotMake::new("the string takes too long to match with the pattern"));
        }
        let Some(number) = number.filter(|number| tried.insert((*number, offset))) else {
            continue;
        };
        let place @ Place { pattern, step, depth, next } = places.all[number];
        let node = |kind, depth, value: usize| Some(Node::new(kind, depth, value as i128));
        let mut go = |to, bytes, node| ways.push((to, offset + bytes, nodes.len(), node));
        match pattern {
            Pattern::Literal(literal) if rest.starts_with(literal) => go(next, literal.len(), None),
            Pattern::Look(look) if looks::holds_at(*look, text, offset) => go(next, 0, None),
            Pattern::Literal(_) | Pattern::Look(_) => {}
            Pattern::Class(alphabet) => {
                let first = rest.chars().next().map(|it| (position_of(it), it.len_utf8()));
                if let Some((position, bytes)) = first.filter(|it| alphabet.snap(it.0) == it.0) {
                    go(next, bytes, node(Kind::Char, depth, position as usize));
                }
            }
            Pattern::Concatenation(parts) if step == parts.len() => go(next, 0, None),
            Pattern::Concatenation(parts) => {
                let after = places.number(Place { step: step + 1, ..place });
                go(places.start(&parts[step], depth, after), 0, None);
            }
            Pattern::Alternation(parts) => {
                for (index, part) in parts.iter().enumerate().rev() {
                    go(places.start(part, depth + 1, next), 0, node(Kind::Branch, depth, index));
                }
            }
            Pattern::Repetition(..) if step == 0 => {
                go(places.number(Place { step: 1, ..place }), 0, node(Kind::Sequence, depth, 0));
            }
            Pattern::Repetition(lengths, part) => {
                let may_end = step > lengths.min;
                if may_end {
                    go(next, 0, None);
                }
                if step <= lengths.max && !(may_end && rest.is_empty()) {
                    // Past the minimum, turns need no counting unless the string can reach the maximum.
                    let counts = !may_end || lengths.max - lengths.min < text.len();
                    let after = places.number(Place { step: step + usize::from(counts), ..place });
                    go(places.start(part, depth + 2, after), 0, node(Kind::Element, depth + 1, 0));
                }
            }
        }
    }
    Err(CannotMake::new("a string does not match its pattern"))
}
