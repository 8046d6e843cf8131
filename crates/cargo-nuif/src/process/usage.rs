//! How much of the machine a process takes. Memory is known on Linux only.

use std::fs;
use std::path::Path;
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

/// The machine's memory, or a container's limit if that is lower.
pub(crate) fn usable_memory() -> Option<u64> {
    let machine = bytes("/proc/meminfo", "MemTotal:")?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    Some(machine.min(lowest_limit(&groups, "/sys/fs/cgroup".as_ref()).unwrap_or(machine)))
}

/// The lowest memory limit of these control groups and those above them. A container may see its
/// own group as the root, and then the rest of the path leads nowhere.
fn lowest_limit(groups: &str, mount: &Path) -> Option<u64> {
    let of_group = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(path).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(of_group).min()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_counts_in_either_version_of_control_groups() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("pod/memory.max", "700\n"),
            ("pod/job/memory.max", "max\n"),
            ("pod/job/step/memory.max", "900\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(lowest_limit("0::/pod/job/step\n", mount.path()), Some(700));
        assert_eq!(lowest_limit("4:memory:/docker/1f\n0::/\n", mount.path()), Some(500));
        assert_eq!(lowest_limit("1:cpu:/pod\n0::/\n", mount.path()), None);
    }
}
