//! Durations, addresses, paths and the other plain types of the standard library.

use std::cmp::Ordering;
use std::ffi::{CString, OsString};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::ops::RangeBounds;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::calendar::{Moments, SECOND, midnight};
use super::ints::{empty_range, inclusive};
use super::{Generate, Ints, Strings, any, ints, one_of, select, strings, vecs};
use crate::source::{Choices, Written, usage_error};
use crate::supply::Odds;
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
        duration(self.0.generate(src))
    }

    fn write_choices(&self, value: &Duration, choices: &mut Choices) -> Written {
        self.0.write_choices(&value.as_nanos(), choices)
    }
}

#[inline]
fn duration(nanos: u128) -> Duration {
    Duration::new((nanos / SECOND as u128) as u64, (nanos % SECOND as u128) as u32)
}

/// Windows counts steps of 100 ns from 1601 in an `i64`, and Unix counts seconds from 1970 in one.
const SYSTEM_TIMES: Moments = if cfg!(windows) {
    Moments::between(midnight(1601, 1, 1), midnight(1601, 1, 1) + i64::MAX as i128 * 100)
} else {
    Moments::between(i64::MIN as i128 * SECOND, (i64::MAX as i128 + 1) * SECOND - 1)
};

/// On a platform with a narrower range, the epoch stands for the times that it cannot hold.
fn system_time(nanos: i128) -> SystemTime {
    let shift = if nanos < 0 { SystemTime::checked_sub } else { SystemTime::checked_add };
    shift(&UNIX_EPOCH, duration(nanos.unsigned_abs())).unwrap_or(UNIX_EPOCH)
}

fn since_epoch(time: &SystemTime) -> i128 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

/// Implements `Generate` for each type by a generator.
macro_rules! generate {
    ($($type:ty => $generator:expr;)+) => {$(
        impl Generate for $type {
            fn generate(src: &mut Source) -> Self {
                $generator.generate(src)
            }

            #[inline]
            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                $generator.write_choices(value, choices)
            }
        }
    )+};
}

#[allow(unused_imports, reason = "only features use it")]
pub(super) use generate;

macro_rules! either_version {
    () => {
        one_of((
            any().map_with_inverse(
                Self::V4,
                |it| if let Self::V4(it) = it { Some(*it) } else { None },
            ),
            any().map_with_inverse(
                Self::V6,
                |it| if let Self::V6(it) = it { Some(*it) } else { None },
            ),
        ))
    };
}

generate! {
    Duration => durations(..);
    SystemTime => SYSTEM_TIMES.map_with_inverse(system_time, |time| Some(since_epoch(time)));
    Ordering => select([Self::Equal, Self::Greater, Self::Less]);
    OsString => strings().map_with_inverse(Self::from, |text| text.to_str().map(str::to_owned));
    CString => vecs(any::<NonZero<u8>>())
        .map_with_inverse(Self::from, |text| text.as_bytes().iter().copied().map(NonZero::new).collect());
    Ipv4Addr => one_of((
        any::<u32>().map_with_inverse(Self::from, |address| Some(address.to_bits())),
        (select(IPV4_PREFIXES), any::<[u8; 2]>()).map(|([a, b], [c, d])| Self::new(a, b, c, d)),
    ));
    Ipv6Addr => one_of((
        any::<u128>().map_with_inverse(Self::from, |address| Some(address.to_bits())),
        any::<Ipv4Addr>().map(|mapped| mapped.to_ipv6_mapped()),
        (select(IPV6_PREFIXES), any::<u64>()).map(|(prefix, host)| Self::from(prefix << 112 | u128::from(host))),
    ));
    IpAddr => either_version!();
    SocketAddrV4 => any()
        .map_with_inverse(|(address, port)| Self::new(address, port), |it| Some((*it.ip(), it.port())));
    SocketAddrV6 => any().map_with_inverse(
        |(address, port)| Self::new(address, port, 0, 0),
        |it| (it.flowinfo() == 0 && it.scope_id() == 0).then(|| (*it.ip(), it.port())),
    );
    SocketAddr => either_version!();
    PathBuf => (any::<bool>(), vecs(PathComponents).len(..=8)).map_with_inverse(
        // Windows takes `/` too, so a stored case stands for the same text on every platform.
        |(has_root, components)| format!("{}{}", if has_root { "/" } else { "" }, components.join("/")).into(),
        |path: &Self| {
            let text = path.to_str()?;
            let components = text.split('/').filter(|it| !it.is_empty()).map(str::to_owned);
            Some((text.starts_with('/'), components.collect()))
        },
    );
}

/// Loopback, private, link-local, multicast and broadcast networks, which uniform bytes would miss.
const IPV4_PREFIXES: [[u8; 2]; 7] =
    [[127, 0], [10, 0], [172, 16], [192, 168], [169, 254], [224, 0], [255, 255]];
/// Link-local, unique local and multicast.
const IPV6_PREFIXES: [u128; 3] = [0xfe80, 0xfd00, 0xff02];

struct PathComponents;

impl Generator for PathComponents {
    type Value = String;

    fn generate(&self, src: &mut Source) -> String {
        src.group(path_component)
    }

    fn write_choices(&self, name: &String, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            choices.one_of(Odds::Weighted(&[1, 0, 1]), &|variant, choices| {
                if variant == 0 { plain() } else { unusual() }.write_choices(name, choices)
            })
        })
    }
}

fn plain() -> Strings {
    strings().chars(['a'..='z']).len(1..=8)
}

/// Anything but NUL and the separator.
fn unusual() -> Strings {
    strings().chars(['\x01'..='.', '0'..=char::MAX]).len(1..=12)
}

fn path_component(src: &mut Source) -> String {
    src.variant(&[4, 2, 2, 2], |src, variant| match variant {
        0 => plain().generate(src),
        1 => format!("{}.{}", plain().len(..=8).generate(src), plain().len(..=3).generate(src)),
        2 => unusual().generate(src),
        _ => ".".repeat(ints(1..=2).generate(src)),
    })
}

macro_rules! non_zero {
    ($($type:ty)+) => {$(
        impl Generate for NonZero<$type> {
            fn generate(src: &mut Source) -> Self {
                Self::new(<$type>::generate(src)).unwrap_or(const { Self::new(1).unwrap() })
            }

            #[inline]
            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                <$type>::write_choices(&value.get(), choices)
            }
        }
    )+};
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
