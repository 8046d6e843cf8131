//! The list of smallvec, on both sides of its move to the heap.

use smallvec::{Array, SmallVec};

use crate::generators::{Generate, any, ints, vecs};
use crate::source::{Choices, Written};
use crate::supply::Odds;
use crate::{Generator, Source};

impl<A: Array<Item: Generate>> Generate for SmallVec<A> {
    fn generate(src: &mut Source) -> Self {
        let (inline, lists) = (A::size(), vecs(any()));
        src.group(|src| {
            // Only a list of any length may be empty, so that is how a recursive type ends.
            let items = src.choose_variant(Odds::Weighted(&[3, 1]), Some(|| 0), |src, index| {
                let around = inline.saturating_sub(1)..=inline.saturating_add(1);
                if index == 0 { lists } else { lists.len(around) }.generate(src)
            });
            let mut list = Self::from_iter(items);
            // A list that has been longer stays on the heap, though it would now fit inline.
            src.variant(&[7, 1], |src, index| {
                if index == 1 {
                    list.truncate(ints(0..=inline).generate(src));
                }
            });
            list
        })
    }

    fn write_choices(list: &Self, choices: &mut Choices) -> Written {
        choices.group(|choices| {
            choices.variant(0, |choices| {
                choices.repeat(list, |choices, item| A::Item::write_choices(item, choices))
            })?;
            choices.variant(0, |_| Ok(()))
        })
    }
}
