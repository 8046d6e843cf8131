//! Numbers, strings and bytes.

use std::sync::LazyLock;

use nuif_document::{Payload, PayloadEncoding, SCHEMA_VERSION};
use nuif_property::generators::{Chars, Strings};
use nuif_property::prelude::*;

/// One of a format's words. The first is the default.
pub(super) fn word<T: Copy>(src: &mut Source, words: &[T]) -> T {
    words[src.branch(words.len())]
}

pub(super) fn maybe<T>(src: &mut Source, draw: impl FnOnce(&mut Source) -> T) -> Option<T> {
    src.variant(&[1, 3], |src, index| (index == 1).then(|| draw(src)))
}

/// Makes up to `most` changes to a record, each of one of the weighted kinds.
pub(super) fn changes(
    src: &mut Source,
    most: usize,
    weights: &[u32],
    mut change: impl FnMut(&mut Source, usize),
) {
    src.repeat(0..=most, |src| src.variant(weights, &mut change));
}

/// Any finite number, though mostly one that a designer would write.
pub(super) fn real(src: &mut Source) -> f64 {
    src.variant(&[5, 2, 1], |src, index| match index {
        0 => ints(-64..=1024).generate(src).into(),
        1 => floats(-1e4..=1e4).generate(src),
        _ => floats(f64::MIN..=f64::MAX).generate(src),
    })
}

/// A number above zero. The simplest is 1.
pub(super) fn positive(src: &mut Source) -> f64 {
    src.variant(&[5, 2, 1], |src, index| match index {
        0 => ints(1..=256).generate(src).into(),
        1 => floats(0.01..=256.0).generate(src),
        _ => floats(0f64.next_up()..=f64::MAX).generate(src),
    })
}

pub(super) fn unit(src: &mut Source) -> f32 {
    floats(0.0..=1.0).generate(src)
}

/// A viewport's side, or a bound on one.
pub(crate) fn extent(src: &mut Source) -> f64 {
    src.variant(&[7, 1], |src, index| match index {
        0 => ints(1..=4096).generate(src).into(),
        _ => floats(1.0..=4096.0).generate(src),
    })
}

pub(super) fn label(src: &mut Source) -> String {
    strings().len(0..=8).generate(src)
}

pub(super) fn prose(src: &mut Source) -> String {
    strings().len(0..=32).generate(src)
}

pub(crate) fn theme(src: &mut Source) -> String {
    src.variant(&[3, 3, 1], |src, index| match index {
        0 => "light".to_owned(),
        1 => "dark".to_owned(),
        _ => label(src),
    })
}

/// Mostly one of three, so that keys meet.
pub(super) fn identifier(src: &mut Source) -> String {
    static FIRST: LazyLock<Chars> = LazyLock::new(|| chars(['a'..='z', '0'..='9']));
    static REST: LazyLock<Strings> =
        LazyLock::new(|| strings().chars(['a'..='z', '0'..=':', '_'..='_', '-'..='.']).len(0..=11));
    src.variant(&[3, 2, 1, 2], |src, index| match ["a", "b", "c"].get(index) {
        Some(common) => (*common).to_owned(),
        None => format!("{}{}", FIRST.generate(src), REST.generate(src)),
    })
}

/// Any 128 bits. Each half meets its own edges.
pub(super) fn wide(src: &mut Source) -> u128 {
    u128::from(u64::generate(src)) << 64 | u128::from(u64::generate(src))
}

/// 64 hex digits.
pub(super) fn sha256(src: &mut Source) -> String {
    format!("{0:032x}{0:032x}", wide(src))
}

pub(super) fn bytes(src: &mut Source) -> Vec<u8> {
    vecs(any()).len(0..=16).generate(src)
}

pub(super) fn payload(src: &mut Source) -> Payload {
    src.group(|src| Payload::new(word(src, PayloadEncoding::ALL), bytes(src)))
}

/// A schema version other than the current one. Only what is opaque may be newer.
pub(super) fn other_version(src: &mut Source, is_opaque: bool) -> u32 {
    ints(0..=if is_opaque { u32::MAX } else { SCHEMA_VERSION - 1 }).generate(src)
}

/// An id that is free. The simplest numbers things in the order in which they are made.
pub(super) fn free_id(src: &mut Source, made: usize, is_taken: impl Fn(u128) -> bool) -> u128 {
    let mut id = src.variant(&[12, 2, 1], |src, index| match index {
        0 => made as u128 + 1,
        1 => ints(0..64u8).generate(src).into(),
        _ => wide(src),
    });
    while is_taken(id) {
        id = id.wrapping_add(1);
    }
    id
}
