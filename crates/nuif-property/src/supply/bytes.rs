//! Choices parsed from a fuzzer's bytes. Corpora depend on these rules, so they are a stored format.

use super::Offer;
use crate::tape::{Kind, position_of};

/// Takes the place of the sampler. When the bytes run out, every choice is the simplest.
#[derive(Debug)]
pub(super) struct Bytes(std::vec::IntoIter<u8>);

impl Bytes {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self(bytes.into_iter())
    }

    pub(super) fn take(&mut self, kind: Kind, min: i128, max: i128) -> Offer {
        let value = match kind {
            Kind::Group | Kind::Element | Kind::Stored | Kind::Reference => return Offer::Random,
            Kind::Sequence if min == max => Some(min),
            Kind::Sequence => self.length().map(|length| wrap(length, min, max)),
            Kind::Char => self.character().map(|position| within([position.into()], min, max)),
            _ => self.number(kind, min, max),
        };
        value.map_or(Offer::Missing, Offer::Value)
    }

    /// Where the search of a pool with `len` entries starts.
    pub(super) fn index(&mut self, len: usize) -> usize {
        self.number(Kind::Integer, 0, len as i128 - 1).unwrap_or(0) as usize
    }

    /// Little-endian, with zeros for bytes past the end.
    fn bits(&mut self, width: u32) -> Option<u128> {
        let bytes = self.0.by_ref().take(width as usize).enumerate();
        bytes.map(|(place, byte)| u128::from(byte) << (8 * place)).reduce(|low, high| low | high)
    }

    /// Never more than the bytes that are left, or a short input could make a long and dull case.
    fn length(&mut self) -> Option<u128> {
        let length = match self.bits(1)? {
            255 => 255 + self.bits(2).unwrap_or(0),
            short => short,
        };
        Some(length.min(self.0.len() as u128))
    }

    /// ASCII stands for itself, so that a fuzzer can copy in the text that it saw compared.
    fn character(&mut self) -> Option<u32> {
        let code = match self.bits(1)? as u32 {
            ascii @ ..0x80 => ascii,
            lead => (lead % 17) << 16 | self.bits(2).unwrap_or(0) as u32,
        };
        Some(position_of(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)))
    }

    /// The bytes of a number in range stand for that number, for the same reason.
    fn number(&mut self, kind: Kind, min: i128, max: i128) -> Option<i128> {
        let width = max.abs_diff(min).checked_ilog2().map_or(0, |bit| bit / 8 + 1);
        if width == 0 {
            return Some(min);
        }
        let bits = self.bits(width)?;
        let unused = 128 - 8 * width;
        let signed = (bits << unused) as i128 >> unused;
        Some(match (kind, kind.precision()) {
            (_, Some(precision)) => within([precision.key_of_bits(bits as u64)], min, max),
            (Kind::Unsigned, _) => within([bits as i128 ^ i128::MIN], min, max),
            _ => within([bits as i128, signed], min, max),
        })
    }
}

/// The first reading that lies in the range, or else the first one wrapped into it.
fn within<const N: usize>(readings: [i128; N], min: i128, max: i128) -> i128 {
    let fitting = readings.into_iter().find(|value| (min..=max).contains(value));
    fitting.unwrap_or_else(|| wrap(readings[0] as u128, min, max))
}

fn wrap(offset: u128, min: i128, max: i128) -> i128 {
    min.wrapping_add_unsigned(max.abs_diff(min).checked_add(1).map_or(offset, |span| offset % span))
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::supply::Script;

    fn parsed<G: Generator>(bytes: &[u8], generator: G) -> G::Value {
        Source::parse(Script::parsing(bytes.to_vec()), |src| generator.generate(src)).0
    }

    fn pick(src: &mut Source) -> Option<char> {
        let mut pool = Pool::new();
        "abcd".chars().for_each(|letter| pool.add(src, letter));
        pool.pick_where(src, |letter| *letter != 'c').copied()
    }

    #[test]
    fn bytes_of_version_1_give_these_values() {
        assert_eq!(
            parsed(b"\x07\xfe\xff\xef\xbe\xad\xde", any::<(u8, i16, u32)>()),
            (7, -2, 0xdead_beef)
        );
        assert_eq!(parsed(b"\x0f\x21", arrays::<2, _>(ints(10..20u64))), [15, 13]);
        assert_eq!(
            parsed(b"\x01\x00\x00\x80\xbf\x05", any::<(bool, f32, u128)>()),
            (true, -1.0, 5)
        );
        assert_eq!(parsed(b"\x02A\x89\x00\xf6", strings()), "A\u{1f600}");
        assert_eq!(parsed(b"\x01\x09\x08", bytes().len(2..)), [9, 8, 0]);
        assert_eq!(parsed(&[&[255, 1, 1], &[7; 600][..]].concat(), bytes()), [7; 512]);
        assert_eq!(parsed(b"\x63\x07", bytes()), [7]);
        assert_eq!(parsed(b"\x01\x02", arrays::<2, _>(from_fn(pick))), [Some('b'), Some('d')]);
        assert_eq!(parsed(b"", any::<(i64, Option<u8>, String)>()), (0, None, String::new()));
    }

    #[test]
    fn any_bytes_give_values_within_their_bounds() {
        let bounded = (ints(-5..=1i128 << 70), floats(-1.0..0.5f64), regex("[x-z]{2,4}"));
        Runner::new().seed(1).check_with(bytes(), |bytes| {
            let (integer, float, text) = parsed(&bytes, &bounded);
            assert!((-5..=1 << 70).contains(&integer) && (-1.0..0.5).contains(&float));
            assert!((2..=4).contains(&text.len()) && text.bytes().all(|byte| byte >= b'x'));
        });
    }
}
