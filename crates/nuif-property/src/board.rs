//! Shared memory on which a worker says what it is about to run, so that this outlives a crash.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::wire::Wire;

/// A number on the board.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// How many cases have begun. It is the worker's heartbeat.
    Begun,
    Passed,
    /// How many things the current case has recorded.
    Events,
    /// The value of `Begun` for which the note was posted.
    NoteFor,
    NoteLen,
}

const NOTE: usize = Slot::NoteLen as usize + 1;

#[derive(Clone, Copy)]
pub(crate) struct Board<'a>(pub(crate) &'a [AtomicU64]);

impl Board<'_> {
    /// Only the pages in use take any room.
    pub(crate) const WORDS: usize = 1 << 25;

    #[inline(always)]
    pub(crate) fn set(self, slot: Slot, value: u64) {
        self.0[slot as usize].store(value, Relaxed);
    }

    pub(crate) fn get(self, slot: Slot) -> u64 {
        self.0[slot as usize].load(Relaxed)
    }

    pub(crate) fn clear(self) {
        self.0[..NOTE].iter().for_each(|word| word.store(0, Relaxed));
    }

    /// Leaves a note on the current case. One that is too long cannot be read back.
    pub(crate) fn post(self, note: &impl Wire, buffer: &mut Vec<u8>) {
        buffer.clear();
        note.put(buffer);
        buffer.resize(buffer.len().next_multiple_of(8), 0);
        let (words, _) = buffer.as_chunks();
        for (slot, word) in self.0[NOTE..].iter().zip(words) {
            slot.store(u64::from_ne_bytes(*word), Relaxed);
        }
        self.set(Slot::NoteLen, words.len() as u64);
        self.set(Slot::NoteFor, self.get(Slot::Begun));
    }

    pub(crate) fn has_note(self) -> bool {
        self.get(Slot::NoteLen) > 0 && self.get(Slot::NoteFor) == self.get(Slot::Begun)
    }

    pub(crate) fn note<T: Wire>(self) -> Option<T> {
        let words = self.0[NOTE..].get(..self.get(Slot::NoteLen) as usize)?;
        let bytes: Vec<u8> =
            words.iter().flat_map(|word| word.load(Relaxed).to_ne_bytes()).collect();
        T::take(&mut &bytes[..]).filter(|_| self.has_note())
    }
}
