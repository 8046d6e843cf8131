//! Changing every occurrence of a name together.

use crate::file::FileReduction;
use crate::file::text::{Site, scan};

/// How many other words are tried in the place of one.
const MAX_SYNONYMS: usize = 4;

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
pub(super) fn synonyms<'a>(site: &Site<'a>) -> Vec<&'a [u8]> {
    let others = site.occurrences.iter().filter(|(_, all)| site.text.is_name(all[0]));
    let mut words: Vec<&[u8]> = others.map(|(word, _)| *word).collect();
    words.retain(|word| *word != site.text.token(site.index));
    words.sort_by_key(|word| (word.len(), *word));
    words.truncate(MAX_SYNONYMS);
    words
}
