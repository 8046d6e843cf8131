//! `SystemTime`, whose range depends on the platform.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

fn at(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds)
}

#[test]
fn a_default_run_meets_the_epoch_and_the_ends() {
    const STEP: Duration = Duration::from_nanos(100);
    assert_met(
        256,
        any::<SystemTime>(),
        &[
            |time| *time == UNIX_EPOCH,
            |time| *time < UNIX_EPOCH,
            |time| *time == at(1 << 31),
            |time| time.checked_add(STEP).is_none(),
            |time| cfg!(windows) || time.checked_sub(STEP).is_none(),
            |time| (at(1_000_000_000)..at(2_000_000_000)).contains(time),
        ],
    );
}

#[test]
fn it_shrinks_to_the_new_year_nearest_2000() {
    assert_minimum(any(), |_| true, at(946_684_800));
    // 1969 began 365 days before the epoch.
    assert_minimum(
        any(),
        |time| *time < UNIX_EPOCH,
        UNIX_EPOCH - Duration::from_secs(365 * 86_400),
    );
}

#[test]
fn it_has_an_inverse() {
    assert_inverts(any::<SystemTime>());
}
