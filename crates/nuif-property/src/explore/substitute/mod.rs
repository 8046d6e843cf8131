//! Putting what a comparison wanted where the tape holds what it found.

use super::coverage::{Compared, Operands};
use super::mutate::Mutator;
use super::text::{self, Text};
use crate::tape::{Draft, Kind, Node, Tree, char_at, position_of};

/// How many places are tried for one comparison, when several hold what it found.
const PLACES: usize = 4;
/// How far a list may grow in one step.
const GROWTH: i128 = 1024;

impl Mutator {
    /// At most `most` drafts. Those of comparisons that match a choice come before guesses.
    pub(super) fn substitutions<'a>(
        &mut self,
        tree: &'a Tree,
        mut compared: Vec<Compared>,
        most: usize,
    ) -> Vec<Draft<'a>> {
        self.sampler.shuffle(&mut compared);
        let text = Text::of(tree);
        let numbers = tree.find(|node| number_of(node).is_some() && node.min < node.max);
        let (mut drafts, mut guesses) = (Vec::new(), Vec::new());
        for comparison in compared {
            if drafts.len() >= most {
                break;
            }
            let mut matches = match &comparison {
                Compared::Bytes { found, wanted } => self.in_text(tree, &text, found, wanted),
                Compared::Numbers(operands) => {
                    let mut matches = self.in_numbers(tree, &numbers, *operands);
                    matches.extend(self.in_encodings(tree, &text, *operands));
                    if matches.is_empty() {
                        guesses.extend(self.by_difference(tree, &numbers, *operands));
                    }
                    matches
                }
            };
            drafts.append(&mut matches);
            self.remember(comparison);
        }
        drafts.extend(guesses);
        drafts.truncate(most);
        drafts
    }

    fn some_of(&mut self, places: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut places: Vec<usize> = places.collect();
        if places.len() > PLACES {
            self.sampler.shuffle(&mut places);
            places.truncate(PLACES);
        }
        places
    }

    fn in_text<'a>(
        &mut self,
        tree: &'a Tree,
        text: &Text,
        found: &[u8],
        wanted: &[u8],
    ) -> Vec<Draft<'a>> {
        let windows = text.bytes.windows(found.len()).enumerate();
        let starts = self.some_of(windows.filter(|(_, it)| *it == found).map(|(start, _)| start));
        let write =
            |start: usize| text::write(tree, &text.nodes(start..start + found.len()), wanted);
        starts.into_iter().filter_map(write).collect()
    }

    /// The number may have been read from bytes, in either order.
    fn in_encodings<'a>(
        &mut self,
        tree: &'a Tree,
        text: &Text,
        operands: Operands,
    ) -> Vec<Draft<'a>> {
        let Operands { found, wanted, width } = operands;
        let [mut found, mut wanted] = [found, wanted].map(|it| it.to_le_bytes()[..width].to_vec());
        let mut matches = self.in_text(tree, text, &found, &wanted);
        if width > 1 {
            found.reverse();
            wanted.reverse();
            matches.extend(self.in_text(tree, text, &found, &wanted));
        }
        matches
    }

    fn in_numbers<'a>(
        &mut self,
        tree: &'a Tree,
        numbers: &[usize],
        Operands { found, wanted, width }: Operands,
    ) -> Vec<Draft<'a>> {
        let holds_it =
            |index: &usize| number_of(&tree[*index]).map(|it| low(it, width)) == Some(found);
        let places = self.some_of(numbers.iter().copied().filter(holds_it));
        // The comparison may have been `<` or `>`.
        let beyond = if wanted > found { wanted.wrapping_add(1) } else { wanted.wrapping_sub(1) };
        let edits = places.into_iter().flat_map(|index| [(index, wanted), (index, beyond)]);
        edits.filter_map(|(index, bits)| with_bits(tree, index, bits, width)).collect()
    }

    /// What was compared may be a choice plus, minus or exclusive-or something else.
    fn by_difference<'a>(
        &mut self,
        tree: &'a Tree,
        numbers: &[usize],
        Operands { found, wanted, width }: Operands,
    ) -> Vec<Draft<'a>> {
        let gap = wanted.wrapping_sub(found);
        let edits = self.some_of(numbers.iter().copied()).into_iter().flat_map(|index| {
            let bits = number_of(&tree[index]).unwrap_or(0);
            [bits.wrapping_add(gap), bits.wrapping_sub(gap), bits ^ found ^ wanted]
                .map(|it| (index, it))
        });
        edits.filter_map(|(index, bits)| with_bits(tree, index, bits, width)).collect()
    }
}

fn low(bits: u64, width: usize) -> u64 {
    bits & (u64::MAX >> (64 - 8 * width))
}

/// The bits that the code under test gets for a choice.
fn number_of(node: &Node) -> Option<u64> {
    match (node.kind, node.kind.precision()) {
        (_, Some(precision)) => Some(precision.bits(node.value)),
        (Kind::Char, _) => Some(char_at(node.value as u32).into()),
        (Kind::Integer | Kind::Unsigned | Kind::Branch | Kind::Sequence, _) => {
            Some(node.value as u64)
        }
        _ => None,
    }
}

/// Gives a choice these `width` bytes, if its bounds allow some reading of them.
pub(super) fn with_bits(tree: &Tree, index: usize, bits: u64, width: usize) -> Option<Draft<'_>> {
    let (node, unused) = (tree[index], 64 - 8 * width);
    let (unsigned, signed) =
        (i128::from(low(bits, width)), i128::from((bits << unused) as i64 >> unused));
    let readings = match (node.kind, node.kind.precision()) {
        (_, Some(precision)) => [precision.key_of_bits(low(bits, width)); 2],
        (Kind::Char, _) => [position_of(char::from_u32(unsigned.try_into().ok()?)?).into(); 2],
        (Kind::Unsigned, _) => [unsigned ^ i128::MIN; 2],
        _ => [unsigned, signed],
    };
    let value = readings.into_iter().find(|value| node.allows(*value) && *value != node.value)?;
    let draft = Draft::of(tree);
    match node.kind {
        Kind::Sequence if value > node.value + GROWTH => None,
        Kind::Sequence => {
            let draft = tree.children(index).skip(value as usize).fold(draft, Draft::cut);
            let (end, depth) = (tree.span(index).end, node.depth + 1);
            Some((node.value..value).fold(draft, |draft, _| draft.insert(Kind::Random, end, depth)))
        }
        _ => Some(draft.set(index, value)),
    }
}

#[cfg(test)]
mod tests;
