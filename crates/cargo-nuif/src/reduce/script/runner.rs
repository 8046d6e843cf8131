//! Starts runs and watches over them, all on one thread.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, io, mem};

use regex::bytes::Regex;
use tempfile::TempDir;

use super::capture::Capture;
use super::{Ending, ROOT_PREFIX, Run, Script, Workspace};
use crate::process::{Group, Signals, Warden, forbid_core_dumps};
use crate::reduce::error::Error;
use crate::reduce::subject::{Contents, Source};

/// The longest sleep, and so how often limits are checked.
const TICK: Duration = Duration::from_millis(50);

/// Any number of runs of one script, each under a key of the caller's. Dropping it kills them.
pub(crate) struct Runner<K> {
    // Runs end before the directory that holds theirs is removed.
    running: Vec<Running<K>>,
    /// Of runs that are over, for later runs to take.
    spares: Vec<Workspace>,
    root: TempDir,
    /// Only Linux has one.
    warden: Option<Warden>,
    script: Script,
    sources: Vec<Source>,
    signals: Signals,
    /// What must not be lost from a long output.
    patterns: Vec<Regex>,
    pub(crate) limits: Limits,
    pub(crate) counts: RunCounts,
}

/// When a run is killed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    /// In bytes. It is watched and not enforced by `setrlimit`, which sanitizers cannot run under
    /// and which would make a greedy run look like a crash.
    pub(crate) memory: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RunCounts {
    pub(crate) started: u64,
    pub(crate) timeouts: u64,
    pub(crate) over_memory: u64,
}

struct Running<K> {
    key: K,
    // The processes die before their directory is removed.
    group: Group,
    workspace: Workspace,
    streams: [Capture; 2],
    /// Grows only while we watch: a run is not to blame for a pipe that we left full.
    age: Duration,
    next_weighing: Duration,
    peak_memory: u64,
}

impl<K: Copy> Runner<K> {
    pub(crate) fn new(
        script: Script,
        sources: &[Source],
        patterns: Vec<Regex>,
    ) -> Result<Self, Error> {
        let signals = Signals::listen().map_err(Error::Processes)?;
        forbid_core_dumps().map_err(Error::Processes)?;
        let root = tempfile::Builder::new().prefix(ROOT_PREFIX).tempdir();
        let root = root.map_err(Error::write(&env::temp_dir()))?;
        let warden = Warden::start(root.path()).ok();
        let sources = sources.to_vec();
        let (running, spares, limits, counts) = Default::default();
        Ok(Self {
            running,
            spares,
            root,
            warden,
            script,
            sources,
            signals,
            patterns,
            limits,
            counts,
        })
    }

    pub(crate) fn start(&mut self, key: K, contents: &Contents<'_>) -> Result<(), Error> {
        let home = self.root.path().join(self.counts.started.to_string());
        let (spare, surroundings) = (self.spares.pop(), self.script.surroundings.as_ref());
        let workspace = Workspace::holding(home, spare, &self.sources, contents, surroundings);
        let workspace = workspace.map_err(Error::write(self.root.path()))?;
        let capture = || Capture::new().map_err(Error::Processes);
        let streams = [capture()?, capture()?];
        let spawned = self.script.spawn(&workspace, &streams);
        let group = spawned.map_err(|cause| Error::Start { command: self.command(), cause })?;
        self.running.push(Running {
            key,
            group,
            workspace,
            streams,
            age: Duration::ZERO,
            next_weighing: TICK,
            peak_memory: 0,
        });
        self.counts.started += 1;
        self.tell_warden();
        Ok(())
    }

    /// Called whenever a run starts or ends, since the id of one that has ended may become another's.
    fn tell_warden(&self) {
        if let Some(warden) = &self.warden {
            warden.guard(self.running.iter().map(|running| &running.group));
        }
    }

    /// The key of each run under way.
    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = K> {
        self.running.iter().map(|running| running.key)
    }

    /// Kills all other runs.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(K) -> bool) {
        let count = self.running.len();
        let unwanted = self.running.extract_if(.., |running| !is_wanted(running.key));
        self.spares.extend(unwanted.map(|running| running.workspace));
        if self.running.len() < count {
            self.tell_warden();
        }
    }

    /// Sleeps for a moment at most, and returns the runs that have ended.
    pub(crate) fn wait(&mut self) -> io::Result<Vec<(K, Run)>> {
        let start = Instant::now();
        let streams = self.running.iter().flat_map(|running| &running.streams);
        self.signals.sleep(streams.map(|stream| &stream.pipe), TICK)?;
        self.running.iter_mut().for_each(|running| running.read(&self.patterns));
        // A longer sleep means that we were suspended.
        let watched = start.elapsed().min(2 * TICK);
        let mut ended = Vec::new();
        for mut running in mem::take(&mut self.running) {
            running.age += watched;
            match self.ending(&mut running)? {
                Some(ending) => ended.push(self.finish(running, ending)),
                None => self.running.push(running),
            }
        }
        if !ended.is_empty() {
            self.tell_warden();
        }
        Ok(ended)
    }

    fn ending(&mut self, running: &mut Running<K>) -> io::Result<Option<Ending>> {
        if let Some(status) = running.group.try_wait()? {
            running.read(&self.patterns);
            return Ok(Some(status.into()));
        }
        if self.limits.time.is_some_and(|limit| running.age >= limit) {
            self.counts.timeouts += 1;
            return Ok(Some(Ending::Timeout));
        }
        running.weigh();
        if self.limits.memory.is_some_and(|limit| running.peak_memory > limit) {
            self.counts.over_memory += 1;
            return Ok(Some(Ending::OverMemory));
        }
        Ok(None)
    }

    fn finish(&mut self, running: Running<K>, ending: Ending) -> (K, Run) {
        let Running { key, workspace, streams, age, peak_memory, .. } = running;
        self.spares.push(workspace);
        let [stdout, stderr] = streams.map(|stream| stream.bytes);
        (key, Run { ending, time: age, memory: peak_memory, stdout, stderr })
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.signals.is_interrupted()
    }

    /// The command line of a run, for people to read.
    pub(crate) fn command(&self) -> String {
        let path = |source: &Source| PathBuf::from("DIR").join(&source.name);
        self.script.display(&Vec::from_iter(self.sources.iter().map(path)))
    }
}

impl<K> Running<K> {
    fn read(&mut self, patterns: &[Regex]) {
        self.streams.iter_mut().for_each(|stream| stream.read(patterns));
    }

    /// Does nothing more than once a tick, so short runs cost nothing.
    fn weigh(&mut self) {
        if self.age >= self.next_weighing {
            self.peak_memory = self.peak_memory.max(self.group.memory());
            self.next_weighing = self.age + TICK;
        }
    }
}
