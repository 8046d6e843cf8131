//! What a test asks of its worker. Each message and answer is CBOR, after its length.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::case::Part;
use crate::search::Search;
use crate::source::Journal;
use crate::supply::Script;
use crate::tape::{Fingerprint, Packed};

/// The first message. The answer, `()`, says that the worker is ready.
#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) board: OsString,
    pub(super) memory_cap: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Record(Box<Case>),
    Search(Search),
    #[cfg(any(nuif_explore, test))]
    Explore(crate::explore::Round),
    Quit,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Case {
    pub(super) part: Part,
    pub(super) script: Script,
    pub(super) journal: Journal,
    /// While a failure shrinks, the tape to beat.
    pub(super) best: Option<Packed>,
    /// How many of the tapes that this shrink has tried the worker has already, and the others.
    pub(super) tried_before: usize,
    pub(super) newly_tried: Vec<Fingerprint>,
    pub(super) last_checkpoint: Option<u64>,
}

pub(super) fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![0; 8];
    ciborium::into_writer(message, &mut bytes).expect("writing to memory cannot fail");
    let len = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&len.to_ne_bytes());
    bytes
}
