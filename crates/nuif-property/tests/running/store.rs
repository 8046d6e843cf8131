//! Stored cases.

use std::fs;
use std::path::PathBuf;

use nuif_property::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::{assert_says, below_1000, inputs, seeded};

/// A store that holds the case 1000, and that case's file.
fn stored() -> (TempDir, PathBuf) {
    let store = tempdir().unwrap();
    let report = seeded().store(store.path()).run_with(any(), below_1000);
    let path = report.failures()[0].paths()[0].clone();
    (store, path)
}

#[test]
fn a_passing_run_creates_no_files() {
    let store = tempdir().unwrap();
    seeded().store(store.path().join("store")).check_with(any::<u8>(), drop);
    assert_eq!(fs::read_dir(&store).unwrap().count(), 0);
}

#[test]
fn the_minimal_case_replaces_the_one_that_was_found() {
    let (_store, path) = stored();
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert!(fs::read_to_string(path).unwrap().contains("input: input\n  | 1000\n"));
}

#[test]
fn a_fixed_case_stays_and_runs_first_outside_the_budget() {
    let (store, path) = stored();
    let mut seen: Vec<u32> = Vec::new();
    let report = seeded().cases(5).store(store.path()).run_with(any(), |number| seen.push(number));
    assert_eq!((seen[0], seen.len(), report.cases()), (1000, 6, 5));
    assert!(report.warnings().is_empty() && path.exists());
}

#[test]
fn a_wider_range_keeps_the_case() {
    let (store, _) = stored();
    let report = seeded().store(store.path()).run_with(ints(-5..i64::MAX), |n| assert!(n != 1000));
    assert_eq!((inputs(&report), report.warnings()), (vec!["1000".to_owned()], &[][..]));
}

#[test]
fn a_changed_generator_is_reported_and_stays_in_range() {
    let (store, path) = stored();
    let runner = seeded().store(store.path());
    for report in [
        runner.run_with(ints(0..10u32), |number| assert!(number < 10)),
        runner.run_with(strings().len(2..), |text| assert!(text.chars().count() >= 2)),
        runner.run_with(any::<u32>().map(|number| number / 2), drop),
        runner.run_with(any::<u32>(), |number| assume(number != 1000)),
    ] {
        assert!(report.passed(), "{report}");
        assert_says(&report, &format!("warning: {} has drifted", path.display()));
    }
    assert!(path.exists());
}

#[test]
fn a_damaged_or_newer_file_fails_by_name_and_is_left_alone() {
    let (store, path) = stored();
    let good = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (String::new(), "line 1: the file is empty"),
        (good.replace("case 2", "case 3"), "line 1: version 3 is from a newer nuif-property"),
        (good[..good.len() - 3].to_owned(), "line 7: the choices are damaged"),
        (good.replace("choices", "# choices"), "the `choices` line is missing"),
        (good.replace("failure:", "<<<<<<< HEAD"), "line 3: expected `field: value`"),
    ] {
        fs::write(&path, &text).unwrap();
        let report = seeded().store(store.path()).run_with(any::<u32>(), drop);
        assert!(!report.passed());
        assert_says(&report, &format!("cannot replay {}: {cause}", path.display()));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let (store, path) = stored();
    fs::File::options().append(true).open(&path).unwrap().set_len((64 << 20) + 1).unwrap();
    let report = seeded().store(store.path()).run_with(any::<u32>(), drop);
    assert_says(&report, &format!("{}: larger than the limit of 64 MiB", path.display()));
}

#[test]
fn no_name_leads_out_of_the_store() {
    let store = tempdir().unwrap();
    for name in ["..", "../up", "/root", "", "a::b c"] {
        let report = seeded().name(name).store(store.path()).run_with(any(), below_1000);
        let path = report.failures()[0].paths()[0].canonicalize().unwrap();
        assert_eq!(path.ancestors().nth(2), Some(&*store.path().canonicalize().unwrap()), "{name}");
    }
}

#[test]
fn runs_that_write_at_once_lose_nothing() {
    let store = tempdir().unwrap();
    let all_are_running = std::sync::Barrier::new(8);
    std::thread::scope(|scope| {
        for bound in [100, 100, 200, 200, 300, 300, 400, 400] {
            let (runner, all_are_running) = (seeded().store(store.path()), &all_are_running);
            scope.spawn(move || {
                let mut wait = Some(|| all_are_running.wait());
                let report = runner.run_with(any::<u32>(), |number| {
                    wait.take().map(|wait| wait());
                    assert!(number < bound);
                });
                assert!(report.warnings().is_empty(), "{report}");
            });
        }
    });
    let mut seen: Vec<u32> = Vec::new();
    seeded().cases(0).store(store.path()).check_with(any(), |number| seen.push(number));
    seen.sort_unstable();
    assert_eq!(seen, [100, 200, 300, 400]);
}

#[test]
fn replaying_leaves_a_file_and_its_comments_as_they_are() {
    let (store, path) = stored();
    let renamed = path.with_file_name("issue-7.case");
    let text = format!("# Found in review.\r\n{}", fs::read_to_string(&path).unwrap());
    fs::write(&renamed, &text).and(fs::remove_file(&path)).unwrap();
    let runner = || seeded().store(store.path());
    let token = runner().run_with(any(), below_1000).failures()[0].token().unwrap().to_owned();
    for asked in [&token, renamed.to_str().unwrap(), path.parent().unwrap().to_str().unwrap()] {
        let report = runner().replay(asked).run_with(any(), below_1000);
        assert_eq!(report.failures()[0].paths(), std::slice::from_ref(&renamed));
    }
    assert_eq!(fs::read_to_string(&renamed).unwrap(), text);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert_says(
        &runner().replay("gone.case").run_with(any(), below_1000),
        "there is no file gone.case",
    );
}

#[test]
fn the_comments_of_an_unshrunk_case_go_to_the_one_that_replaces_it() {
    let store = tempdir().unwrap();
    let run = |runner: Runner| {
        runner.store(store.path()).run_with(any(), below_1000).failures()[0].paths()[0].clone()
    };
    let unshrunk = run(seeded().shrink_time(Default::default()));
    fs::write(&unshrunk, fs::read_to_string(&unshrunk).unwrap() + "# Seen in CI.\n").unwrap();
    assert!(fs::read_to_string(run(seeded())).unwrap().contains("# Seen in CI.\n"));
    assert!(!unshrunk.exists());
}

#[test]
fn a_case_under_a_name_that_is_not_replayed_earns_a_warning() {
    for name in ["a.CASE", "a.case.txt", "a.case.orig", "notes"] {
        let (store, path) = stored();
        fs::rename(&path, path.with_file_name(name)).unwrap();
        fs::write(path.with_file_name("README.md"), "These cases guard the parser.").unwrap();
        let report = seeded().store(store.path()).run_with(any::<u32>(), drop);
        let [warning] = report.warnings() else { panic!("{report}") };
        assert!(warning.contains(&format!("{name} is not replayed")), "{warning}");
    }
}
