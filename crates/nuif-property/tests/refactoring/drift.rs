//! A case has drifted just if it no longer gives the values that it shows.

use std::collections::HashSet;

use nuif_property::prelude::*;

use crate::{Store, number};

#[test]
fn the_same_letters_in_another_order_are_another_value() {
    let store = Store::of(|src| assert_ne!(src.draw_as("n", select([5, 12, 21])), 12));
    store.drifts("first for `n`", |src| src.draw_as("n", select([5, 21, 12])));
    let store = Store::of(|src| assert_ne!(src.draw(select(['a', 'é', 'ü'])), 'é'));
    store.drifts("other inputs", |src| src.draw(select(['a', 'ü', 'é'])));
}

#[test]
fn the_order_of_a_hash_set_does_not_count_even_in_a_list() {
    let sets = || any::<HashSet<u8>>().map(|set| (set.clone(), Vec::from_iter(set)));
    let store = Store::of(|src| assert!(src.draw(sets()).0.len() < 6));
    for _ in 0..20 {
        store.gives(|src| src.draw(sets()));
    }
    let shifted = sets().map(|(set, list)| (set, Vec::from_iter(list.iter().map(|it| it + 1))));
    store.drifts("other inputs", |src| src.draw(&shifted));
}

#[test]
fn a_fixed_case_may_go_on_to_draw_and_assume_more() {
    let store = Store::of(|src| assert!(number(src, "a") < 10));
    let value = store.gives(|src| {
        let (a, b) = (number(src, "a"), src.draw(any::<u32>()));
        src.repeat(1..=3, |src| assume(src.draw(any())));
        src.assume(b > 0);
        a
    });
    assert_eq!(value, "10");
}

#[test]
fn a_case_that_is_always_rejected_has_drifted_wherever_that_happens() {
    Store::of(|src| assert!(number(src, "a") < 10)).drifts("rejected by the assumption", |src| {
        let (a, _) = (number(src, "a"), number(src, "b"));
        src.assume(a != 10);
    });
}

#[test]
fn a_new_failure_with_the_same_choices_leaves_the_drifted_case_alone() {
    let store = Store::of(|src| assert_ne!(src.draw(select([5, 12])), 12));
    let report = store.runner().run(|src| assert_ne!(src.draw(select([5, 21])), 21));
    let token = report.failures()[0].token().unwrap();
    let replayed =
        store.runner().replay(token).run(|src| assert_ne!(src.draw(select([5, 21])), 21));
    assert!(replayed.failures()[0].paths()[0].to_str().unwrap().ends_with("-2.case"), "{replayed}");
    assert!(std::fs::read_to_string(&report.failures()[0].paths()[0]).unwrap().contains("| 12"));
}

#[test]
fn the_same_choices_under_other_names_are_stored_as_a_new_case() {
    let store = Store::of(|src| assert!((src.draw(any::<u32>()), src.draw(any::<u32>())).1 < 10));
    let named = |src: &mut Source| assert!((number(src, "w"), number(src, "h")).1 < 10);
    assert!(!store.runner().run(named).passed());
    assert!(!store.replay(named).passed());
}
