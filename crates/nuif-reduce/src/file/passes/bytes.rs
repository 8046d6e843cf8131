//! Deleting and lowering single bytes and short runs of them.

use super::is_binary;
use crate::file::FileReduction;
use crate::file::edit::{Edit, Span};
use crate::file::word::is_word;

const MAX_WINDOW: usize = 8;
/// Guessing at lengths costs several tests a byte, so a larger file is left to cheaper passes.
const MAX_GUESSED_BYTES: usize = 16 << 10;

pub(in crate::file) fn delete(reduction: &mut FileReduction<'_>) {
    spread(reduction, |_, span| Some(Edit::delete(span)));
}

/// Turns bytes into the plainest of their sort. A text stays readable.
pub(in crate::file) fn make_plain(reduction: &mut FileReduction<'_>) {
    let is_binary = is_binary(&reduction.best());
    let plainest = if is_binary { |_| 0 } else { plainest };
    spread(reduction, |file, span| {
        let plain: Vec<u8> = file[span.clone()].iter().copied().map(plainest).collect();
        // A word is worn down from its ends, so that a keyword costs few tests.
        let is_letter = |it: Option<&u8>| it.is_some_and(|&it| is_word(it) && plainest(it) != it);
        let is_buried = is_letter(file[..span.start].last()) && is_letter(file.get(span.end));
        (is_binary || !is_buried).then(|| Edit::replace(span, plain))
    });
}

fn plainest(byte: u8) -> u8 {
    match byte {
        b'a'.. => b'a',
        b'A'.. => b'A',
        b'0'.. => b'0',
        _ => byte,
    }
}

/// Tries an edit on each byte from the last, and after a success on ever more bytes before it.
fn spread(reduction: &mut FileReduction<'_>, edit: impl Fn(&[u8], Span) -> Option<Edit>) {
    let (mut end, mut len) = (reduction.best().len(), 1);
    loop {
        let file = reduction.best();
        let wider = Some(end.saturating_sub(len)..end).filter(|span| span.len() > 1);
        let spans = wider.into_iter().chain((0..end).rev().map(|at| at..at + 1));
        let build = |span: &Span| Some(edit(&file, span.clone())?.apply(&file));
        let Some(span) = reduction.first(spans, build) else { return };
        (end, len) = (span.start, span.len() * 2);
    }
}

/// Tries the edits that are proposed for each offset in turn, and stays with one while they succeed.
fn scan(reduction: &mut FileReduction<'_>, propose: impl Fn(&[u8], usize) -> Vec<Edit>) {
    let mut from = 0;
    loop {
        let file = reduction.best();
        let edits = (from..file.len())
            .flat_map(|at| propose(&file, at).into_iter().map(move |edit| (at, edit)));
        match reduction.first(edits, |(_, edit)| Some(edit.apply(&file))) {
            Some((at, _)) => from = at,
            None => return,
        }
    }
}

/// Deletes a few neighbours together. In a text they begin with two plain bytes: the rest has
/// shown that it must be spelt as it is.
pub(in crate::file) fn delete_windows(reduction: &mut FileReduction<'_>) {
    let is_binary = is_binary(&reduction.best());
    scan(reduction, |file, at| {
        let is_plain = file[at..].iter().take(2).all(|byte| b"aA0 ".contains(byte));
        let ends = (at + 2..=file.len().min(at + MAX_WINDOW)).filter(|_| is_binary || is_plain);
        ends.map(|end| Edit::delete(at..end)).collect()
    });
}

/// Takes a byte for the length of what follows, and lowers it while cutting that short.
pub(in crate::file) fn shorten_fields(reduction: &mut FileReduction<'_>) {
    if reduction.best().len() > MAX_GUESSED_BYTES || !is_binary(&reduction.best()) {
        return;
    }
    scan(reduction, |file, at| {
        let len = file[at];
        // In a little-endian length, zeros follow.
        let is_padded = |width: &usize| file[at + 1..].iter().take(width - 1).all(|&it| it == 0);
        let starts = [1, 2, 4].into_iter().filter(is_padded).map(|width| at + width);
        let fields = starts.map(|start| start..start + usize::from(len));
        let mut edits = Vec::new();
        for field in fields.filter(|field| !field.is_empty() && field.end <= file.len()) {
            edits.push(Edit::delete(at..field.end));
            for cut in [len.div_ceil(2), 1] {
                let ends = [field.end - usize::from(cut), field.start];
                let cuts = ends.map(|start| Edit::delete(start..start + usize::from(cut)));
                edits.extend(cuts.map(|edit| edit.and(Edit::replace(at..at + 1, [len - cut]))));
            }
        }
        edits
    });
}

/// Finds the lowest value of each byte that is not text.
pub(in crate::file) fn lower(reduction: &mut FileReduction<'_>) {
    let is_binary = is_binary(&reduction.best());
    let mut from = 0;
    loop {
        let file = reduction.best();
        let with = |at: usize, byte: u8| Edit::replace(at..at + 1, [byte]).apply(&file);
        let offsets = (from..file.len()).filter(|&at| is_binary || !file[at].is_ascii());
        let nudge = |&at: &usize| Some(with(at, file[at].checked_sub(1)?));
        let Some(at) = reduction.first(offsets, nudge) else { return };
        reduction.lower((file[at] - 1).into(), |byte| Some(with(at, byte.try_into().ok()?)));
        from = at + 1;
    }
}
