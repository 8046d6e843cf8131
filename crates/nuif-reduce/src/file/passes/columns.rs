//! Deleting the same item from several lists: a column of a table, or a parameter and its arguments.

use std::collections::BTreeMap;

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{List, Phrase, Text, scan};

/// Takes lines for rows, and the brackets after one name for its parameters and arguments.
pub(in crate::file) fn delete(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let text = site.text;
        let Some(all) = site.leads() else { return Vec::new() };
        let lists: Vec<List> = match text.token(site.index) {
            separator @ (b"," | b";" | b"|") => {
                lines(text).into_iter().map(|line| List::read(text, line, separator)).collect()
            }
            _ => all.iter().filter_map(|index| List::in_group(text, index + 1)).collect(),
        };
        columns(text, &lists)
    });
}

/// Takes lists for parallel because they are equally long: all such lists, and then each with the next.
pub(in crate::file) fn delete_parallel(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let text = site.text;
        if text.token(site.index) != b"," || site.leads().is_none() {
            return Vec::new();
        }
        let mut by_length: BTreeMap<usize, Vec<List>> = BTreeMap::new();
        let lists = (0..text.len())
            .filter_map(|at| List::in_group(text, at).or_else(|| bare_list(text, at)));
        for list in lists.filter(|list| list.items.len() > 1) {
            by_length.entry(list.items.len()).or_default().push(list);
        }
        let all = by_length.values().map(Vec::as_slice);
        let pairs = by_length.values().flat_map(|lists| lists.windows(2));
        all.chain(pairs).flat_map(|lists| columns(text, lists)).collect()
    });
}

/// Words with commas between them and no brackets around them, as on each side of `a, b = 1, 2`.
fn bare_list(text: &Text<'_>, start: usize) -> Option<List> {
    if !text.is_word(start) || matches!(text.token_before(start), b"," | b"(" | b"[" | b"{" | b"<")
    {
        return None;
    }
    let mut end = start + 1;
    while text.token(end) == b"," && text.is_word(end + 1) {
        end += 2;
    }
    let is_bare = !matches!(text.token(end), b"," | b")" | b"]" | b">");
    is_bare.then(|| List::read(text, start..end, b","))
}

fn lines(text: &Text<'_>) -> Vec<Phrase> {
    let starts = (0..text.len()).filter(|&index| text.starts_line(index));
    starts.clone().zip(starts.skip(1).chain([text.len()])).map(|(start, end)| start..end).collect()
}

/// An edit for each column that at least two of the lists have.
fn columns(text: &Text<'_>, lists: &[List]) -> Vec<Edit> {
    let column = |position| Vec::from_iter(lists.iter().filter_map(|it| it.delete(text, position)));
    (0..).map(column).take_while(|column| column.len() > 1).map(Edit::from_iter).collect()
}
