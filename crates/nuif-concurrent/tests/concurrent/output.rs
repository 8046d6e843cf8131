//! What a user sees of a race, in this process, in a worker and on several threads.

use std::env;
use std::process::Command;

use nuif_concurrent::{Schedule, Threads};
use nuif_property::prelude::*;

use crate::{schedules, threads};

/// The properties below fail only in a child that has this set.
const MARK: &str = "IS_CHILD_OF_A_TEST";

fn output_of(test: &str, (variable, value): (&str, &str)) -> String {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", "--nocapture", &format!("output::{test}")]);
    child.env(MARK, "1").env("NUIF_STORE", "off").env("NUIF_SEED", "1").env("RUST_BACKTRACE", "0");
    String::from_utf8(child.env(variable, value).output().unwrap().stderr).unwrap()
}

fn in_child(property: impl FnOnce()) {
    if env::var_os(MARK).is_some() {
        property();
    }
}

#[nuif_property]
fn operations(threads: Threads<threads::Op>) {
    in_child(|| threads::lost_update(threads));
}

#[nuif_property]
fn assertion(schedule: Schedule) {
    in_child(|| schedule.run(schedules::lost_update));
}

#[nuif_property]
fn deadlock(schedule: Schedule) {
    in_child(|| schedule.run(schedules::lock_order));
}

#[nuif_property]
fn spawned(schedule: Schedule) {
    in_child(|| schedule.run(schedules::read_too_early));
}

#[test]
fn shuttle_prints_nothing_and_the_report_is_the_same_everywhere() {
    let isolated = ("NUIF_ISOLATE", if cfg!(unix) { "1" } else { "0" });
    for test in ["operations", "assertion", "deadlock"] {
        let reports = [("NUIF_THREADS", "1"), ("NUIF_THREADS", "3"), isolated].map(|setting| {
            let output = output_of(test, setting);
            let (before, report) =
                output.split_once("property `").unwrap_or_else(|| panic!("{output}"));
            let is_ours = |line: &str| line.starts_with("----") || line.starts_with("shrinking ");
            assert!(before.lines().all(|line| line.is_empty() || is_ours(line)), "{output}");
            report.split("shrunk:").next().unwrap().to_owned()
        });
        assert!(reports[0].contains("| thread 2"), "{}", reports[0]);
        assert_eq!([&reports[1], &reports[2]], [&reports[0]; 2]);
    }
}

/// Nothing can stop shuttle's line for such a panic. It comes for the case that was found, once more
/// when that is recorded, and for the reported one.
#[cfg(unix)]
#[test]
fn a_panic_in_a_spawned_thread_is_shrunk_out_of_sight() {
    let output = output_of("spawned", ("NUIF_THREADS", "1"));
    assert!(output.contains("read too early") && !output.contains("Task failed"), "{output}");
    assert!(output.matches("test panicked in task").count() <= 3, "{output}");
}
