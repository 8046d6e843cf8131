//! An input together with the hash of its content.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// The blake3 hash of all that a value's [`Hash`] writes. It is not meant to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentHash(blake3::Hash);

/// An input for the test. It dereferences to the value, and a clone shares it.
#[derive(Debug)]
pub struct Candidate<T> {
    value: Arc<T>,
    hash: ContentHash,
}

impl<T> Candidate<T> {
    pub(crate) fn new(value: T) -> Self
    where
        T: Hash,
    {
        let mut hasher = Blake3(blake3::Hasher::new());
        value.hash(&mut hasher);
        Self { value: Arc::new(value), hash: ContentHash(hasher.0.finalize()) }
    }

    /// Tells this candidate from all others.
    pub fn content_hash(&self) -> ContentHash {
        self.hash
    }

    pub(crate) fn into_value(self) -> T
    where
        T: Clone,
    {
        Arc::unwrap_or_clone(self.value)
    }
}

impl<T> Clone for Candidate<T> {
    fn clone(&self) -> Self {
        Self { value: Arc::clone(&self.value), hash: self.hash }
    }
}

impl<T> Deref for Candidate<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let mut first = [0; 8];
        self.0.finalize_xof().fill(&mut first);
        u64::from_le_bytes(first)
    }
}
