//! Canonical CBOR, written straight from the model.
//!
//! Every hash runs through here, mostly in unoptimised builds. Going through serde would mean
//! sorting the keys of every record at run time; [`records`] lists them in order instead.

use std::collections::{BTreeMap, BTreeSet};

use half::f16;

use crate::{AssetId, DocumentId, EntityId, TokenId};

const UNSIGNED: u8 = 0x00;
const NEGATIVE: u8 = 0x20;
const BYTES: u8 = 0x40;
const TEXT: u8 = 0x60;
const ARRAY: u8 = 0x80;
const MAP: u8 = 0xa0;
const FALSE: u8 = 0xf4;
const TRUE: u8 = 0xf5;
const NULL: u8 = 0xf6;
const FLOAT16: u8 = 0xf9;
const FLOAT32: u8 = 0xfa;
const FLOAT64: u8 = 0xfb;

#[derive(Default)]
pub(crate) struct Writer {
    pub(super) bytes: Vec<u8>,
    pub(super) met_non_finite: bool,
}

impl Writer {
    fn head(&mut self, major: u8, number: u64) {
        let (code, width) = match number {
            0..24 => return self.bytes.push(major | number as u8),
            24..=0xff => (24, 1),
            0x100..=0xffff => (25, 2),
            0x1_0000..=0xffff_ffff => (26, 4),
            _ => (27, 8),
        };
        self.item(major | code, &number.to_be_bytes()[8 - width..]);
    }

    fn item(&mut self, head: u8, content: &[u8]) {
        self.bytes.push(head);
        self.bytes.extend_from_slice(content);
    }

    fn string(&mut self, major: u8, content: &[u8]) {
        self.head(major, content.len() as u64);
        self.bytes.extend_from_slice(content);
    }

    pub(crate) fn map(&mut self, entries: usize) {
        self.head(MAP, entries as u64);
    }

    pub(crate) fn entry(&mut self, key: &str, value: &(impl Encode + ?Sized)) {
        self.string(TEXT, key.as_bytes());
        value.encode(self);
    }

    /// A variant of a union that has no content.
    pub(super) fn bare(&mut self, tag: &str) {
        self.map(1);
        self.entry("type", tag);
    }

    /// A variant of a union whose content is called `value`.
    pub(super) fn with_value(&mut self, tag: &str, value: &impl Encode) {
        self.map(2);
        self.entry("type", tag);
        self.entry("value", value);
    }

    /// A variant of a union whose content is called `data`.
    pub(super) fn with_data(&mut self, tag: &str, data: &impl Encode) {
        self.map(2);
        self.entry("data", data);
        self.entry("type", tag);
    }
}

pub(crate) trait Encode {
    fn encode(&self, out: &mut Writer);
}

/// Implements [`Encode`] for records. List the fields shortest first, then alphabetically.
/// `field unless default` is left out when it equals `default`. A forgotten field does not compile.
macro_rules! records {
    ($($record:ident { $($field:ident $(unless $default:expr)?),+ $(,)? })+) => {$(
        impl Encode for $record {
            fn encode(&self, out: &mut Writer) {
                let Self { $($field),+ } = self;
                $(let $field = ($field, true $(&& *$field != $default)?);)+
                out.map(0 $(+ $field.1 as usize)+);
                $(if $field.1 {
                    out.entry(stringify!($field), $field.0);
                })+
            }
        }
    )+};
}
pub(crate) use records;

/// Implements [`Encode`] for enums that are a word on the wire.
macro_rules! named {
    ($($word:ident),+) => {$(
        impl Encode for $word {
            fn encode(&self, out: &mut Writer) {
                self.name().encode(out);
            }
        }
    )+};
}
pub(crate) use named;

impl Encode for str {
    fn encode(&self, out: &mut Writer) {
        out.string(TEXT, self.as_bytes());
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Writer) {
        self.as_str().encode(out);
    }
}

impl Encode for Vec<u8> {
    fn encode(&self, out: &mut Writer) {
        out.string(BYTES, self);
    }
}

impl Encode for bool {
    fn encode(&self, out: &mut Writer) {
        out.bytes.push(if *self { TRUE } else { FALSE });
    }
}

impl Encode for u32 {
    fn encode(&self, out: &mut Writer) {
        u64::from(*self).encode(out);
    }
}

impl Encode for u64 {
    fn encode(&self, out: &mut Writer) {
        out.head(UNSIGNED, *self);
    }
}

impl Encode for i64 {
    fn encode(&self, out: &mut Writer) {
        match *self {
            0.. => out.head(UNSIGNED, self.unsigned_abs()),
            _ => out.head(NEGATIVE, self.unsigned_abs() - 1),
        }
    }
}

impl Encode for f32 {
    fn encode(&self, out: &mut Writer) {
        f64::from(*self).encode(out);
    }
}

impl Encode for f64 {
    fn encode(&self, out: &mut Writer) {
        if *self == 0.0 {
            return out.item(FLOAT16, &[0, 0]);
        }
        out.met_non_finite |= !self.is_finite();
        let single = *self as f32;
        let half = f16::from_f32_const(single);
        if f64::from(single) != *self {
            out.item(FLOAT64, &self.to_be_bytes());
        } else if half.to_f32_const() != single {
            out.item(FLOAT32, &single.to_be_bytes());
        } else {
            out.item(FLOAT16, &half.to_be_bytes());
        }
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Writer) {
        match self {
            Some(value) => value.encode(out),
            None => out.bytes.push(NULL),
        }
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Writer) {
        out.head(ARRAY, self.len() as u64);
        for item in self {
            item.encode(out);
        }
    }
}

impl Encode for BTreeSet<String> {
    fn encode(&self, out: &mut Writer) {
        out.head(ARRAY, self.len() as u64);
        self.iter().for_each(|item| item.encode(out));
    }
}

impl<V: Encode> Encode for BTreeMap<String, V> {
    fn encode(&self, out: &mut Writer) {
        out.map(self.len());
        if self.is_empty() {
            return;
        }
        // The sort is stable, so keys of one length stay in byte order.
        let mut entries: Vec<_> = self.iter().collect();
        entries.sort_by_key(|(key, _)| key.len());
        for (key, value) in entries {
            out.entry(key, value);
        }
    }
}

/// Ids are all of one length, so their numeric order is the canonical one.
macro_rules! ids {
    ($($id:ident),+) => {$(
        impl Encode for $id {
            fn encode(&self, out: &mut Writer) {
                out.string(TEXT, &hex_digits(self.0));
            }
        }

        impl<V: Encode> Encode for BTreeMap<$id, V> {
            fn encode(&self, out: &mut Writer) {
                out.map(self.len());
                for (id, value) in self {
                    id.encode(out);
                    value.encode(out);
                }
            }
        }
    )+};
}
ids!(AssetId, DocumentId, EntityId, TokenId);

fn hex_digits(mut number: u128) -> [u8; 32] {
    let mut digits = [b'0'; 32];
    let mut place = digits.len();
    while number != 0 {
        place -= 1;
        digits[place] = b"0123456789abcdef"[(number & 0xf) as usize];
        number >>= 4;
    }
    digits
}
