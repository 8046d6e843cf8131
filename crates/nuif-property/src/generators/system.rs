//! Durations, addresses, paths and the other plain types of the standard library.

use std::cmp::Ordering;
use std::ffi::{CString, OsString};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::ops::RangeBounds;
use std::path::PathBuf;
use std::time::Duration;

use super::ints::{empty_range, inclusive};
use super::{Generate, Ints, any, from_fn, ints, one_of, select, strings, vecs};
use crate::source::usage_error;
use crate::{Generator, Source};

/// Durations in `range`, to the nanosecond. They shrink towards the shortest.
///
/// ```
/// # use nuif_property::prelude::*;
/// use std::time::Duration;
///
/// let timeouts = durations(..=Duration::from_secs(60));
/// assert_eq!(Runner::new().find(timeouts, |t| t.as_secs() > 1), Some(Duration::from_secs(2)));
/// ```
#[track_caller]
pub fn durations(range: impl RangeBounds<Duration>) -> Durations {
    let nanos =
        (range.start_bound().map(Duration::as_nanos), range.end_bound().map(Duration::as_nanos));
    match inclusive(&nanos).map(|(min, max)| min..=max.min(Duration::MAX.as_nanos())) {
        Some(nanos) if !nanos.is_empty() => Durations(ints(nanos)),
        _ => usage_error("durations", empty_range(&range)),
    }
}

/// See [`durations`].
#[derive(Clone, Copy, Debug)]
pub struct Durations(Ints<u128>);

impl Generator for Durations {
    type Value = Duration;

    fn generate(&self, src: &mut Source) -> Duration {
        const SECOND: u128 = Duration::from_secs(1).as_nanos();
        let nanos = self.0.generate(src);
        Duration::new((nanos / SECOND) as u64, (nanos % SECOND) as u32)
    }
}

macro_rules! generate {
    ($($type:ty => $generator:expr;)+) => {$(
        impl Generate for $type {
            fn generate(src: &mut Source) -> Self {
                $generator.generate(src)
            }
        }
    )+};
}

generate! {
    Duration => durations(..);
    Ordering => select([Self::Equal, Self::Greater, Self::Less]);
    OsString => strings().map(Self::from);
    CString => vecs(any::<NonZero<u8>>()).map(Self::from);
    Ipv4Addr => one_of((
        any::<u32>().map(Self::from),
        (select(IPV4_PREFIXES), any::<[u8; 2]>()).map(|([a, b], [c, d])| Self::new(a, b, c, d)),
    ));
    Ipv6Addr => one_of((
        any::<u128>().map(Self::from),
        any::<Ipv4Addr>().map(|mapped| mapped.to_ipv6_mapped()),
        (select(IPV6_PREFIXES), any::<u64>()).map(|(prefix, host)| Self::from(prefix << 112 | u128::from(host))),
    ));
    IpAddr => one_of((any().map(Self::V4), any().map(Self::V6)));
    SocketAddrV4 => any().map(|(address, port)| Self::new(address, port));
    SocketAddrV6 => any().map(|(address, port)| Self::new(address, port, 0, 0));
    SocketAddr => one_of((any().map(Self::V4), any().map(Self::V6)));
    PathBuf => (any::<bool>(), vecs(from_fn(path_component)).len(..=8)).map(|(has_root, components)| {
        has_root.then(|| "/".to_owned()).into_iter().chain(components).collect()
    });
}

/// Loopback, private, link-local, multicast and broadcast networks, which uniform bytes would miss.
const IPV4_PREFIXES: [[u8; 2]; 7] =
    [[127, 0], [10, 0], [172, 16], [192, 168], [169, 254], [224, 0], [255, 255]];
/// Link-local, unique local and multicast.
const IPV6_PREFIXES: [u128; 3] = [0xfe80, 0xfd00, 0xff02];

fn path_component(src: &mut Source) -> String {
    let plain = || strings().chars(['a'..='z']).len(1..=8);
    src.variant(&[4, 2, 2, 2], |src, variant| match variant {
        0 => plain().generate(src),
        1 => format!("{}.{}", plain().len(..=8).generate(src), plain().len(..=3).generate(src)),
        // Anything but NUL and the separator.
        2 => strings().chars(['\x01'..='.', '0'..=char::MAX]).len(1..=12).generate(src),
        _ => ".".repeat(ints(1..=2).generate(src)),
    })
}

macro_rules! non_zero {
    ($($type:ty)+) => {$(
        impl Generate for NonZero<$type> {
            fn generate(src: &mut Source) -> Self {
                Self::new(<$type>::generate(src)).unwrap_or(const { Self::new(1).unwrap() })
            }
        }
    )+};
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
