//! Changing every occurrence of a name together.

use crate::file::FileReduction;
use crate::file::text::{Phrase, Site, Text, scan};

/// How many other words are tried in the place of one.
const MAX_SYNONYMS: usize = 4;
/// The most tokens or groups that a definition has on each side of its name.
const MAX_DEFINITION: usize = 32;

/// Gives each name the first spelling that is free.
pub(in crate::file) fn shorten(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let all = site.leads().filter(|_| site.text.is_name(site.index));
        let free = (0..).map(spelling).find(|name| !site.occurrences.contains_key(&name[..]));
        Vec::from_iter(all.zip(free).map(|(all, free)| site.text.replace(all, &free)))
    });
}

/// `a` to `z`, then `aa` and so on.
fn spelling(rank: usize) -> Vec<u8> {
    let mut name = (rank / 26).checked_sub(1).map_or_else(Vec::new, spelling);
    name.push(b'a' + (rank % 26) as u8);
    name
}

/// Puts a number or another word in the place of a name, which may leave a definition unused.
pub(in crate::file) fn substitute(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let Site { text, index, .. } = *site;
        if !text.is_name(index) {
            return Vec::new();
        }
        // A word that occurs once is no reference, so there is little to gain from changing it.
        let is_shared = site.occurrences[text.token(index)].len() > 1;
        let words = synonyms(site).into_iter().filter(|_| is_shared);
        let words: Vec<&[u8]> = [&b"0"[..]].into_iter().chain(words).collect();
        let places = site.leads().into_iter().chain([std::slice::from_ref(&site.index)]);
        places.flat_map(|place| words.iter().map(|word| text.replace(place, word))).collect()
    });
}

/// The simplest other words of the file.
fn synonyms<'a>(site: &Site<'a>) -> Vec<&'a [u8]> {
    let others = site.occurrences.iter().filter(|(_, all)| site.text.is_name(all[0]));
    let mut words: Vec<&[u8]> = others.map(|(word, _)| *word).collect();
    words.retain(|word| *word != site.text.token(site.index));
    words.sort_by_key(|word| (word.len(), *word));
    words.truncate(MAX_SYNONYMS);
    words
}

/// Deletes the statement that first has a name, and replaces its later uses: by what it was defined
/// as, or by another name.
pub(in crate::file) fn inline(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let Site { text, index, .. } = *site;
        let Some(all) = site.leads().filter(|_| text.is_name(index)) else { return Vec::new() };
        let statement = statement_around(text, index);
        let uses = &all[all.partition_point(|&it| it < statement.end)..];
        if uses.is_empty() {
            return Vec::new();
        }
        let end = statement.end - usize::from(text.token_before(statement.end) == b";");
        let value = (index..end).find(|&it| text.token(it) == b"=").unwrap_or(index) + 1..end;
        // As in `typedef long name;`.
        let target = statement.start + 1..index;
        let phrases = [value, target].into_iter().filter(|phrase| !phrase.is_empty());
        let meanings = phrases.map(|phrase| &text.file[text.span(phrase)]).chain(synonyms(site));
        meanings.map(|it| text.delete(statement.clone()).and(text.replace(uses, it))).collect()
    });
}

fn statement_around(text: &Text<'_>, index: usize) -> Phrase {
    let is_start = |&index: &usize| {
        text.starts_line(index) || matches!(text.token_before(index), b";" | b"{" | b"}")
    };
    let is_end = |index: &usize| is_start(index) || matches!(text.token(*index), b"}" | b"");
    let start = (0..=index).rev().take(MAX_DEFINITION).find(is_start);
    let end = text.atoms(index..text.len()).take(MAX_DEFINITION).map(|atom| atom.end).find(is_end);
    start.unwrap_or(index)..end.unwrap_or(index + 1)
}
