//! Deleting by halves, with no index of the file, so that any size will do.

use super::is_binary;
use crate::file::FileReduction;
use crate::file::agenda::{Agenda, Draft, Step};
use crate::file::edit::{Edit, Span};

/// Up to this size it costs little to find the structure of a text first.
const SMALL_TEXT: usize = 1 << 20;
/// So many failures in a row suggest a structure that blind cuts break.
const PATIENCE: usize = 32;
/// Within a line, smaller chunks are left to the passes over bytes.
const MIN_BYTES: usize = 16;

/// Makes a start on a large or binary file, for as long as that goes well.
pub(in crate::file) fn skim(reduction: &mut FileReduction<'_>) {
    let file = reduction.best();
    if file.len() > SMALL_TEXT || is_binary(&file) {
        halve(reduction, PATIENCE);
    }
}

pub(in crate::file) fn delete(reduction: &mut FileReduction<'_>) {
    halve(reduction, usize::MAX);
}

fn halve(reduction: &mut FileReduction<'_>, patience: usize) {
    let file = reduction.best();
    let whole = Chunk { file: &file, span: 0..file.len(), twin: None };
    Agenda::new(vec![whole]).pursue(reduction, patience, |_| true);
}

#[derive(Clone)]
struct Chunk<'a> {
    file: &'a [u8],
    span: Span,
    /// If this chunk can go, its other half is why they could not go together.
    twin: Option<Span>,
}

impl Chunk<'_> {
    /// The later half of a span that cannot go.
    fn half_of(&self, span: &Span) -> Option<Self> {
        let bytes = &self.file[span.clone()];
        let between_lines = if is_binary(self.file) { None } else { middle_line(bytes) };
        // Records of binary formats tend to line up with powers of two.
        let between_bytes = (bytes.len() > MIN_BYTES).then(|| bytes.len().next_power_of_two() / 2);
        let middle = span.start + between_lines.or(between_bytes)?;
        Some(Self { span: middle..span.end, twin: Some(span.start..middle), ..*self })
    }
}

/// The start of a line near the middle, other than the first.
fn middle_line(bytes: &[u8]) -> Option<usize> {
    let (_, bytes) = bytes.split_last()?;
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let is_newline = |&byte: &u8| byte == b'\n';
    let later = back.iter().position(is_newline).map(|at| front.len() + at);
    Some(later.or_else(|| front.iter().rposition(is_newline))? + 1)
}

impl Step for Chunk<'_> {
    fn span(&self) -> Span {
        self.span.clone()
    }

    fn edit(&self, draft: &Draft<'_>) -> Option<Edit> {
        Some(Edit::delete(draft.locate(self.span())))
    }

    fn if_accepted(&self) -> Vec<Self> {
        self.twin.iter().filter_map(|twin| self.half_of(twin)).collect()
    }

    fn if_rejected(&self) -> Vec<Self> {
        let twin = self.twin.clone().map(|span| Self { span, twin: None, ..*self });
        twin.into_iter().chain(self.half_of(&self.span)).collect()
    }
}
