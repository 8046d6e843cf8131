//! The way that another tool's shrinker has gone from the value of a seed.

use super::{Kind, Node};

/// So that a word, with the bit that ends it, is a `u64`.
const MOVES_IN_A_WORD: usize = 63;

/// What a shrinker is asked for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// The last candidate passed, so another in its place.
    Aside = 0,
    /// The last value failed, so its first candidate.
    Down = 1,
}

/// Moves as bits, from the lowest on, in words that each end with a set bit. A path has a move for every
/// run of the test, so with a node for each, every run would be slower than the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(Vec<u64>);

impl Path {
    /// Any numbers make some path, so that a damaged tape needs no error of its own.
    pub(crate) fn of(words: impl IntoIterator<Item = i128>) -> Self {
        Self(words.into_iter().map(|word| (word as u64).max(1)).collect())
    }

    pub(crate) fn nodes(&self, depth: u16) -> impl Iterator<Item = Node> {
        self.0.iter().map(move |word| Node::new(Kind::Path, depth, (*word).into()))
    }

    pub(crate) fn len(&self) -> usize {
        let Some((last, full)) = self.0.split_last() else { return 0 };
        full.len() * MOVES_IN_A_WORD + last.ilog2() as usize
    }

    pub(crate) fn push(&mut self, next: Move) {
        let (word, bit) = (self.len() / MOVES_IN_A_WORD, self.len() % MOVES_IN_A_WORD);
        self.0.resize(word + 1, 1);
        self.0[word] = self.0[word] ^ 1 << bit | (2 | next as u64) << bit;
    }
}

#[cfg(any(feature = "proptest", feature = "quickcheck"))]
impl Path {
    pub(crate) fn get(&self, index: usize) -> Move {
        let bit = self.0[index / MOVES_IN_A_WORD] >> (index % MOVES_IN_A_WORD) & 1;
        if bit == 1 { Move::Down } else { Move::Aside }
    }

    pub(crate) fn start(&self, len: usize) -> Self {
        let mut start = Self(self.0[..len / MOVES_IN_A_WORD].to_vec());
        (len - len % MOVES_IN_A_WORD..len).for_each(|index| start.push(self.get(index)));
        start
    }

    pub(crate) fn starts_with(&self, other: &Self) -> bool {
        other.len() <= self.len() && self.start(other.len()).0 == other.0
    }
}

/// The moves of all the paths on a tape.
pub(crate) fn move_count(tape: &[Node]) -> usize {
    let words = tape.iter().filter(|node| node.kind == Kind::Path);
    words.map(|node| node.value.max(1).ilog2() as usize).sum()
}
