//! What the user has asked of a campaign.

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher, RandomState};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::explore::property::Property;
use crate::explore::selection::Shard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::explore) enum Goal {
    Search,
    Minimize,
}

pub(in crate::explore) struct Plan {
    pub(in crate::explore) goal: Goal,
    /// An absolute path.
    pub(in crate::explore) corpus: PathBuf,
    pub(in crate::explore) jobs: usize,
    pub(in crate::explore) time: Option<Duration>,
    pub(in crate::explore) fails_fast: bool,
    pub(in crate::explore) seed: u64,
    pub(in crate::explore) shard: Shard,
    pub(in crate::explore) timeout: Option<Duration>,
    pub(in crate::explore) memory: Option<u64>,
}

impl Plan {
    /// Short enough to type, and for any reader of JSON to keep exact.
    pub(in crate::explore) fn random_seed() -> u64 {
        RandomState::new().hash_one(()) >> 32
    }

    /// The command for a property that has been started `starts` times before.
    pub(super) fn command(&self, property: &Property, starts: usize) -> Command {
        let task = match self.goal {
            Goal::Search => "NUIF_EXPLORE",
            Goal::Minimize => "NUIF_MINIMIZE",
        };
        let seed =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((self.seed, self.shard, starts));
        let timeout = self.timeout.map(|time| format!("{}ms", time.as_millis().max(1)));
        let memory = self.memory.map(|bytes| format!("{}MiB", bytes.div_ceil(1 << 20)));
        let mut command = property.command();
        command.env(task, &self.corpus).env("NUIF_SEED", seed.to_string());
        command.envs(timeout.map(|it| ("NUIF_TIMEOUT", it)));
        command.envs(memory.map(|it| ("NUIF_MEMORY", it)));
        command
    }
}
