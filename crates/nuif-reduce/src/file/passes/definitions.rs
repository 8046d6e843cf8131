//! Deleting what looks like the definition of a name, while replacing its later uses.

use super::names::synonyms;
use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Phrase, Site, Text, scan};

/// The most tokens or groups that a definition has on each side of its name.
const REACH: usize = 32;

/// A name is taken to be defined where it first occurs, and wherever it is assigned to.
pub(in crate::file) fn inline(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let Site { text, index, .. } = *site;
        let is_first = site.leads().is_some();
        if !text.is_name(index) || !is_first && text.token(index + 1) != b"=" {
            return Vec::new();
        }
        let statement = statement_around(text, index);
        let all = &site.occurrences[text.token(index)];
        let uses = &all[all.partition_point(|&it| it < statement.end)..];
        if uses.is_empty() {
            return Vec::new();
        }
        let aliases = if is_first { synonyms(site) } else { Vec::new() };
        let meanings = values(text, statement.clone(), index).chain(aliases);
        let edits = calls(text, statement.clone(), uses).into_iter();
        let edits = edits.chain(meanings.map(|meaning| text.replace(uses, meaning)));
        edits.map(|edit| edit.and(text.delete(statement.clone()))).collect()
    });
}

fn statement_around(text: &Text<'_>, index: usize) -> Phrase {
    let is_start = |&index: &usize| {
        text.starts_line(index) || matches!(text.token_before(index), b";" | b"{" | b"}")
    };
    let is_end = |index: &usize| is_start(index) || matches!(text.token(*index), b"}" | b"");
    let start = (0..=index).rev().take(REACH).find(is_start);
    let end = text.atoms(index..text.len()).take(REACH).map(|atom| atom.end).find(is_end);
    start.unwrap_or(index)..end.unwrap_or(index + 1)
}

/// What follows the name, as in `name = 1;`, and what precedes it, as in `typedef long name;`.
fn values<'a>(text: &Text<'a>, statement: Phrase, name: usize) -> impl Iterator<Item = &'a [u8]> {
    let Phrase { start, end } = without_semicolon(text, statement);
    let sign = (name..end).find(|&index| text.token(index) == b"=").unwrap_or(name);
    let phrases = [sign + 1..end, start + 1..name].into_iter().filter(|it| !it.is_empty());
    phrases.map(|phrase| &text.file[text.span(phrase)])
}

/// Replaces each call by the body, if the statement ends in one.
fn calls(text: &Text<'_>, statement: Phrase, uses: &[usize]) -> Option<Edit> {
    let block = text.atoms(statement).last().filter(|atom| text.token(atom.start) == b"{")?;
    let Phrase { start, end } = without_semicolon(text, text.group(block.start)?.inner.clone());
    let body = &text.file[text.span(start + usize::from(text.token(start) == b"return")..end)];
    let calls = uses.iter().filter_map(|&name| Some(name..text.group(name + 1)?.outer.end));
    Some(calls.map(|call| Edit::replace(text.span(call), body)).collect())
}

fn without_semicolon(text: &Text<'_>, phrase: Phrase) -> Phrase {
    phrase.start..phrase.end - usize::from(text.token_before(phrase.end) == b";")
}
