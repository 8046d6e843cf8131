//! Changes to a file, as passes propose them.

use std::ops::Range;

use super::word::is_word;

/// Offsets of bytes in a file.
pub(super) type Span = Range<usize>;

/// Replacements that are made together.
#[derive(Clone, Debug, Default)]
pub(super) struct Edit {
    /// In order, and without overlaps.
    splices: Vec<(Span, Vec<u8>)>,
}

impl Edit {
    pub(super) fn delete(span: Span) -> Self {
        Self::replace(span, [])
    }

    pub(super) fn replace(span: Span, bytes: impl Into<Vec<u8>>) -> Self {
        Self { splices: vec![(span, bytes.into())] }
    }

    /// Both edits as one.
    pub(super) fn and(self, other: Self) -> Self {
        Self::from_iter([self, other])
    }

    /// Adds a space wherever the edit would run two words of `file` together.
    pub(super) fn spaced(mut self, file: &[u8]) -> Self {
        let joins =
            |left: Option<&u8>, right: Option<&u8>| [left, right].map(is_some_word) == [true; 2];
        for (span, bytes) in &mut self.splices {
            let (before, after) = (file[..span.start].last(), file.get(span.end));
            if joins(before, bytes.first().or(after)) {
                bytes.insert(0, b' ');
            }
            if joins(bytes.last(), after) {
                bytes.push(b' ');
            }
        }
        self
    }

    pub(super) fn apply(&self, file: &[u8]) -> Vec<u8> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for (span, bytes) in &self.splices {
            pieces.extend([&file[done..span.start], bytes]);
            done = span.end;
        }
        pieces.push(&file[done..]);
        pieces.concat()
    }

    /// Where an offset of the old file lies in the new one.
    pub(super) fn shift(&self, offset: usize) -> usize {
        let earlier = self.splices.iter().take_while(|(span, _)| span.start < offset);
        earlier.fold(offset, |moved, (span, bytes)| {
            moved + bytes.len() - (span.end.min(offset) - span.start)
        })
    }
}

fn is_some_word(byte: Option<&u8>) -> bool {
    byte.copied().is_some_and(is_word)
}

/// Replacements that touch become one.
impl FromIterator<Self> for Edit {
    fn from_iter<I: IntoIterator<Item = Self>>(edits: I) -> Self {
        let mut all: Vec<_> = edits.into_iter().flat_map(|edit| edit.splices).collect();
        all.retain(|(span, bytes)| !span.is_empty() || !bytes.is_empty());
        all.sort_by_key(|(span, _)| span.start);
        let mut splices: Vec<(Span, Vec<u8>)> = Vec::new();
        for (span, bytes) in all {
            match splices.last_mut() {
                Some((last, text)) if span.start <= last.end => {
                    last.end = last.end.max(span.end);
                    text.extend(bytes);
                }
                _ => splices.push((span, bytes)),
            }
        }
        Self { splices }
    }
}
