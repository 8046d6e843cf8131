//! What generators tell the sampler and the shrinker about a whole value. None of it is stored.

use super::Source;
use crate::supply::Sort;
use crate::tape::TypeTag;

/// A tree is led no deeper than this many spans, which leaves room below the limits of depth and stack.
const DEEPEST_DIVE: u32 = 1024;

/// Builds a value that may repeat an earlier one of its sort. Most cases never ask for the sort.
#[inline(always)]
pub(crate) fn repeatable<T>(
    src: &mut Source,
    sort: impl Fn() -> Sort,
    build: impl FnOnce(&mut Source) -> T,
) -> T {
    let mut open = None;
    if src.supply.sampler.has_echoes() {
        (open, src.is_direct) = (Some(src.supply.sampler.open_value(sort())), false);
    }
    let value = build(src);
    if let Some(open) = open {
        src.supply.sampler.close_value(open, sort());
    }
    value
}

/// Builds a tree whose nodes are called `name`, and which at times is led down to `max_depth`.
pub(crate) fn with_max_depth<T>(
    src: &mut Source,
    name: &'static str,
    max_depth: u32,
    build: impl FnOnce(&mut Source) -> T,
) -> T {
    let sampler = &mut src.supply.sampler;
    let outer = sampler.sizes.nesting();
    sampler.sizes.plan_dive(&mut sampler.random, name, max_depth);
    let value = build(src);
    src.supply.sampler.sizes.restore(outer);
    value
}

/// Keeps a tree that is being led down from reaching the depth limit.
#[inline]
pub(crate) fn limit_dive(src: &mut Source) {
    if src.depth > DEEPEST_DIVE {
        src.supply.sampler.sizes.recursion.end_dive();
    }
}

/// Builds a list of up to `max` bytes, from which `arbitrary` will parse collections.
#[cfg(feature = "arbitrary")]
pub(crate) fn unstructured(
    src: &mut Source,
    max: usize,
    build: impl FnOnce(&mut Source) -> Vec<u8>,
) -> Vec<u8> {
    let open = src.supply.sampler.open_unstructured(max);
    src.is_direct = false;
    let bytes = build(src);
    src.supply.sampler.close_value(open, Sort::Record("Unstructured"));
    bytes
}

/// Says that the next choice or span decides when threads run. A simpler input seldom fails under the same
/// schedule, so the shrinker samples others for it.
pub fn scheduling(src: &mut Source) {
    if let Some(recorder) = &mut src.recorder {
        recorder.next_type = TypeTag::SCHEDULING;
    }
}
