//! Bytes from which the `arbitrary` crate parses large values.
//!
//! That crate reads a byte before each element of a collection, and stops at an even one. It also
//! cuts a string at the first byte that is not UTF-8. Uniform bytes so give next to nothing.

use super::numbers::Numbers;
use super::random::Random;

/// How far apart the bytes are that get to be odd. With 1, any collection grows, but its numbers
/// are mostly odd too. The others suit a list of integers of each width, and leave those alone.
const STRIDES: [usize; 12] = [1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 5, 9];

pub(super) fn bytes(random: &mut Random, numbers: &mut Numbers, length: usize) -> Vec<u8> {
    let stride = random.one_of(&STRIDES);
    let mean_length = 4 << random.below(6);
    let is_text = random.below(8) < 5;
    let byte = |index| {
        let mut byte = numbers.integer(random, 0, 0, 255) as u8;
        if index % stride == 0 {
            byte = byte & !1 | u8::from(random.below(mean_length) > 0);
        }
        if is_text && random.below(mean_length) > 0 { byte & 0x7f } else { byte }
    };
    (0..length).map(byte).collect()
}
