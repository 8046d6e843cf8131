//! A child together with all that it starts.

use std::os::unix::process::CommandExt as _;
use std::process::{Child, Command, ExitStatus};
use std::{fs, io};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};

use super::usage;

/// A child that leads a process group of its own. Dropping it kills the whole group.
pub(crate) struct Group {
    leader: Child,
    status: Option<ExitStatus>,
}

impl Group {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.process_group(0).spawn()?, status: None })
    }

    /// How the leader ended, if it has. Whatever it left running in the group is killed.
    pub(crate) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The group is killed before its leader is reaped. After that, its id could be another's.
        if self.status.is_none() && self.has_leader_ended()? {
            _ = kill_process_group(self.id(), Signal::KILL);
            self.status = Some(self.leader.wait()?);
        }
        Ok(self.status)
    }

    /// Leaves the leader unreaped.
    fn has_leader_ended(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        // macOS also reports a child that has only been stopped, though it is not asked to.
        let change = waitid(WaitId::Pid(self.id()), peek)?;
        Ok(change.is_some_and(|it| it.exited() || it.killed() || it.dumped()))
    }

    /// The bytes that the leader and its descendants hold now, or 0 if the system does not say.
    pub(crate) fn memory(&self) -> u64 {
        family(self.id()).into_iter().filter_map(usage::memory).sum()
    }

    pub(super) fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.status.is_none() {
            kill_family(self.id());
            // The leader may have left its group.
            _ = self.leader.kill();
            _ = self.leader.wait();
        }
    }
}

/// Descendants such as `timeout` lead groups of their own, and those are killed too.
pub(super) fn kill_family(leader: Pid) {
    for process in family(leader) {
        _ = kill_process_group(process, Signal::KILL);
    }
}

/// The leader and, on Linux, its descendants.
fn family(leader: Pid) -> Vec<Pid> {
    let mut family = Vec::new();
    let mut unvisited = vec![leader];
    while let Some(process) = unvisited.pop() {
        unvisited.extend(children(process));
        family.push(process);
    }
    family
}

fn children(process: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero()));
    let lists: String = (threads.into_iter().flatten().flatten())
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// Children inherit the limit. Setting it in each of them would need a `fork`, which is slow for a
/// process that holds a large input.
pub(crate) fn forbid_core_dumps() -> io::Result<()> {
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) })?)
}
