use std::collections::BTreeSet;

use nuif_property::prelude::*;
use roaring::RoaringBitmap;

/// The model holds each value of a range, so ranges cannot be very long.
const LONGEST: u32 = 1_000;

#[derive(Default)]
struct State {
    bitmap: RoaringBitmap,
    model: BTreeSet<u32>,
}

pub(crate) fn bitmap_acts_like_a_set(src: &mut Source) {
    let mut machine = Machine::<State>::new();
    machine.rule("insert", |state, src| {
        let value = src.draw(any());
        assert_eq!(state.bitmap.insert(value), state.model.insert(value));
    });
    machine.rule("insert_range", |state, src| {
        let ends = (any::<u32>(), ints(0..=LONGEST));
        let range = src.draw(ends.map(|(start, len)| start..start.saturating_add(len)));
        state.bitmap.insert_range(range.clone());
        state.model.extend(range);
    });
    machine.rule("remove_smallest", |state, src| {
        let count = src.draw(ints(0..=LONGEST));
        state.bitmap.remove_smallest(count.into());
        (0..count).for_each(|_| _ = state.model.pop_first());
    });
    machine.rule("remove_biggest", |state, src| {
        let count = src.draw(ints(0..=LONGEST));
        state.bitmap.remove_biggest(count.into());
        (0..count).for_each(|_| _ = state.model.pop_last());
    });
    machine.invariant(|State { bitmap, model }| {
        assert!(bitmap.iter().eq(model.iter().copied()), "{bitmap:?} should be {model:?}");
    });
    machine.run(src, &mut State::default());
}
