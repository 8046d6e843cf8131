//! Deleting the same item from several lists: a column of a table, or a parameter and its arguments.

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Phrase, Text, scan};

pub(in crate::file) fn delete(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let text = site.text;
        let Some(all) = site.leads() else { return Vec::new() };
        match text.token(site.index) {
            separator @ (b"," | b";" | b"|") => columns(text, &lines(text), separator),
            _ => {
                let calls = all.iter().filter_map(|index| text.group(index + 1));
                columns(text, &Vec::from_iter(calls.map(|call| call.inner.clone())), b",")
            }
        }
    });
}

fn lines(text: &Text<'_>) -> Vec<Phrase> {
    let starts = (0..text.len()).filter(|&index| text.starts_line(index));
    starts.clone().zip(starts.skip(1).chain([text.len()])).map(|(start, end)| start..end).collect()
}

/// An edit for each column that at least two of the lists have.
fn columns(text: &Text<'_>, lists: &[Phrase], separator: &[u8]) -> Vec<Edit> {
    let mut columns: Vec<Vec<Edit>> = Vec::new();
    for list in lists {
        let items = items(text, list.clone(), separator);
        columns.resize(columns.len().max(items.len()), Vec::new());
        for (column, item) in columns.iter_mut().zip(items) {
            column.push(text.delete(item));
        }
    }
    columns.into_iter().filter(|column| column.len() > 1).map(Edit::from_iter).collect()
}

/// Each item with the separator after it, and the last with the one before it.
fn items(text: &Text<'_>, list: Phrase, separator: &[u8]) -> Vec<Phrase> {
    let mut items = Vec::new();
    let mut start = list.start;
    for atom in text.atoms(list.clone()).filter(|atom| text.token(atom.start) == separator) {
        items.push(start..atom.end);
        start = atom.end;
    }
    items.push(start - usize::from(!items.is_empty())..list.end);
    items
}
