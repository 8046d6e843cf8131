use std::hash::RandomState;

use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

type Set<T> = indexmap::IndexSet<T, RandomState>;
type Map<K, V> = indexmap::IndexMap<K, V, RandomState>;

#[test]
fn a_default_run_meets_every_order() {
    assert_met(
        256,
        any::<Set<bool>>(),
        &[|it| it.is_empty(), |it| it.iter().eq(&[false, true]), |it| it.iter().eq(&[true, false])],
    );
    assert_met(256, any::<Map<u8, u8>>(), &[|it| it.is_empty(), |it| it.len() > 32]);
}

#[test]
fn they_shrink_to_the_order_that_matters() {
    assert_minimum(any(), |it: &Set<u8>| !it.iter().is_sorted(), Set::from_iter([1, 0]));
    let unsorted = Map::from_iter([(1, 0), (0, 0)]);
    assert_minimum(any(), |it: &Map<u8, u8>| !it.keys().is_sorted(), unsorted);
}

#[test]
fn they_have_inverses_that_keep_the_order() {
    assert_inverts(any::<(Set<i8>, Map<String, Vec<u8>>)>());
}
