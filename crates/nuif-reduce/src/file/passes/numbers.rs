//! Lowering the numbers that a text spells out.

use std::slice;

use crate::file::FileReduction;
use crate::file::text::Text;

/// Lowers all occurrences of each number together, and then each alone.
pub(in crate::file) fn lower(reduction: &mut FileReduction<'_>) {
    let mut from = 0;
    loop {
        let file = reduction.best();
        let Some(text) = Text::read(&file) else { return };
        let occurrences = text.occurrences();
        let indices: Vec<usize> = (from..text.len()).filter(|&it| text.is_number(it)).collect();
        let places = indices.iter().flat_map(|index| {
            let all = Some(&occurrences[text.token(*index)][..]).filter(|all| all[0] == *index);
            all.into_iter().chain([slice::from_ref(index)])
        });
        // A number that none of these can move costs no search.
        let probes = places.flat_map(|place| {
            let value = value(text.token(place[0])).unwrap_or(0);
            [0, 1, value.saturating_sub(1), value].map(|probe| (place, probe))
        });
        let with = |place, value: u128| {
            Some(text.replace(place, value.to_string().as_bytes()).apply(&file))
        };
        let Some((place, value)) = reduction.first(probes, |&(place, probe)| with(place, probe))
        else {
            return;
        };
        reduction.lower(value, |value| with(place, value));
        from = place[0] + 1;
    }
}

/// It ignores a suffix, as in `10UL` or `5u8`.
fn value(token: &[u8]) -> Option<u128> {
    let (radix, digits) = match token {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        _ => (10, token),
    };
    let digits = digits.iter().filter(|&&byte| byte != b'_');
    let mut digits = digits.map_while(|&byte| char::from(byte).to_digit(radix));
    digits.try_fold(0u128, |sum, digit| sum.checked_mul(radix.into())?.checked_add(digit.into()))
}
