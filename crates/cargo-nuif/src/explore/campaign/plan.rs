//! What the user has asked of a campaign.

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher, RandomState};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::explore::property::Property;
use crate::explore::selection::Shard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Search,
    Minimize,
}

pub(crate) struct Plan {
    pub(crate) goal: Goal,
    /// An absolute path.
    pub(crate) corpus: PathBuf,
    pub(crate) jobs: usize,
    pub(crate) time: Option<Duration>,
    pub(crate) fails_fast: bool,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<u64>,
}

impl Plan {
    /// Short enough to type, and for any reader of JSON to keep exact.
    pub(crate) fn random_seed() -> u64 {
        RandomState::new().hash_one(()) >> 32
    }

    /// How long a turn may be while some of `count` properties still wait for their first.
    pub(super) fn first_turn(&self, count: usize) -> Duration {
        // Half of an even share, as processes take a while to start and to stop.
        let share = (self.jobs as f64 / count as f64).min(1.0) / 2.0;
        self.time.map_or(Duration::MAX, |time| time.mul_f64(share))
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
