//! The tree that any text has: blocks, lines, statements, list items, words and groups.

use super::{Node, Tree};
use crate::file::text::{Phrase, Text};

/// The kind of what a group or a heading encloses. That of a group is its first byte.
const BODY: u16 = 256;

struct Part {
    phrase: Phrase,
    kind: Option<u16>,
}

impl Part {
    fn plain(phrase: Phrase) -> Self {
        Self { phrase, kind: None }
    }

    fn body(phrase: Phrase) -> Self {
        Self { phrase, kind: Some(BODY) }
    }
}

/// A text without tokens has none.
pub(super) fn of(text: &Text<'_>) -> Option<Tree> {
    (text.len() > 0).then(|| Tree::grow(Part::plain(0..text.len()), |part| describe(text, part)))
}

fn describe(text: &Text<'_>, Part { phrase, kind }: Part) -> (Node, Vec<Part>) {
    let node = Node { span: text.span(phrase.clone()), children: 0..0, kind, fillers: &[] };
    let Some(group) = text.group(phrase.start).filter(|group| group.outer == phrase) else {
        return (node, divide(text, phrase));
    };
    let attributes = Part::plain(phrase.start + 1..group.inner.start - 1);
    let mut parts = vec![attributes, Part::body(group.inner.clone())];
    parts.retain(|part| !part.phrase.is_empty());
    (Node { kind: Some(text.file[node.span.start].into()), fillers: &["0"], ..node }, parts)
}

/// Cuts a phrase at its coarsest kind of boundary.
fn divide(text: &Text<'_>, phrase: Phrase) -> Vec<Part> {
    let starts: Vec<usize> = text.atoms(phrase.clone()).skip(1).map(|atom| atom.start).collect();
    let depth = |index: usize| text.indentation(index).map(|span| span.len());
    // A brace on a line of its own belongs to the heading above it.
    let lines = starts.iter().copied().filter(|&index| {
        text.starts_line(index) && (text.token_before(index), text.token(index)) != (b")", b"{")
    });
    let margin = lines.clone().filter_map(depth).min();
    if let Some(body) = lines.clone().next()
        && depth(phrase.start).is_some_and(|heading| Some(heading) < margin)
    {
        return vec![Part::plain(phrase.start..body), Part::body(body..phrase.end)];
    }

    let boundaries: [&dyn Fn(usize) -> bool; 4] = [
        &|index| matches!(text.token_before(index), b";" | b"}") && text.is_word(index),
        &|index| text.token_before(index) == b",",
        &|index| !text.gap(index).is_empty(),
        &|_| true,
    ];
    let blocks = lines.filter(|&index| depth(index) == margin).collect();
    let finer = boundaries.map(|is_boundary| starts.iter().copied().filter(|&it| is_boundary(it)));
    let mut ways = [blocks].into_iter().chain(finer.into_iter().map(Vec::from_iter));
    let Some(cuts) = ways.find(|cuts| !cuts.is_empty()) else { return Vec::new() };
    let edges = [&[phrase.start], &cuts[..], &[phrase.end]].concat();
    edges.windows(2).map(|edge| Part::plain(edge[0]..edge[1])).collect()
}
