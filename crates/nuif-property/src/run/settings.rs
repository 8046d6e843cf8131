//! The settings of a run, and how the environment overrides them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::Test;
use super::drift::OnDrift;
use super::folder::{property_folder, unescaped};
use super::mode::Mode;
use crate::case::Limits;
use crate::search::Crew;
use crate::shrink::Plan;
use crate::source::Detail;
use crate::store::Store;
use crate::units::{parse_size, parse_time};
use crate::worker::Worker;

pub(super) const DEFAULT_CASES: u64 = 256;
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(300);

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) mode: Mode,
    pub(super) cases: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) shrink_time: Option<Duration>,
    pub(super) seed: Option<u64>,
    pub(super) threads: Option<usize>,
    /// Set on a thread that only helps with the search of another.
    pub(super) crew: Option<Arc<Crew>>,
    /// Where these three are unset, a stored crash decides for itself, and then the defaults.
    pub(super) isolates: Option<bool>,
    pub(super) timeout: Option<Duration>,
    pub(super) memory: Option<u64>,
    pub(super) store: Option<PathBuf>,
    pub(super) name: Option<String>,
    pub(super) shows_statistics: bool,
    /// The directory for a log of the cases.
    pub(super) observe: Option<PathBuf>,
    pub(super) reduces_fixtures: bool,
    pub(super) coverage: Vec<(String, f64)>,
    pub(super) on_drift: OnDrift,
    /// The tokens of `#[example(choices = "..")]`, each with its index among all examples.
    pub(super) pinned_examples: Vec<(usize, &'static str)>,
    pub(super) reads_environment: bool,
    /// Set if the attribute made the property.
    pub(super) test: Option<Test>,
    #[cfg(feature = "__benchmark")]
    pub(super) skipped_pass: Option<&'static str>,
}

impl Settings {
    /// The error names the variable that is malformed.
    pub(super) fn with_environment(mut self) -> Result<Self, String> {
        const A_TIME: &str = "a time such as 500ms, 30s or 10m";
        let switch = |name: &str| variable(name, "0 or 1", parse_switch);
        let cases = variable("NUIF_CASES", "a number of cases", parse_number)?;
        let time = variable("NUIF_TIME", A_TIME, parse_time)?;
        // Either one replaces the whole budget, or a count in the code would cut a long run short.
        if cases.is_some() || time.is_some() {
            (self.cases, self.time) = (cases, time);
        }
        self.shrink_time = variable("NUIF_SHRINK_TIME", A_TIME, parse_time)?.or(self.shrink_time);
        self.seed = variable("NUIF_SEED", "a number below 2^64", parse_number)?.or(self.seed);
        let count = |text: &str| parse_number(text).filter(|it| *it > 0)?.try_into().ok();
        self.threads = variable("NUIF_THREADS", "a number above 0", count)?.or(self.threads);
        self.mode = Mode::from_environment(self.test.map(|test| test.name())).unwrap_or(self.mode);
        self.shows_statistics = switch("NUIF_STATISTICS")?.unwrap_or(self.shows_statistics);
        self.observe = env::var_os("NUIF_OBSERVE").filter(|it| !it.is_empty()).map(PathBuf::from);
        self.reduces_fixtures = switch("NUIF_REDUCE")?.unwrap_or(self.reduces_fixtures);
        if let Some(store) = env::var_os("NUIF_STORE").filter(|store| !store.is_empty()) {
            self.store = (store != "off").then(|| store.into());
        }
        let some_time = |text: &str| parse_time(text).filter(|time| !time.is_zero());
        let timeout = variable("NUIF_TIMEOUT", A_TIME, some_time)?;
        let memory = variable("NUIF_MEMORY", "a size such as 512MiB or 2GiB", parse_size)?;
        let implied = (timeout.is_some() || memory.is_some()).then_some(true);
        self.isolates = switch("NUIF_ISOLATE")?.or(implied).or(self.isolates);
        (self.timeout, self.memory) = (timeout.or(self.timeout), memory.or(self.memory));
        let is_in_ci =
            env::var_os("CI").is_some_and(|it| !["", "0", "false"].iter().any(|no| it == *no));
        let default = if is_in_ci { OnDrift::FailIfNamed } else { OnDrift::Warn };
        self.on_drift = variable("NUIF_DRIFT", "warn or fail", parse_on_drift)?.unwrap_or(default);
        self.reads_environment = true;
        Ok(self)
    }

    pub(super) fn property_name(&self) -> String {
        let of_thread = || thread::current().name().unwrap_or("property").to_owned();
        self.name.clone().unwrap_or_else(of_thread)
    }

    pub(super) fn expects_failure(&self) -> bool {
        self.test.is_some_and(|test| test.expected_panic.is_some())
    }

    /// An expected failure is a pass, and a passing run creates no files.
    pub(super) fn open_store(&self) -> Option<Store> {
        let root = self.store.as_ref().filter(|_| !self.expects_failure())?;
        Some(Store::new(self.own_directory(root)).also_reading(self.old_directory(root)))
    }

    /// A corpus stays where an earlier release began it.
    #[cfg(any(nuif_explore, test))]
    pub(super) fn corpus_directory(&self, root: &Path) -> PathBuf {
        Some(self.old_directory(root))
            .filter(|old| old.is_dir())
            .unwrap_or(self.own_directory(root))
    }

    /// This property's part of a store, or of a directory of corpora.
    fn own_directory(&self, root: &Path) -> PathBuf {
        let mut directory = root.to_owned();
        directory.extend(self.test.map(|test| test.target_folder().to_string()));
        directory.join(self.folder())
    }

    /// Where releases that did not escape the names of folders kept it.
    fn old_directory(&self, root: &Path) -> PathBuf {
        let mut directory = root.to_owned();
        directory.extend(self.test.map(|test| unescaped(&test.old_target_folder().to_string())));
        directory.join(unescaped(&self.folder()))
    }

    fn folder(&self) -> String {
        self.test.map_or_else(|| property_folder(&self.property_name()), |test| test.folder())
    }

    /// The worker for all cases, if they are isolated.
    pub(super) fn own_worker(&self) -> Option<Worker> {
        let is_wanted = match self.mode {
            Mode::Serve => false,
            Mode::Explore(_) | Mode::Minimize(_) => true,
            // A fuzzer's crash may well be an abort.
            Mode::Import(_) => self.isolates.unwrap_or(cfg!(unix)),
            _ => self.isolates == Some(true),
        };
        is_wanted.then(|| self.worker(Limits::default()))?
    }

    /// A worker with `limits` wherever the settings give none. Miri cannot start a process.
    pub(super) fn worker(&self, limits: Limits) -> Option<Worker> {
        let timeout = self.timeout.unwrap_or(limits.timeout);
        let memory = self.memory.unwrap_or(limits.memory);
        let test = self.test.filter(|_| !cfg!(miri))?;
        Some(Worker::new(test.worker_name(), Limits { timeout, memory }))
    }

    /// The plan for a failure whose shrinking starts now.
    pub(super) fn shrink_plan(&self) -> Plan {
        Plan {
            started: Instant::now(),
            time: self.shrink_time.unwrap_or(DEFAULT_SHRINK_TIME),
            confirmations: 1,
            detail: Detail::Choices,
            #[cfg(feature = "__benchmark")]
            skipped_pass: self.skipped_pass,
        }
    }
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

fn parse_on_drift(text: &str) -> Option<OnDrift> {
    match text {
        "warn" => Some(OnDrift::Warn),
        "fail" => Some(OnDrift::Fail),
        _ => None,
    }
}

fn parse_switch(text: &str) -> Option<bool> {
    match text {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    }
}
