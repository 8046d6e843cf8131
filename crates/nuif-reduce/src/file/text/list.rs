//! Items with a separator between them.

use super::{Phrase, Text};
use crate::file::edit::Edit;

pub(in crate::file) struct List {
    /// Without their separators. There is at least one, which may be empty.
    pub(in crate::file) items: Vec<Phrase>,
}

impl List {
    pub(in crate::file) fn read(text: &Text<'_>, phrase: Phrase, separator: &[u8]) -> Self {
        let mut items = Vec::new();
        let mut start = phrase.start;
        for atom in text.atoms(phrase.clone()).filter(|atom| text.token(atom.start) == separator) {
            items.push(start..atom.start);
            start = atom.end;
        }
        items.push(start..phrase.end);
        Self { items }
    }

    /// What the brackets that begin at this token hold between commas.
    pub(in crate::file) fn in_group(text: &Text<'_>, index: usize) -> Option<Self> {
        Some(Self::read(text, text.group(index)?.inner.clone(), b","))
    }

    /// Deletes an item with the separator after it, or the last with the one before it.
    pub(in crate::file) fn delete(&self, text: &Text<'_>, position: usize) -> Option<Edit> {
        let Phrase { start, end } = *self.items.get(position)?;
        Some(text.delete(match position + 1 < self.items.len() {
            true => start..end + 1,
            false => start - usize::from(position > 0)..end,
        }))
    }

    /// The name that a parameter declares: the one before `:` or `=`, or else the last.
    pub(in crate::file) fn parameter<'a>(
        &self,
        text: &Text<'a>,
        position: usize,
    ) -> Option<&'a [u8]> {
        let is_path = |at: usize| text.token(at + 1) == b":" || text.token_before(at) == b":";
        let ends_name =
            |at: usize| text.token(at) == b"=" || text.token(at) == b":" && !is_path(at);
        let atoms = text.atoms(self.items.get(position)?.clone()).map(|atom| atom.start);
        let name = atoms.take_while(|&at| !ends_name(at)).filter(|&at| text.is_name(at)).last()?;
        Some(text.token(name))
    }
}
