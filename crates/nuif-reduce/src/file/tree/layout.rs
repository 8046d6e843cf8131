//! Edits that leave commas and indentation in order.

use crate::file::edit::{Edit, Span};

/// Deletes a span, with the comma and the whitespace that would be left over.
pub(super) fn remove(file: &[u8], span: Span) -> Edit {
    let (before, after) =
        (file[..span.start].trim_ascii_end(), file[span.end..].trim_ascii_start());
    let span = match (before.last(), after.first()) {
        (Some(b',' | b'(' | b'[' | b'{' | b'<'), Some(b',')) => {
            span.start..file.len() - after.len() + 1
        }
        (Some(b','), Some(b')' | b']' | b'}' | b'>')) => before.len() - 1..span.end,
        _ => span,
    };
    let end = span.end + blanks(file[span.end..].iter());
    Edit::delete(match (indentation(file, span.start), file.get(end)) {
        (Some(width), Some(b'\n')) => span.start - width..end + 1,
        _ => span.start..end,
    })
}

/// Puts `inner` in the place of `outer`, and moves its lines out to that level.
pub(in crate::file) fn lift(file: &[u8], outer: Span, inner: Span) -> Edit {
    let surplus = match [&outer, &inner].map(|span| indentation(file, span.start)) {
        [Some(outer), Some(inner)] => inner.saturating_sub(outer),
        _ => 0,
    };
    let lines = inner.clone().filter(|&at| file[at] == b'\n').map(|newline| newline + 1);
    let margins = lines.map(|line| line..line + blanks(file[line..inner.end].iter().take(surplus)));
    margins.chain([outer.start..inner.start, inner.end..outer.end]).map(Edit::delete).collect()
}

/// The column of an offset that has only blanks before it on its line.
fn indentation(file: &[u8], offset: usize) -> Option<usize> {
    let width = blanks(file[..offset].iter().rev());
    matches!(file[..offset - width].last(), None | Some(b'\n')).then_some(width)
}

fn blanks<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take_while(|byte| b" \t\r".contains(byte)).count()
}
