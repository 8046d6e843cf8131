//! What a test asks of its worker. Each message and answer is CBOR, after its length.
//!
//! The first message is the memory cap, and its answer says that the worker is ready.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::case::Part;
use crate::search::Search;
use crate::source::{Journal, Known, Tried};
use crate::supply::Script;
use crate::tape::{Fingerprint, Packed};

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Record {
        case: Box<(Part, Script, Journal)>,
        news: Option<News>,
        last_checkpoint: Option<u64>,
    },
    Search(Search),
    #[cfg(any(nuif_explore, test))]
    Explore(crate::explore::Round),
    Quit,
}

/// What the shrinker knows, without the tried tapes that the worker has been sent before.
#[derive(Serialize, Deserialize)]
pub(super) struct News {
    best: Packed,
    is_first: bool,
    tried: Vec<Fingerprint>,
}

impl News {
    /// `sent` is the id of the tried tapes that the worker holds, and their number.
    pub(super) fn of(Known { best, tried, .. }: &Known, sent: &mut Option<(u64, usize)>) -> Self {
        let sent = sent.replace((tried.id, tried.in_order.len())).filter(|(id, _)| *id == tried.id);
        let tried = tried.in_order[sent.map_or(0, |(_, count)| count)..].to_vec();
        Self { best: Packed(best.nodes().to_vec()), is_first: sent.is_none(), tried }
    }

    pub(super) fn add_to(self, tried: &mut Arc<Tried>) -> Known {
        if self.is_first {
            *tried = Arc::new(Tried::new());
        }
        self.tried.into_iter().for_each(|tape| Arc::make_mut(tried).insert(tape));
        Known::new(self.best.0, Arc::clone(tried))
    }
}

pub(super) fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![0; 8];
    ciborium::into_writer(message, &mut bytes).expect("writing to memory cannot fail");
    let len = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&len.to_ne_bytes());
    bytes
}
