//! The same inputs, written in each library.

pub mod floor;
pub mod ours;
#[cfg(feature = "peers")]
pub(crate) mod peers;

use crate::Trial;
use crate::needles::Haystacks;
use crate::workloads::Workload;

/// A library that is measured beside ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    /// Hegel's Rust front end.
    Hegel,
    /// proptest.
    Proptest,
    /// chaos_theory.
    ChaosTheory,
    /// quickcheck.
    Quickcheck,
    /// Uniform values from ChaCha8, with no framework.
    Floor,
}

impl Library {
    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hegel => "hegeltest",
            Self::Proptest => "proptest",
            Self::ChaosTheory => "chaos_theory",
            Self::Quickcheck => "quickcheck",
            Self::Floor => "ChaCha8",
        }
    }
}

/// All that is written in one peer.
pub struct Peer {
    /// Which it is.
    pub library: Library,
    /// The challenges that it can express.
    pub challenges: Vec<Challenge>,
    /// One workload of each shape.
    pub workloads: Vec<Workload>,
    /// Its default generators.
    pub haystacks: Haystacks,
}

/// A peer's version of a [`Problem`](crate::Problem).
pub struct Challenge {
    /// The name of the problem.
    pub name: &'static str,
    /// One run from a seed.
    pub trial: Box<dyn Fn(u64) -> Option<Trial>>,
}

/// The peers, or none without the feature `peers`.
pub fn peers() -> Vec<Peer> {
    #[cfg(feature = "peers")]
    return peers::all();
    #[cfg(not(feature = "peers"))]
    Vec::new()
}

/// The challenges through one of our bridges, and by the tool on its other side.
pub struct Bridge {
    /// That tool.
    pub library: Library,
    /// Found and shrunk through the bridge.
    pub through_bridge: Vec<Challenge>,
    /// In the same order. Each seed gives the same first failure, which the tool's own runner shrinks.
    pub by_tool: Vec<Challenge>,
}

/// The bridges, or none without the feature `peers`.
pub fn bridges() -> Vec<Bridge> {
    #[cfg(feature = "peers")]
    return peers::bridges::all();
    #[cfg(not(feature = "peers"))]
    Vec::new()
}
