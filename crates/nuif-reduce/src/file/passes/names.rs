//! Changing every occurrence of a name together.

use crate::file::FileReduction;
use crate::file::text::{Site, scan};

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

/// Puts `0` in the place of a name, which may leave a definition unused.
pub(in crate::file) fn zero(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let Site { text, index, .. } = *site;
        let places = site.leads().into_iter().chain([std::slice::from_ref(&site.index)]);
        places.filter(|_| text.is_name(index)).map(|place| text.replace(place, b"0")).collect()
    });
}
