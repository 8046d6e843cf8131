//! The bytes that a test and its worker exchange. Both are one binary, so nothing here is versioned.
//!
//! serde's derive would do, but every user would have to compile it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

/// Implements [`Wire`] from a list of fields or variants. Fields after `;` get their default.
macro_rules! wire {
    (struct $name:ident { $($field:tt),* $(; $($unsent:ident),*)? }) => {
        impl $crate::wire::Wire for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self {
                    $($field: $crate::wire::Wire::take(bytes)?,)*
                    $($($unsent: Default::default(),)*)?
                })
            }
        }
    };
    (enum $name:ident { $($variant:ident $(($($field:ident),*))?),* $(,)? }) => {
        const _: () = {
            enum Tag { $($variant),* }

            impl $crate::wire::Wire for $name {
                fn put(&self, bytes: &mut Vec<u8>) {
                    match self {
                        $(Self::$variant $(($($field),*))? => {
                            bytes.push(Tag::$variant as u8);
                            $($($crate::wire::Wire::put($field, bytes);)*)?
                        })*
                    }
                }

                fn take(bytes: &mut &[u8]) -> Option<Self> {
                    let tag = *bytes.split_off_first()?;
                    $(if tag == Tag::$variant as u8 {
                        $($(let $field = $crate::wire::Wire::take(bytes)?;)*)?
                        return Some(Self::$variant $(($($field),*))?);
                    })*
                    None
                }
            }
        };
    };
}
pub(crate) use wire;

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            #[inline]
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_ne_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self::from_ne_bytes(bytes.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, u128, usize, i32, i128, f64);

macro_rules! collections {
    ($([$($generics:tt)*] $collection:ty),*) => {$(
        impl<$($generics)*> Wire for $collection {
            fn put(&self, bytes: &mut Vec<u8>) {
                self.len().put(bytes);
                self.iter().for_each(|item| item.put(bytes));
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                (0..usize::take(bytes)?).map(|_| T::take(bytes)).collect()
            }
        }
    )*};
}
collections!([T: Wire] Vec<T>, [T: Wire] VecDeque<T>, [T: Wire + Eq + Hash] HashSet<T>);

/// Sends a type as another one.
macro_rules! converted {
    ($([$($generics:tt)*] $type:ty as $sent:ty: $to:expr, $from:expr;)*) => {$(
        impl<$($generics)*> Wire for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                let to: fn(&Self, &mut Vec<u8>) = $to;
                to(self, bytes);
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                <$sent>::take(bytes).map($from)
            }
        }
    )*};
}
converted! {
    [] bool as u8: |it, bytes| bytes.push(u8::from(*it)), |byte| byte != 0;
    [] Duration as (u64, u32): |it, bytes| (it.as_secs(), it.subsec_nanos()).put(bytes),
        |(seconds, nanos)| Duration::new(seconds, nanos);
    [] Cow<'static, str> as String: |it, bytes| put_text(it, bytes), Cow::Owned;
    [] &'static str as String: |it, bytes| put_text(it, bytes), intern;
    [] PathBuf as String: |it, bytes| put_text(&it.to_string_lossy(), bytes), PathBuf::from;
    [T: Wire] Box<T> as T: |it, bytes| T::put(it, bytes), Box::new;
    [T: Wire] Arc<T> as T: |it, bytes| T::put(it, bytes), Arc::new;
}

fn put_text(text: &str, bytes: &mut Vec<u8>) {
    text.len().put(bytes);
    bytes.extend_from_slice(text.as_bytes());
}

/// These are names in the program's source, so there are only so many to leak.
fn intern(text: String) -> &'static str {
    static KNOWN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut known = KNOWN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let text = known.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
    known.insert(text);
    text
}

impl Wire for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_text(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let len = usize::take(bytes)?;
        Self::from_utf8(bytes.split_off(..len)?.to_vec()).ok()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::take(bytes)?, B::take(bytes)?))
    }
}

impl<K: Wire + Ord, V: Wire> Wire for BTreeMap<K, V> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        for (key, value) in self {
            key.put(bytes);
            value.put(bytes);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Vec::take(bytes).map(Self::from_iter)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        self.iter().for_each(|value| value.put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { T::take(bytes).map(Some) } else { Some(None) }
    }
}

impl<T: Wire, E: Wire> Wire for Result<T, E> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_ok().put(bytes);
        match self {
            Ok(value) => value.put(bytes),
            Err(error) => error.put(bytes),
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { T::take(bytes).map(Ok) } else { E::take(bytes).map(Err) }
    }
}
