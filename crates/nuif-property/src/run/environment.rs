//! Settings from environment variables.

use std::env;
use std::path::PathBuf;

use super::Runner;
use super::runner::Task;
use crate::explore::Goal;
use crate::source::Stop;
use crate::units::{parse_size, parse_time};

impl Runner {
    /// Lets `NUIF_CASES`, `NUIF_TIME`, `NUIF_SHRINK_TIME`, `NUIF_SEED`, `NUIF_REPLAY`, `NUIF_STORE`,
    /// `NUIF_STATISTICS`, `NUIF_REDUCE` and `NUIF_IMPORT` override the settings made so far, and for
    /// the attribute `NUIF_ISOLATE`, `NUIF_TIMEOUT` and `NUIF_MEMORY` too. An empty variable counts as
    /// unset.
    ///
    /// `NUIF_CASES` and `NUIF_TIME` each replace both the count and the time. `NUIF_STORE` is `off`
    /// or a directory; cargo starts a test in its package, so a relative one starts there.
    ///
    /// # Panics
    ///
    /// If a value is malformed. The message names the variable.
    #[track_caller]
    pub fn env(self) -> Self {
        // A fuzzer calls for every case, and has settings of its own.
        if matches!(self.task, Task::Fuzz(_)) {
            return self;
        }
        match self.with_environment() {
            Ok(runner) => runner,
            Err(message) => Stop::Misuse(message).raise(),
        }
    }

    pub(super) fn with_environment(mut self) -> Result<Self, String> {
        const A_TIME: &str = "a time such as 500ms, 30s or 10m";
        let cases = variable("NUIF_CASES", "a number of cases", parse_number)?;
        let time = variable("NUIF_TIME", A_TIME, parse_time)?;
        // Either one replaces the whole budget, or a count in the code would cut a long run short.
        if cases.is_some() || time.is_some() {
            (self.cases, self.time) = (cases, time);
        }
        self.shrink_time =
            variable("NUIF_SHRINK_TIME", A_TIME, parse_time)?.unwrap_or(self.shrink_time);
        self.seed = variable("NUIF_SEED", "a number below 2^64", parse_number)?.or(self.seed);
        self.task = task()?.unwrap_or(self.task);
        self.shows_statistics =
            variable("NUIF_STATISTICS", "0 or 1", parse_switch)?.unwrap_or(self.shows_statistics);
        self.reduces_fixtures =
            variable("NUIF_REDUCE", "0 or 1", parse_switch)?.unwrap_or(self.reduces_fixtures);
        if let Some(store) = path("NUIF_STORE") {
            self.store = (store.as_os_str() != "off").then_some(store);
        }
        let some_time = |text: &str| parse_time(text).filter(|time| !time.is_zero());
        if let Some(timeout) = variable("NUIF_TIMEOUT", A_TIME, some_time)? {
            self = self.timeout(timeout);
        }
        if let Some(memory) = variable("NUIF_MEMORY", "a size such as 512MiB or 2GiB", parse_size)?
        {
            self = self.memory(memory);
        }
        self.isolation.is_wanted =
            variable("NUIF_ISOLATE", "0 or 1", parse_switch)?.or(self.isolation.is_wanted);
        self.reads_environment = true;
        Ok(self)
    }
}

/// The first two are how `cargo nuif explore` starts a test.
fn task() -> Result<Option<Task>, String> {
    let replay = variable("NUIF_REPLAY", "a token", |token| Some(Task::Replay(token.to_owned())))?;
    Ok(path("NUIF_EXPLORE")
        .map(|corpora| Task::Explore(Goal::Search, corpora))
        .or(path("NUIF_MINIMIZE").map(|corpora| Task::Explore(Goal::Minimize, corpora)))
        .or(path("NUIF_IMPORT").map(Task::Import))
        .or(replay))
}

fn path(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn variable<T>(
    name: &str,
    expected: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else { return Ok(None) };
    match value.to_str().and_then(|value| parse(value.trim())) {
        None => Err(format!("{name} is {value:?}, but should be {expected}")),
        parsed => Ok(parsed),
    }
}

fn parse_number(text: &str) -> Option<u64> {
    let digits = text.replace('_', "");
    match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}

fn parse_switch(text: &str) -> Option<bool> {
    match text {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    }
}
