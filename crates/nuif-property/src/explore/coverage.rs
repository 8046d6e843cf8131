//! What instrumented code tells of itself: which edges ran, and what it compared.
//!
//! `cargo nuif explore` builds this crate with `--cfg nuif_explore`, which exports the callbacks. The
//! crate's own unit tests compile this module too, and there nothing calls them.

#![allow(unsafe_code)]
#![cfg_attr(not(nuif_explore), allow(dead_code))]

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU64, AtomicUsize};
use std::{mem, ptr, slice};

/// Each edge has this many features, by how often it ran.
pub(super) const BUCKETS: usize = 16;
/// The most comparisons that are kept of one case.
const MOST_COMPARED: usize = 2048;
const LONGEST_COMPARED: usize = 128;

static COUNTERS: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::dangling_mut());
static EDGES: AtomicUsize = AtomicUsize::new(0);
static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
static IS_WANTED: AtomicBool = AtomicBool::new(false);
static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static COMPARED: Mutex<BTreeSet<Compared>> = Mutex::new(BTreeSet::new());

/// A comparison that found one value where it might have wanted another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Compared {
    Numbers(Operands),
    Bytes { found: Vec<u8>, wanted: Vec<u8> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Operands {
    pub(super) found: u64,
    pub(super) wanted: u64,
    /// In bytes.
    pub(super) width: usize,
}

pub(super) fn edges() -> usize {
    EDGES.load(Relaxed)
}

/// The counters, most of them eight at a time. They are only used as atomics, since a thread that
/// has outlived its case may be counting meanwhile. That can make a count wrong, and no more.
fn counters() -> (&'static [AtomicU8], &'static [AtomicU64], &'static [AtomicU8]) {
    // SAFETY: the linker reserved these bytes for the life of the program, and any bits are valid.
    unsafe { slice::from_raw_parts(COUNTERS.load(Relaxed), edges()).align_to() }
}

/// Forgets what ran so far. Generators are compiled into the user's crate, and are of no interest.
pub(super) fn begin_body() {
    let (head, words, tail) = counters();
    head.iter().chain(tail).for_each(|counter| counter.store(0, Relaxed));
    words.iter().for_each(|word| word.store(0, Relaxed));
    HAS_BEGUN.store(true, Relaxed);
    IS_LISTENING.store(IS_WANTED.load(Relaxed), Relaxed);
}

/// The features of the body that has just run, if one has.
pub(super) fn take_features(features: &mut Vec<u32>) {
    IS_LISTENING.store(false, Relaxed);
    features.clear();
    if !HAS_BEGUN.swap(false, Relaxed) {
        return;
    }
    let mut add = |edge: usize, count: u8| {
        features.extend((count > 0).then(|| (edge * BUCKETS) as u32 + bucket(count)));
    };
    let (head, words, tail) = counters();
    (0..).zip(head).for_each(|(edge, counter)| add(edge, counter.load(Relaxed)));
    for (index, word) in words.iter().enumerate() {
        let counts = word.load(Relaxed);
        if counts != 0 {
            let edges = head.len() + 8 * index..;
            edges.zip(counts.to_ne_bytes()).for_each(|(edge, count)| add(edge, count));
        }
    }
    (edges() - tail.len()..).zip(tail).for_each(|(edge, counter)| add(edge, counter.load(Relaxed)));
}

/// Small counts each have a bucket, so that one more step through a loop counts as progress.
fn bucket(count: u8) -> u32 {
    match count {
        ..=10 => u32::from(count) - 1,
        11..=12 => 10,
        13..=15 => 11,
        _ => 8 + count.ilog2(),
    }
}

/// Runs a case, and gives the distinct comparisons that its body made.
pub(super) fn comparing<T>(case: impl FnOnce() -> T) -> (T, Vec<Compared>) {
    IS_WANTED.store(true, Relaxed);
    let result = case();
    IS_WANTED.store(false, Relaxed);
    let compared = COMPARED.lock().map(|mut compared| mem::take(&mut *compared));
    (result, compared.into_iter().flatten().collect())
}

/// Whatever runs while the lock is held may compare things too, and is not heard.
#[cold]
fn hear(comparison: impl FnOnce() -> Compared) {
    if let Ok(mut compared) = COMPARED.try_lock()
        && compared.len() < MOST_COMPARED
    {
        compared.insert(comparison());
    }
}

#[inline(always)]
fn hear_numbers(found: u64, wanted: u64, width: usize) {
    if IS_LISTENING.load(Relaxed) && found != wanted {
        hear(move || Compared::Numbers(Operands { found, wanted, width }));
    }
}

#[cfg_attr(nuif_explore, unsafe(no_mangle))]
extern "C" fn __sanitizer_cov_8bit_counters_init(start: *mut u8, end: *mut u8) {
    COUNTERS.store(start.cast(), Relaxed);
    EDGES.store(end.addr() - start.addr(), Relaxed);
}

macro_rules! comparisons {
    ($($number:ty: $of_variables:ident, $with_constant:ident;)*) => {$(
        #[cfg_attr(nuif_explore, unsafe(no_mangle))]
        extern "C" fn $of_variables(left: $number, right: $number) {
            hear_numbers(left.into(), right.into(), size_of::<$number>());
            hear_numbers(right.into(), left.into(), size_of::<$number>());
        }

        #[cfg_attr(nuif_explore, unsafe(no_mangle))]
        extern "C" fn $with_constant(constant: $number, found: $number) {
            hear_numbers(found.into(), constant.into(), size_of::<$number>());
        }
    )*};
}
comparisons! {
    u8: __sanitizer_cov_trace_cmp1, __sanitizer_cov_trace_const_cmp1;
    u16: __sanitizer_cov_trace_cmp2, __sanitizer_cov_trace_const_cmp2;
    u32: __sanitizer_cov_trace_cmp4, __sanitizer_cov_trace_const_cmp4;
    u64: __sanitizer_cov_trace_cmp8, __sanitizer_cov_trace_const_cmp8;
}

#[cfg_attr(nuif_explore, unsafe(no_mangle))]
unsafe extern "C" fn __sanitizer_cov_trace_switch(found: u64, table: *const u64) {
    if IS_LISTENING.load(Relaxed) {
        // SAFETY: the compiler's table holds the number of cases, their width in bits and the cases.
        let (bits, cases) =
            unsafe { (*table.add(1), slice::from_raw_parts(table.add(2), *table as usize)) };
        cases.iter().for_each(|case| hear_numbers(found, *case, (bits as usize).div_ceil(8)));
    }
}

/// The linker sends calls of `memcmp` and `bcmp` here, which is how strings are compared.
#[cfg(all(nuif_explore, target_os = "linux"))]
mod memory {
    use std::ffi::c_int;

    use super::*;

    unsafe extern "C" {
        fn __real_memcmp(left: *const u8, right: *const u8, len: usize) -> c_int;
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_memcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: the caller vouches for `len` bytes at both addresses.
        let order = unsafe { __real_memcmp(left, right, len) };
        if IS_LISTENING.load(Relaxed) && order != 0 {
            // SAFETY: as above.
            let copy =
                |start| unsafe { slice::from_raw_parts(start, len.min(LONGEST_COMPARED)) }.to_vec();
            hear(|| Compared::Bytes { found: copy(left), wanted: copy(right) });
            hear(|| Compared::Bytes { found: copy(right), wanted: copy(left) });
        }
        order
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn __wrap_bcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
        // SAFETY: the two functions ask the same of their callers.
        unsafe { __wrap_memcmp(left, right, len) }
    }
}
