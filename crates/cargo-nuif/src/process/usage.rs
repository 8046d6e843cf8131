//! How much of the machine a process takes. Memory is known on Linux only.

use std::fs;
use std::time::Duration;

use rustix::process::Pid;
use rustix::time::{ClockId, clock_gettime};

/// The processor time of this process, without that of its children.
pub(crate) fn own_cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The most bytes that this process has had resident. `getrusage` would count its parent's too.
pub(crate) fn own_peak_memory() -> Option<u64> {
    bytes("/proc/self/status", "VmHWM:")
}

pub(crate) fn machine_memory() -> Option<u64> {
    bytes("/proc/meminfo", "MemTotal:")
}

/// Leaves out mapped files, which the system can take back.
pub(super) fn memory(process: Pid) -> Option<u64> {
    bytes(&format!("/proc/{}/status", process.as_raw_nonzero()), "RssAnon:")
}

fn bytes(path: &str, label: &str) -> Option<u64> {
    let table = fs::read(path).ok()?;
    let table = String::from_utf8_lossy(&table);
    let kibibytes = table.lines().find_map(|line| line.strip_prefix(label)?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<u64>().ok()? << 10)
}
