use nuif_property::prelude::*;
use uuid::{Uuid, Variant, uuid};

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

fn is_version(id: &Uuid, version: usize) -> bool {
    id.get_variant() == Variant::RFC4122 && id.get_version_num() == version
}

#[test]
fn a_default_run_meets_the_ends_and_the_versions() {
    assert_met(
        256,
        any(),
        &[
            Uuid::is_nil,
            Uuid::is_max,
            |id| is_version(id, 1),
            |id| is_version(id, 4),
            |id| is_version(id, 5),
            |id| is_version(id, 7),
            |id| id.get_variant() == Variant::Microsoft,
            |id| id.get_version().is_none(),
        ],
    );
}

#[test]
fn it_shrinks_to_zeros_but_for_what_matters() {
    assert_minimum(any(), |_| true, Uuid::nil());
    assert_minimum(any(), |id: &Uuid| !id.is_nil(), Uuid::from_u128(1));
    assert_minimum(any(), |id| is_version(id, 4), uuid!("00000000-0000-4000-8000-000000000000"));
    assert_minimum(any(), Uuid::is_max, Uuid::max());
}

#[test]
fn every_id_has_an_inverse() {
    assert_inverts(any::<Uuid>());
    for bit in 0..128 {
        let id = Uuid::from_u128(1 << bit);
        assert_eq!(Runner::new().shrink(any(), id, |it| *it == id), Some(id));
    }
}
