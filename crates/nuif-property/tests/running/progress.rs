//! What a long shrink says while libtest captures its output. Each test runs itself as a child.

use std::io::{self, BufRead as _, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use nuif_property::prelude::*;

const CHILD: &str = "PROGRESS_TEST_CHILD";

/// Fails from 100 on. In a child, the evaluation after the first failure lasts until standard input
/// closes, so the shrink is as long as the parent needs it to be.
fn stalling(number: u32) {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    if HAS_FAILED.fetch_or(number >= 100, Ordering::Relaxed) && env::var_os(CHILD).is_some() {
        let (closed, wait) = mpsc::channel();
        thread::spawn(move || closed.send(io::stdin().lines().count()));
        // If nothing is ever said, the parent should fail rather than hang.
        if wait.recv_timeout(Duration::from_secs(60)).is_err() {
            std::process::exit(1);
        }
    }
    assert!(number < 100, "too large\nby far");
}

/// Runs `test` in a child, which must pass. While that is still shrinking, `meanwhile` is shown the
/// lines that came before its first figures, without their prefix.
fn with_notice(test: &str, store: &Path, meanwhile: impl FnOnce(&[String])) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", test]).env(CHILD, store).env_remove("RUST_TEST_NOCAPTURE");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let prefix = format!("shrinking {test}: ");
    let said = lines.filter_map(|line| Some(line.strip_prefix(&prefix)?.to_owned()));
    meanwhile(&Vec::from_iter(said.take_while(|line| !line.starts_with("1 choice, after "))));
    assert!(child.wait().unwrap().success());
}

fn shrinks_to_100(runner: Runner) {
    let report = runner.seed(0).run_with(any(), stalling);
    assert!(report.failures()[0].inputs().eq(["100"]), "{report}");
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_stalled_shrink_says_what_failed_and_where_it_is_stored() {
    if let Some(store) = env::var_os(CHILD) {
        return shrinks_to_100(Runner::new().store(store));
    }
    let store = tempfile::tempdir().unwrap();
    let test = "progress::a_stalled_shrink_says_what_failed_and_where_it_is_stored";
    with_notice(test, store.path(), |notice| {
        let [failure, stored] = notice else { panic!("{notice:?}") };
        assert!(failure.starts_with(&format!("failed at {}:", file!())), "{failure}");
        assert!(failure.ends_with(": too large"), "{failure}");
        let path = Path::new(stored.strip_prefix("the unshrunk case is in ").unwrap());
        assert!(path.starts_with(store.path()) && path.is_file(), "{stored}");
    });
}

#[test]
#[cfg_attr(miri, ignore)]
fn with_no_store_it_says_how_to_replay_the_case() {
    if env::var_os(CHILD).is_some() {
        return shrinks_to_100(Runner::new());
    }
    let test = "progress::with_no_store_it_says_how_to_replay_the_case";
    with_notice(test, Path::new("unused"), |notice| {
        let [_, command] = notice else { panic!("{notice:?}") };
        let token = command.split('"').nth(1).unwrap();
        let replayed = Runner::new().replay(token).run_with(any(), stalling);
        assert_eq!(replayed.failures()[0].message(), "too large\nby far");
    });
}

#[nuif_property(seed = 0)]
#[should_panic(expected = "too large")]
fn expected_to_fail(number: u32) {
    stalling(number);
}

#[test]
#[cfg_attr(miri, ignore)]
fn an_expected_failure_is_not_announced_and_still_passes() {
    with_notice("progress::expected_to_fail", Path::new("unused"), |notice| {
        assert!(notice.is_empty(), "{notice:?}");
    });
}
