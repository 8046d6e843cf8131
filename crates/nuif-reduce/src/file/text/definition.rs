//! Statements, and the definitions among them, guessed from punctuation and indentation.

use super::{Phrase, Text};

/// The most tokens or groups that a statement has on each side of its name.
const REACH: usize = 32;

/// A heading with a body, such as a function, a class or a module.
pub(in crate::file) struct Definition {
    pub(in crate::file) whole: Phrase,
    /// What braces enclose, or what follows a colon up to the next line that is no deeper.
    pub(in crate::file) body: Phrase,
}

impl Text<'_> {
    pub(in crate::file) fn statement_around(&self, index: usize) -> Phrase {
        let is_start = |&index: &usize| {
            self.starts_line(index) || matches!(self.token_before(index), b";" | b"{" | b"}")
        };
        let is_end = |index: &usize| is_start(index) || matches!(self.token(*index), b"}" | b"");
        let start = (0..=index).rev().take(REACH).find(is_start);
        let end = self.atoms(index..self.len()).take(REACH).map(|atom| atom.end).find(is_end);
        start.unwrap_or(index)..end.unwrap_or(index + 1)
    }

    /// The definition that has this token in its heading.
    pub(in crate::file) fn definition_around(&self, index: usize) -> Option<Definition> {
        let Phrase { start, end } = self.statement_around(index);
        // A brace may be on the next line.
        let heading = self.atoms(index..end + 1).map(|atom| atom.start);
        let find = |token: &[u8]| heading.clone().find(|&at| self.token(at) == token);
        if let Some(block) = find(b"{").filter(|&at| self.token_before(at) != b";") {
            let block = self.group(block)?;
            let end = block.outer.end + usize::from(self.token(block.outer.end) == b";");
            return Some(Definition { whole: start..end, body: block.inner.clone() });
        }
        let (first, margin) = (find(b":")? + 1, self.indentation(start)?.len());
        let is_outside = |&at: &usize| self.indentation(at).is_some_and(|it| it.len() <= margin);
        let end = self.atoms(first..self.len()).map(|atom| atom.start).find(is_outside);
        let end = end.unwrap_or(self.len());
        (first < end).then_some(Definition { whole: start..end, body: first..end })
    }

    pub(in crate::file) fn without_semicolon(&self, phrase: Phrase) -> Phrase {
        let has_one = !phrase.is_empty() && self.token_before(phrase.end) == b";";
        phrase.start..phrase.end - usize::from(has_one)
    }
}
