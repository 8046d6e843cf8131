//! An array of integers in CBOR. A CBOR crate would add a fifth to every user's first build.

const POSITIVE: u8 = 0;
const NEGATIVE: u8 = 1;
const BYTES: u8 = 2;
const ARRAY: u8 = 4;
const TAG: u8 = 6;
const POSITIVE_BIGNUM: u64 = 2;
const NEGATIVE_BIGNUM: u64 = 3;
const BIGNUM_LEN: u64 = 16;
/// Smaller arguments lie in the first byte. This code and the next three announce 1 to 8 bytes.
const FOLLOWS: u8 = 24;

pub(super) fn write(numbers: &[i128]) -> Vec<u8> {
    let mut cbor = Vec::new();
    write_head(&mut cbor, ARRAY, numbers.len() as u64);
    for &number in numbers {
        let (major, tag, magnitude) = match number {
            0.. => (POSITIVE, POSITIVE_BIGNUM, number),
            _ => (NEGATIVE, NEGATIVE_BIGNUM, !number),
        };
        if let Ok(small) = u64::try_from(magnitude) {
            write_head(&mut cbor, major, small);
        } else {
            write_head(&mut cbor, TAG, tag);
            write_head(&mut cbor, BYTES, BIGNUM_LEN);
            cbor.extend(magnitude.to_be_bytes());
        }
    }
    cbor
}

fn write_head(cbor: &mut Vec<u8>, major: u8, argument: u64) {
    if argument < FOLLOWS.into() {
        return cbor.push(major << 5 | argument as u8);
    }
    let width = (argument.ilog2() / 8 + 1).next_power_of_two();
    cbor.push(major << 5 | (FOLLOWS + width.ilog2() as u8));
    cbor.extend(&argument.to_be_bytes()[8 - width as usize..]);
}

/// The items of the array, with `None` for one that is damaged.
pub(super) fn read(mut cbor: &[u8]) -> Option<impl ExactSizeIterator<Item = Option<i128>>> {
    let (ARRAY, len) = read_head(&mut cbor)? else { return None };
    Some((0..usize::try_from(len).ok()?).map(move |_| read_number(&mut cbor)))
}

fn read_number(cbor: &mut &[u8]) -> Option<i128> {
    match read_head(cbor)? {
        (POSITIVE, small) => Some(small.into()),
        (NEGATIVE, small) => Some(!i128::from(small)),
        (TAG, sign @ (POSITIVE_BIGNUM | NEGATIVE_BIGNUM)) => {
            let (BYTES, BIGNUM_LEN) = read_head(cbor)? else { return None };
            let magnitude = i128::try_from(read_digits(cbor, BIGNUM_LEN as usize)?).ok()?;
            Some(if sign == NEGATIVE_BIGNUM { !magnitude } else { magnitude })
        }
        _ => None,
    }
}

fn read_head(cbor: &mut &[u8]) -> Option<(u8, u64)> {
    let first = *cbor.split_off_first()?;
    let argument = match (first & 0x1f).checked_sub(FOLLOWS) {
        None => (first & 0x1f).into(),
        Some(exponent @ 0..=3) => read_digits(cbor, 1 << exponent)? as u64,
        Some(_) => return None,
    };
    Some((first >> 5, argument))
}

fn read_digits(cbor: &mut &[u8], count: usize) -> Option<u128> {
    let digits = cbor.split_off(..count)?;
    Some(digits.iter().fold(0, |number, digit| number << 8 | u128::from(*digit)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn numbers_come_back_here_and_in_ciborium() {
        let numbers = || (any::<i128>(), ints(0..128u32)).map(|(number, shift)| number >> shift);
        Runner::new().seed(1).check_with(vecs(numbers()).len(0..=300), |numbers| {
            let cbor = write(&numbers);
            assert_eq!(read(&cbor).unwrap().collect::<Option<Vec<_>>>().unwrap(), numbers);
            assert_eq!(ciborium::from_reader::<Vec<i128>, _>(&cbor[..]).unwrap(), numbers);
        });
    }

    #[test]
    fn a_head_is_as_short_as_it_can_be() {
        let lens = [23, 24, 255, 256, 65_535, 65_536, (1 << 32) - 1, 1 << 32, 1 << 64];
        assert_eq!(lens.map(|number| write(&[number]).len() - 1), [1, 2, 2, 3, 3, 5, 5, 9, 18]);
    }
}
