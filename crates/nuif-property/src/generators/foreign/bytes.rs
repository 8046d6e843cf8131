//! The buffers of bytes.

use bytes::{Buf, Bytes, BytesMut};

use crate::generators::regions::{Regions, point};
use crate::generators::system::generate;
use crate::generators::{Generate, any};
use crate::source::{Choices, Written};
use crate::{Generator, Source};

generate! {
    BytesMut => (any(), Regions([(1, [0..=64, 0..=64]), point(1, [0, 0])]))
        .map_with_inverse(buffer, |buffer| Some((buffer.to_vec(), [0, 0])));
    Bytes => any().map_with_inverse(BytesMut::freeze, |bytes| Some(bytes[..].into()));
}

/// A buffer that is in use seldom fills its allocation: some bytes have been read, and there is room
/// for more. Code that assumes an alignment or a capacity shows its faults only then.
fn buffer((content, margins): (Vec<u8>, [i128; 2])) -> BytesMut {
    let [read, room] = margins.map(|margin| margin as usize);
    let mut buffer = BytesMut::with_capacity(read + content.len() + room);
    buffer.resize(read, 0);
    buffer.extend_from_slice(&content);
    buffer.advance(read);
    buffer
}
