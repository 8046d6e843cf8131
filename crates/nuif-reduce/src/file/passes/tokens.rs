//! Deleting tokens that only can go together.

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Phrase, Site, scan};

/// The most tokens or groups in a row that are deleted at once.
const MAX_WINDOW: usize = 4;
/// How far apart two tokens or groups may be to count as a pair.
const REACH: usize = 8;
/// Operators that may undo one another.
const SIGNS: &[u8] = b"!&*+-~";

/// Deletes short windows, unwraps groups and merges neighbouring ones.
pub(in crate::file) fn delete(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| [windows(site), unwrap(site), merge(site), result(site)].concat());
}

fn windows(&Site { text, index, .. }: &Site<'_>) -> Vec<Edit> {
    let is_closer = |index| matches!(text.token(index), b")" | b"]" | b"}");
    let atoms = text.atoms(index..text.len()).take(MAX_WINDOW);
    let atoms = atoms.take_while(|atom| !is_closer(atom.start));
    atoms.map(|atom| text.delete(index..atom.end)).collect()
}

fn unwrap(&Site { text, index, .. }: &Site<'_>) -> Vec<Edit> {
    let Some(group) = text.group(index) else { return Vec::new() };
    let closer = text.delete(group.inner.end..group.outer.end);
    vec![closer.and(text.delete(index..group.inner.start))]
}

/// Makes one of two literals, lists, blocks or elements.
fn merge(&Site { text, index, .. }: &Site<'_>) -> Vec<Edit> {
    let Some(group) = text.group(index) else { return Vec::new() };
    let mut later = text.atoms(group.outer.end..text.len()).take(REACH);
    let next = later.find(|atom| text.token(atom.start) == text.token(index));
    let Some(next) = next.and_then(|atom| text.group(atom.start)) else { return Vec::new() };
    let seam = text.span(group.inner.end..next.inner.start);
    vec![Edit::delete(seam.clone()), Edit::replace(seam, ",")]
}

/// Deletes `-> Type` together with the value at the end of the block that follows.
fn result(&Site { text, index, .. }: &Site<'_>) -> Vec<Edit> {
    let has_arrow = (text.token(index), text.token(index + 1)) == (b"-", b">");
    let mut header = text.atoms(index..text.len()).take(if has_arrow { REACH } else { 0 });
    let block = header.find(|atom| text.token(atom.start) == b"{");
    let Some(block) = block.and_then(|atom| text.group(atom.start)) else { return Vec::new() };
    let ends = text.atoms(block.inner.clone()).map(|atom| atom.end);
    let value = ends.filter(|&end| matches!(text.token_before(end), b";" | b"}")).last();
    let value = value.unwrap_or(block.inner.start)..block.inner.end;
    vec![text.delete(index..block.outer.start).and(text.delete(value))]
}

/// Deletes or shortens a token wherever it occurs, and deletes pairs of signs, such as `*` and `&`.
pub(in crate::file) fn delete_repeats(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| [everywhere(site), sign_pairs(site)].concat());
}

fn everywhere(site: &Site<'_>) -> Vec<Edit> {
    let Some(all @ [_, _, ..]) = site.leads() else { return Vec::new() };
    let (text, token) = (site.text, site.text.token(site.index));
    let around =
        |phrase: &dyn Fn(usize) -> Phrase| all.iter().map(|&it| text.delete(phrase(it))).collect();
    let group_end = |index| text.group(index).map_or(index, |group| group.outer.end);
    let neighbours = [
        around(&|index| index..index + 2),
        around(&|index| index.saturating_sub(1)..index + 1),
        // An array becomes a scalar, or a function a constant.
        around(&|index| index + 1..group_end(index + 1)),
    ];
    let (half, last) = (token.len() / 2, token.len() - 1);
    let parts = [&[], &token[..half], &token[half..], &token[..last], &token[1..]];
    neighbours.into_iter().chain(parts.map(|it| text.replace(all, it))).collect()
}

fn sign_pairs(&Site { text, index, .. }: &Site<'_>) -> Vec<Edit> {
    let is_sign = |index: &usize| matches!(text.token(*index), [sign] if SIGNS.contains(sign));
    if !is_sign(&index) {
        return Vec::new();
    }
    let others = (index + 1..text.len()).filter(is_sign).take(REACH / 2);
    others.map(|other| text.replace(&[index, other], b"")).collect()
}
