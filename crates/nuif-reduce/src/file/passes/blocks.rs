//! Putting what a block holds in the place of the block.

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Block, Phrase, Site, Text, blocks, scan};
use crate::file::tree::lift;

/// The most tokens or groups after an opener that are taken for its heading, short of a whole line.
const MAX_HEADING: usize = 3;
/// The most tokens or groups that a clause has.
const REACH: usize = 32;

/// Deletes or unwraps blocks such as `do … done` and `\begin{a} … \end{a}`, the outermost first.
pub(in crate::file) fn unwrap(reduction: &mut FileReduction<'_>) {
    let mut from = 0;
    loop {
        let file = reduction.best();
        let Some(text) = &Text::read(&file) else { return };
        let blocks = blocks::find(text);
        let edits = blocks.iter().enumerate().skip(from).flat_map(|(rank, block)| {
            unwrappings(text, block).into_iter().map(move |edit| (rank, edit.spaced(text.file)))
        });
        match reduction.first(edits, |(_, edit)| Some(edit.apply(&file))) {
            Some((rank, _)) => from = rank,
            None => return,
        }
    }
}

fn unwrappings(text: &Text<'_>, Block { opener, dividers, closer }: &Block) -> Vec<Edit> {
    let starts = [opener].into_iter().chain(dividers).map(|it| it.end);
    let ends = dividers.iter().chain([closer]).map(|it| it.start);
    let mut bodies: Vec<Phrase> = starts.zip(ends).map(|(start, end)| start..end).collect();
    // Nothing says where the heading ends, so the first part is tried without more and more of it.
    let first = bodies[0].clone();
    let cuts = text.atoms(first.clone()).map(|atom| atom.end);
    let cuts =
        cuts.clone().take(MAX_HEADING).chain(cuts.filter(|&at| text.starts_line(at)).take(1));
    bodies.extend(cuts.map(|start| start..first.end));
    bodies.retain(|body| !body.is_empty());
    bodies.sort_by_key(Phrase::len);

    // The opener may be in the middle of its statement, as in `3.times do`.
    let mut wholes =
        vec![text.statement_around(opener.start).start..closer.end, opener.start..closer.end];
    wholes.dedup();
    let mut edits = Vec::from_iter(wholes.iter().map(|whole| text.delete(whole.clone())));
    for body in bodies {
        let body = text.span(text.without_semicolon(body));
        edits.extend(wholes.iter().map(|it| lift(text.file, text.span(it.clone()), body.clone())));
    }
    edits
}

/// Replaces a statement by one that it holds, and deletes clauses that are too long for a window of tokens.
pub(in crate::file) fn trim_statements(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| [inner_statement(site), clause(site)].into_iter().flatten().collect());
}

/// Brackets after a word may hold a statement, as in `WITH a AS (SELECT 1) SELECT * FROM a`.
fn inner_statement(&Site { text, index, .. }: &Site<'_>) -> Option<Edit> {
    let group = text.group(index + 1).filter(|_| text.is_name(index))?;
    if group.inner.len() < 2 || !text.is_name(group.inner.start) {
        return None;
    }
    // Such a statement may have many lines.
    let start = (0..index).rev().find(|&at| text.token(at) == b";").map_or(0, |at| at + 1);
    let mut rest = text.atoms(group.outer.end..text.len()).map(|atom| atom.start);
    let end = rest.find(|&at| matches!(text.token(at), b";" | b")" | b"}")).unwrap_or(text.len());
    Some(text.delete(start..group.inner.start).and(text.delete(group.inner.end..end)))
}

/// What runs from `=` or `:` to the end of a heading or a statement: an initializer, a base or a bound.
fn clause(&Site { text, index, .. }: &Site<'_>) -> Option<Edit> {
    if !matches!(text.token(index), b"=" | b":") || !text.is_name(index.checked_sub(1)?) {
        return None;
    }
    let mut atoms = text.atoms(index..text.len()).take(REACH).map(|atom| atom.end);
    let is_end = |&at: &usize| matches!(text.token(at), b";" | b"," | b"{" | b"}" | b")" | b">");
    Some(text.delete(index..atoms.find(is_end)?))
}
