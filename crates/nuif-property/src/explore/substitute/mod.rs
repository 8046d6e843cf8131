//! Putting what a comparison wanted where the tape holds what it found.

use super::coverage::{Compared, Operands};
use super::mutate::Mutator;
use super::numbers::{low, number_of, with_bits};
use super::text::{self, Text};
use crate::supply::Random;
use crate::tape::{Draft, Tree};

/// How many places are tried for one comparison, when several hold what it found.
const PLACES: usize = 4;

/// At most `most` drafts. Those of comparisons that match a choice come before guesses.
pub(super) fn substitutions<'a>(
    mutator: &mut Mutator,
    tree: &'a Tree,
    mut compared: Vec<Compared>,
    most: usize,
) -> Vec<Draft<'a>> {
    mutator.random.shuffle(&mut compared);
    let text = Text::of(tree);
    let numbers = tree.find(|node| number_of(node).is_some() && node.min < node.max);
    let (mut drafts, mut guesses) = (Vec::new(), Vec::new());
    for comparison in compared {
        if drafts.len() >= most {
            break;
        }
        let mut matches = match &comparison {
            Compared::Bytes { found, wanted } => {
                in_text(&mut mutator.random, tree, &text, found, wanted)
            }
            Compared::Numbers(operands) => {
                let mut matches = in_numbers(&mut mutator.random, tree, &numbers, *operands);
                matches.extend(in_encodings(&mut mutator.random, tree, &text, *operands));
                if matches.is_empty() {
                    guesses.extend(by_difference(&mut mutator.random, tree, &numbers, *operands));
                }
                matches
            }
        };
        drafts.append(&mut matches);
        mutator.remember(comparison);
    }
    drafts.extend(guesses);
    drafts.truncate(most);
    drafts
}

fn some_of(random: &mut Random, places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places: Vec<usize> = places.collect();
    if places.len() > PLACES {
        random.shuffle(&mut places);
        places.truncate(PLACES);
    }
    places
}

fn in_text<'a>(
    random: &mut Random,
    tree: &'a Tree,
    text: &Text,
    found: &[u8],
    wanted: &[u8],
) -> Vec<Draft<'a>> {
    let windows = text.bytes.windows(found.len()).enumerate();
    let starts = some_of(random, windows.filter(|(_, it)| *it == found).map(|(start, _)| start));
    let write = |start: usize| text::write(tree, &text.nodes(start..start + found.len()), wanted);
    starts.into_iter().filter_map(write).collect()
}

/// The number may have been read from bytes, in either order.
fn in_encodings<'a>(
    random: &mut Random,
    tree: &'a Tree,
    text: &Text,
    operands: Operands,
) -> Vec<Draft<'a>> {
    let Operands { found, wanted, width } = operands;
    let [mut found, mut wanted] = [found, wanted].map(|it| it.to_le_bytes()[..width].to_vec());
    let mut matches = in_text(random, tree, text, &found, &wanted);
    if width > 1 {
        found.reverse();
        wanted.reverse();
        matches.extend(in_text(random, tree, text, &found, &wanted));
    }
    matches
}

fn in_numbers<'a>(
    random: &mut Random,
    tree: &'a Tree,
    numbers: &[usize],
    Operands { found, wanted, width }: Operands,
) -> Vec<Draft<'a>> {
    let holds_it = |index: &usize| number_of(&tree[*index]).map(|it| low(it, width)) == Some(found);
    let places = some_of(random, numbers.iter().copied().filter(holds_it));
    // The comparison may have been `<` or `>`.
    let beyond = if wanted > found { wanted.wrapping_add(1) } else { wanted.wrapping_sub(1) };
    let edits = places.into_iter().flat_map(|index| [(index, wanted), (index, beyond)]);
    edits.filter_map(|(index, bits)| with_bits(tree, index, bits, width)).collect()
}

/// What was compared may be a choice plus, minus or exclusive-or something else.
fn by_difference<'a>(
    random: &mut Random,
    tree: &'a Tree,
    numbers: &[usize],
    Operands { found, wanted, width }: Operands,
) -> Vec<Draft<'a>> {
    let gap = wanted.wrapping_sub(found);
    let edits = some_of(random, numbers.iter().copied()).into_iter().flat_map(|index| {
        let bits = number_of(&tree[index]).unwrap_or(0);
        [bits.wrapping_add(gap), bits.wrapping_sub(gap), bits ^ found ^ wanted]
            .map(|it| (index, it))
    });
    edits.filter_map(|(index, bits)| with_bits(tree, index, bits, width)).collect()
}

#[cfg(test)]
mod tests;
