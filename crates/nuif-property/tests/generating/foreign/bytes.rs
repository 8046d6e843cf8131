use bytes::{Bytes, BytesMut};
use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

#[test]
fn a_default_run_meets_buffers_that_are_in_use() {
    assert_met(
        256,
        any::<Bytes>(),
        &[Bytes::is_empty, |it| it.len() > 64, |it| !it.is_empty() && it.as_ptr().addr() % 2 == 1],
    );
    assert_met(
        256,
        any::<BytesMut>(),
        &[|it| it.capacity() > it.len(), |it| !it.is_empty() && it.capacity() == it.len()],
    );
}

#[test]
fn they_shrink_to_few_and_low_bytes() {
    assert_minimum(any(), |it: &Bytes| it.contains(&b'\n'), Bytes::from("\n"));
    assert_minimum(any(), |it: &BytesMut| it.len() > 1, BytesMut::zeroed(2));
}

#[test]
fn they_have_inverses() {
    assert_inverts(any::<(Bytes, BytesMut)>());
}
