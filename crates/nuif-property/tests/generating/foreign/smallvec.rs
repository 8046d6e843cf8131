use nuif_property::prelude::*;
use smallvec::{SmallVec, smallvec};

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum, sample};

type Small<const N: usize> = SmallVec<[u8; N]>;

#[test]
fn a_default_run_meets_both_sides_of_the_spill() {
    assert_met(
        256,
        any::<Small<4>>(),
        &[
            |it| it.is_empty(),
            |it| it.len() == 4 && !it.spilled(),
            |it| it.len() == 5,
            |it| it.len() < 4 && it.spilled(),
            |it| it.len() > 32,
        ],
    );
    assert_met(256, any::<Small<512>>(), &[|it| it.len() == 512, |it| it.len() == 513]);
    assert_met(256, any::<Small<0>>(), &[|it| it.is_empty(), |it| it.spilled()]);
}

#[test]
fn it_shrinks_across_the_spill_unless_that_matters() {
    assert_minimum(any(), |it: &Small<256>| it.contains(&7), smallvec![7]);
    assert_minimum(any(), Small::<4>::spilled, smallvec![0; 5]);
}

#[test]
fn a_type_that_recurs_through_it_ends() {
    #[derive(Debug, Generate)]
    struct Tree(SmallVec<[Box<Tree>; 4]>);

    assert!(sample(any::<Tree>(), 256).iter().any(|tree| tree.0.iter().any(|it| it.0.spilled())));
}

#[test]
fn it_has_an_inverse() {
    assert_inverts(any::<(Small<2>, SmallVec<[String; 1]>)>());
}
