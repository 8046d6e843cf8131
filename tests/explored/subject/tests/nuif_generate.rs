//! The manifest leaves this crate uninstrumented, which gives a property without coverage.

use nuif_property::prelude::*;

/// It fails on the same case as `guards_a_constant`, but only a corpus can lead it there.
#[nuif_property]
fn blind(codes: Vec<u64>) {
    assert!(codes != [1_234_567_890_123_456]);
}

#[nuif_property]
#[ignore]
fn namesake(number: u8) {
    assert!(number.count_zeros() <= 8);
}
