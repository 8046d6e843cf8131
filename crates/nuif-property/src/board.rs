//! The board: memory that a worker shares with its test. The worker writes there which case it is
//! about to run, so that this is still known after the case has crashed.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read as _, Seek as _, SeekFrom};
use std::slice;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapOptions, MmapRaw};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A number on the board.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// How many cases have begun. While it stands still, a case may be hanging.
    Begun,
    Passed,
    /// The value of `Begun` for which the test has seen the timeout pass, and the one for which the
    /// worker has then started the case a second time.
    Overdue,
    Repeated,
    /// How many checkpoints the current case has passed.
    Checkpoints,
    /// The value of `Begun` for which the note was posted.
    NoteFor,
    NoteLen,
    /// What the current case of a search needs beside its seed: how many detours it has taken, and
    /// how long its filters persist.
    Detours,
    FilterAttempts,
    /// How many bytes of the file have room on the disk. Touching another on a full disk is SIGBUS.
    Reserved,
}

const SLOTS: usize = Slot::Reserved as usize + 1;
pub(crate) const MOST_DETOURS: usize = 512;
/// Where the note starts, after the slots and the detours.
const NOTE: usize = (SLOTS + MOST_DETOURS) * size_of::<u64>();
const LEN: usize = 256 << 20;

#[derive(Debug)]
pub(crate) struct Board {
    file: File,
    memory: MmapRaw,
    /// Where a note is put together. Its lock also keeps two threads from posting at once.
    draft: Mutex<Vec<u8>>,
}

impl Board {
    /// Makes a board of an empty file. Only the pages in use take any room.
    pub(crate) fn create(file: File) -> io::Result<Self> {
        io::copy(&mut io::repeat(0).take(NOTE as u64), &mut &file)?;
        file.set_len(LEN as u64)?;
        let board = Self::open(file)?;
        board.set(Slot::Reserved, NOTE as u64);
        Ok(board)
    }

    /// Joins a board that another process has created.
    pub(crate) fn open(file: File) -> io::Result<Self> {
        let memory = MmapOptions::new().len(LEN).map_raw(&file)?;
        Ok(Self { file, memory, draft: Mutex::default() })
    }

    #[inline(always)]
    fn slot(&self, slot: Slot) -> &AtomicU64 {
        &self.words()[slot as usize]
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64; SLOTS + MOST_DETOURS] {
        // SAFETY: the mapping starts on a page, and these words are only ever used as atomics.
        unsafe { &*self.memory.as_ptr().cast() }
    }

    pub(crate) fn add_detour(&self, bits: u64) {
        let count = self.get(Slot::Detours);
        if let Some(word) = self.words().get(SLOTS + count as usize) {
            word.store(bits, Relaxed);
            self.set(Slot::Detours, count + 1);
        }
    }

    pub(crate) fn detours(&self) -> impl Iterator<Item = u64> {
        let words = self.words()[SLOTS..].iter().take(self.get(Slot::Detours) as usize);
        words.map(|word| word.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn set(&self, slot: Slot, value: u64) {
        self.slot(slot).store(value, Relaxed);
    }

    pub(crate) fn get(&self, slot: Slot) -> u64 {
        self.slot(slot).load(Relaxed)
    }

    pub(crate) fn clear(&self) {
        for slot in [
            Slot::Begun,
            Slot::Passed,
            Slot::Overdue,
            Slot::Repeated,
            Slot::Checkpoints,
            Slot::NoteLen,
        ] {
            self.set(slot, 0);
        }
    }

    /// Runs the case that has just begun. If it ends late, it runs again: its time may have gone into
    /// set-up that happens only once, such as a `LazyLock`.
    #[inline(always)]
    pub(crate) fn timed<T>(board: Option<&Self>, mut case: impl FnMut() -> T) -> T {
        loop {
            let result = case();
            match board {
                Some(board) if board.slot(Slot::Overdue).load(Relaxed) > 0 && board.repeat() => {}
                _ => return result,
            }
        }
    }

    /// Whether the current case is overdue and has yet to be repeated, which it then is.
    fn repeat(&self) -> bool {
        let begun = self.get(Slot::Begun);
        self.get(Slot::Overdue) == begun && self.slot(Slot::Repeated).swap(begun, Relaxed) != begun
    }

    /// Leaves a note on the current case.
    pub(crate) fn post(&self, note: &impl Serialize) -> io::Result<()> {
        let mut draft = self.draft.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        draft.clear();
        ciborium::into_writer(note, &mut *draft).map_err(io::Error::other)?;
        self.reserve(NOTE + draft.len()).map_err(|error| {
            io::Error::other(format!("a worker cannot note its case in a temporary file: {error}"))
        })?;
        // SAFETY: `reserve` has checked the length, and the note is only read once this process is dead.
        unsafe { self.memory.as_mut_ptr().add(NOTE).copy_from(draft.as_ptr(), draft.len()) };
        self.set(Slot::NoteLen, draft.len() as u64);
        self.set(Slot::NoteFor, self.get(Slot::Begun));
        Ok(())
    }

    fn reserve(&self, len: usize) -> io::Result<()> {
        let reserved = self.get(Slot::Reserved);
        if len > LEN {
            return Err(io::Error::other(format!("a case takes more than {} MiB", LEN >> 20)));
        } else if len as u64 > reserved {
            let wanted = len.next_power_of_two() as u64;
            (&self.file).seek(SeekFrom::Start(reserved))?;
            io::copy(&mut io::repeat(0).take(wanted - reserved), &mut &self.file)?;
            self.set(Slot::Reserved, wanted);
        }
        Ok(())
    }

    pub(crate) fn has_note(&self) -> bool {
        self.get(Slot::NoteLen) > 0 && self.get(Slot::NoteFor) == self.get(Slot::Begun)
    }

    /// What a worker that has since died posted on its last case.
    pub(crate) fn note<T: DeserializeOwned>(&self) -> Option<T> {
        let len = (self.get(Slot::NoteLen) as usize).min(LEN - NOTE);
        // SAFETY: these bytes lie within the mapping, and their only writer is gone.
        let bytes = unsafe { slice::from_raw_parts(self.memory.as_ptr().add(NOTE), len) };
        ciborium::from_reader(bytes).ok().filter(|_| self.has_note())
    }
}
