//! Pairs of brackets, quotes and tags. One that has no partner is an ordinary token.

use std::collections::HashMap;

use super::{Phrase, Text};

/// How many stray openers a closer looks past. It keeps the search linear.
const MAX_STRAYS: usize = 64;

/// Two groups are apart, or one lies within the other.
pub(in crate::file) struct Group {
    pub(in crate::file) outer: Phrase,
    /// Without the brackets, quotes or tags.
    pub(in crate::file) inner: Phrase,
}

#[derive(Clone, Copy, PartialEq)]
enum Closer<'a> {
    Bracket(u8),
    Tag(&'a [u8]),
    /// The quote at this index.
    Quote(usize),
}

struct Matcher<'a> {
    text: &'a Text<'a>,
    /// The tokens that opened a group, and what would close it.
    open: Vec<(Phrase, Closer<'a>)>,
    /// Where the string that is being read ends.
    string_end: Option<usize>,
    groups: HashMap<usize, Group>,
}

pub(super) fn find(text: &Text<'_>) -> HashMap<usize, Group> {
    let mut matcher = Matcher { text, open: Vec::new(), string_end: None, groups: HashMap::new() };
    (0..text.len()).for_each(|index| matcher.read(index));
    matcher.groups
}

impl<'a> Matcher<'a> {
    fn read(&mut self, index: usize) {
        let (text, token) = (self.text, index..index + 1);
        match text.token(index) {
            b"(" => self.open.push((token, Closer::Bracket(b')'))),
            b"[" => self.open.push((token, Closer::Bracket(b']'))),
            b"{" => self.open.push((token, Closer::Bracket(b'}'))),
            b"<" if text.gap(index + 1).is_empty() => {
                self.open.push((token, Closer::Bracket(b'>')));
            }
            &[byte @ (b')' | b']' | b'}')] => _ = self.close(token, Closer::Bracket(byte)),
            b">" if self.is_in_angles() => self.read_tag(index),
            // It was a comparison.
            b";" if self.is_in_angles() => _ = self.open.pop(),
            _ if self.string_end == Some(index) => {
                self.close(token, Closer::Quote(index));
                self.string_end = None;
            }
            b"\"" | b"'" | b"`" if self.string_end.is_none() => {
                self.string_end = self.closing_quote(index);
                self.open.extend(self.string_end.map(|end| (token, Closer::Quote(end))));
            }
            _ => {}
        }
    }

    fn is_in_angles(&self) -> bool {
        matches!(self.open.last(), Some((_, Closer::Bracket(b'>'))))
    }

    fn read_tag(&mut self, last: usize) {
        let Some(first) = self.close(last..last + 1, Closer::Bracket(b'>')) else { return };
        let (text, tag) = (self.text, first..last + 1);
        match text.token(first + 1) {
            b"/" => _ = self.close(tag, Closer::Tag(text.token(first + 2))),
            // A tag does not begin within another, so these were the arguments of a template.
            _ if self.is_in_angles() => {}
            name if text.token_before(last) != b"/" => self.open.push((tag, Closer::Tag(name))),
            _ => {}
        }
    }

    /// Ends the innermost group that waits for `closer`, and returns its first token.
    fn close(&mut self, tokens: Phrase, closer: Closer<'a>) -> Option<usize> {
        let openers = self.open.iter().enumerate().rev().take(MAX_STRAYS);
        let (depth, (opener, _)) = openers
            .take_while(|(_, (_, it))| *it == closer || !self.ends_string(*it))
            .find(|(_, (_, it))| *it == closer)?;
        let Phrase { start, end } = *opener;
        self.groups.insert(start, Group { outer: start..tokens.end, inner: end..tokens.start });
        self.open.truncate(depth);
        Some(start)
    }

    fn ends_string(&self, closer: Closer<'_>) -> bool {
        self.string_end.map(Closer::Quote) == Some(closer)
    }

    /// A string ends on its line. A quote that runs into a word is an apostrophe or a lifetime.
    fn closing_quote(&self, first: usize) -> Option<usize> {
        let text = self.text;
        let mut line = (first + 1..text.len()).take_while(|&index| !text.starts_line(index));
        let last = line.find(|&index| text.token(index) == text.token(first))?;
        let runs_into_word = text.is_word(last + 1) && text.gap(last + 1).is_empty();
        (text.token(first) != b"'" || !runs_into_word).then_some(last)
    }
}
