//! Any bytes, read as tokens and brackets without knowing their language.

pub(super) mod blocks;
mod definition;
mod groups;
mod lexer;
mod list;

use std::collections::HashMap;
use std::iter::successors;
use std::ops::Range;

pub(super) use self::blocks::Block;
pub(super) use self::definition::Definition;
pub(super) use self::groups::Group;
pub(super) use self::list::List;
use super::FileReduction;
use super::edit::{Edit, Span};
use super::word::is_word;

/// Tokens take many times the memory of their file, so a larger one is only cut into chunks.
const MAX_BYTES: usize = 8 << 20;

/// Indices of tokens.
pub(super) type Phrase = Range<usize>;

pub(super) struct Text<'a> {
    pub(super) file: &'a [u8],
    tokens: Vec<Span>,
    /// By their first token.
    groups: HashMap<usize, Group>,
}

/// The indices at which each token occurs, in order.
pub(super) type Occurrences<'a> = HashMap<&'a [u8], Vec<usize>>;

impl<'a> Text<'a> {
    /// Reads a file, unless it is huge.
    pub(super) fn read(file: &'a [u8]) -> Option<Self> {
        let tokens = (file.len() <= MAX_BYTES).then(|| lexer::tokens(file))?;
        let text = Self { file, tokens, groups: HashMap::new() };
        Some(Self { groups: groups::find(&text), ..text })
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// It is empty past the end.
    pub(super) fn token(&self, index: usize) -> &'a [u8] {
        self.tokens.get(index).map_or(&[], |span| &self.file[span.clone()])
    }

    /// It is empty at the start.
    pub(super) fn token_before(&self, index: usize) -> &'a [u8] {
        index.checked_sub(1).map_or(&[], |index| self.token(index))
    }

    pub(super) fn is_word(&self, index: usize) -> bool {
        self.token(index).first().copied().is_some_and(is_word)
    }

    pub(super) fn is_number(&self, index: usize) -> bool {
        self.token(index).first().is_some_and(u8::is_ascii_digit)
    }

    pub(super) fn is_name(&self, index: usize) -> bool {
        self.is_word(index) && !self.is_number(index)
    }

    /// From the start of the first token to the end of the last.
    pub(super) fn span(&self, phrase: Phrase) -> Span {
        let start = self.gap(phrase.start).end;
        start..self.gap(phrase.end).start.max(start)
    }

    pub(super) fn bytes(&self, phrase: Phrase) -> &'a [u8] {
        &self.file[self.span(phrase)]
    }

    /// The whitespace before a token, or at the end of the file.
    pub(super) fn gap(&self, index: usize) -> Span {
        let start = self.tokens[..index.min(self.len())].last().map_or(0, |span| span.end);
        start..self.tokens.get(index).map_or(self.file.len(), |span| span.start)
    }

    /// The whitespace that begins the line, if this is its first token.
    pub(super) fn indentation(&self, index: usize) -> Option<Span> {
        let gap = self.gap(index);
        match self.file[gap.clone()].iter().rposition(|&byte| byte == b'\n') {
            Some(newline) => Some(gap.start + newline + 1..gap.end),
            None => (index == 0).then_some(gap),
        }
    }

    pub(super) fn starts_line(&self, index: usize) -> bool {
        self.indentation(index).is_some()
    }

    /// The group that begins with this token.
    pub(super) fn group(&self, index: usize) -> Option<&Group> {
        self.groups.get(&index)
    }

    /// The groups and lone tokens that begin in a phrase, one after the other.
    pub(super) fn atoms(&self, phrase: Phrase) -> impl Iterator<Item = Phrase> + Clone {
        let atom = move |start| {
            let end = self.group(start).map_or(start + 1, |group| group.outer.end);
            (start < phrase.end).then_some(start..end)
        };
        successors(atom(phrase.start), move |last| atom(last.end))
    }

    pub(super) fn occurrences(&self) -> Occurrences<'a> {
        let mut occurrences = Occurrences::new();
        for index in 0..self.len() {
            occurrences.entry(self.token(index)).or_default().push(index);
        }
        occurrences
    }

    pub(super) fn delete(&self, phrase: Phrase) -> Edit {
        Edit::delete(self.span(phrase))
    }

    /// Replaces each of these tokens.
    pub(super) fn replace(&self, indices: &[usize], bytes: &[u8]) -> Edit {
        indices.iter().map(|&index| Edit::replace(self.span(index..index + 1), bytes)).collect()
    }
}

/// A token for which a pass is asked to propose edits.
pub(super) struct Site<'a> {
    pub(super) text: &'a Text<'a>,
    pub(super) index: usize,
    pub(super) occurrences: &'a Occurrences<'a>,
}

impl Site<'_> {
    /// All occurrences of the token, if this is the first. That way each is proposed once.
    pub(super) fn leads(&self) -> Option<&[usize]> {
        let all = self.occurrences.get(self.text.token(self.index))?;
        (all.first() == Some(&self.index)).then_some(all)
    }

    /// The occurrences of the token at or after an index.
    pub(super) fn uses_from(&self, start: usize) -> &[usize] {
        let all = &self.occurrences[self.text.token(self.index)];
        &all[all.partition_point(|&index| index < start)..]
    }
}

/// Tries the edits that are proposed for each token in turn, and stays with one while they succeed.
pub(super) fn scan(reduction: &mut FileReduction<'_>, propose: fn(&Site<'_>) -> Vec<Edit>) {
    let mut from = 0;
    loop {
        let file = reduction.best();
        let Some(text) = &Text::read(&file) else { return };
        let occurrences = &text.occurrences();
        let edits = (from..text.len()).flat_map(|index| {
            let edits = propose(&Site { text, index, occurrences });
            edits.into_iter().map(move |edit| (index, edit.spaced(text.file)))
        });
        match reduction.first(edits, |(_, edit)| Some(edit.apply(&file))) {
            Some((index, _)) => from = index,
            None => return,
        }
    }
}
