//! `cargo nuif cases`, on the package `evolving` of `tests/workspace`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use super::user::{Ended, Running, User, read};
use crate::scratch::{ROOT, Run as _, shell_in};

/// A user whose `cargo test` with these arguments has stored its failures.
fn after(arguments: &str) -> User {
    let user = User::new();
    shell(&user, &format!("cargo test -p evolving {arguments} 2>&1")).fails();
    user
}

fn shell(user: &User, line: &str) -> Command {
    let mut command = shell_in(&ROOT, line);
    command.env("NUIF_STORE", user.path("store"));
    command
}

fn cases_with(user: &User, variables: &str, arguments: &str) -> Running {
    user.start(&mut shell(user, &format!(r#"{variables} "$BINARY" cases -p evolving {arguments}"#)))
}

fn cases(user: &User, arguments: &str) -> Running {
    cases_with(user, "", arguments)
}

fn plant(user: &User, file: &str, text: &str) -> PathBuf {
    let path = user.path(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

/// The folder and the state of each case, or of each that has this flag.
fn states(ended: &Ended, flag: Option<&str>) -> Vec<String> {
    let json = ended.json();
    let cases = json["cases"].as_array().unwrap().iter();
    let state = |case: &serde_json::Value| {
        let folder = case["path"].as_str().unwrap().rsplit('/').nth(1).unwrap();
        format!("{folder} {}", case["state"].as_str().unwrap())
    };
    cases.filter(|case| flag.is_none_or(|flag| case[flag] == true)).map(state).collect()
}

#[test]
fn every_case_is_listed_and_only_the_drifted_and_orphaned_are_pruned() {
    let user = after("--lib");
    plant(&user, "store/evolving.lib/tests.new_name/bad.case", "nonsense");
    plant(&user, "store/evolving.test.removed/gone/a.fixture/value.txt", "");
    let others = [
        plant(&user, "store/evolving.lib/tests.old_name/notes.txt", ""),
        plant(&user, "store/another.lib/gone/a.case", ""),
        plant(&user, "store/of_a_runner/a.case", ""),
    ];
    let expected = [
        "aux+.reserved fails",
        "tests.before_the_pin fails",
        "tests.drifts drifted",
        "tests.new_name damaged",
        "tests.old_name orphaned",
        "gone orphaned",
    ];
    assert_eq!(states(&cases(&user, "-F next --json").exits(0), None), expected);
    cases(&user, "-F next --check").exits(1).stdout.has("6 stored: 2 fails, 1 drifted");

    let pruned = cases(&user, "-F next --prune").exits(0).stdout;
    pruned.has_times(3, "(removed)").has("gone/a.fixture  (removed)");
    let left = states(&cases(&user, "-F next --json").exits(0), None);
    assert_eq!(left, [expected[0], expected[1], expected[3]]);
    assert!(others.iter().all(|file| file.exists()));
    assert!(!user.path("store/evolving.test.removed").exists());
}

#[test]
fn what_is_switched_off_is_not_run_and_passes_the_check() {
    let user = after("-F next --tests --no-fail-fast");
    let checked = cases_with(&user, "FIXED=1", "--check --json").exits(0);
    let expected = [
        "aux+.reserved fixed",
        "tests.before_the_pin fixed",
        "tests.new_name not_run",
        "in_a_gated_target not_run",
    ];
    assert_eq!(states(&checked, None), expected);
    cases(&user, "--prune").exits(0).stdout.lacks("removed");
}

#[test]
fn pruning_keeps_to_the_filter_and_the_chosen_targets() {
    let user = User::new();
    for folder in ["lib/tests.one", "lib/tests.two", "test.gated/three", "test.removed/four"] {
        plant(&user, &format!("store/evolving.{folder}/a.case"), "");
    }
    let prune = |arguments: &str| {
        let ended = cases(&user, &format!("-F next --prune --json {arguments}")).exits(0);
        states(&ended, Some("is_removed"))
    };
    assert_eq!(prune("tests::one"), ["tests.one orphaned"]);
    assert_eq!(prune("--lib"), ["tests.two orphaned"]);
    assert_eq!(user.files("store").len(), 2);
    cases(&user, "misspelt --check").exits(2).log.has("no property or folder matches");
}

#[test]
fn nothing_is_pruned_if_a_test_dies_or_the_build_fails() {
    let user = after("--lib reserved");
    let orphan = plant(&user, "store/evolving.lib/gone/a.case", "");
    let log = cases_with(&user, "DIE=1", "--prune").exits(2).log;
    log.has("Nothing is pruned").has("cannot tell how the cases of aux::reserved stand");
    cases(&user, "--prune --test absent").exits(2).log.has("the tests do not build");
    cases_with(&user, "NUIF_STORE=off", "--check").exits(2).log.has("NUIF_STORE is off");
    assert!(orphan.exists());
}

#[test]
fn no_link_leads_a_change_out_of_the_store() {
    let user = User::new();
    let outside = plant(&user, "outside/a.case", "");
    fs::create_dir_all(user.path("store/evolving.lib/gone")).unwrap();
    for link in ["linked", "gone/a.fixture"] {
        symlink(user.path("outside"), user.path("store/evolving.lib").join(link)).unwrap();
    }
    let pruned = cases(&user, "--prune").exits(2);
    pruned.stdout.has("(removed)").has("a.fixture  (removed)");
    pruned.log.has("leads out of the store");
    cases(&user, "--move linked tests::old_name").exits(2).log.has("leads out of the store");
    assert_eq!(user.files("outside"), [outside]);
}

#[test]
fn a_move_follows_a_rename_even_to_a_property_that_is_switched_off() {
    let user = after("--lib old_name");
    cases(&user, "--move tests::old_name tests::misspelt").exits(2).log.has("no property is named");
    cases(&user, "--move tests::misspelt tests::new_name").exits(2).log.has("no folder with");
    cases(&user, "--move tests::old_name tests.old_name").exits(2).log.has("are already in");
    cases(&user, "--move tests::old_name tests::new_name").exits(0).stdout.has("moved ");
    let output = shell(&user, "NUIF_CASES=0 cargo test -p evolving --lib -F next 2>&1").fails();
    output.has("stored case:\n    number = 100\n").lacks("orphaned");
}

#[test]
fn a_move_across_targets_merges_and_overwrites_nothing() {
    let user = User::new();
    let folder = "store/evolving.lib/tests.before_the_pin";
    for (file, text) in [("a.case", "kept"), ("b.case", "same")] {
        plant(&user, &format!("{folder}/{file}"), text);
    }
    for (file, text) in [("a.case", "moved"), ("b.case", "same")] {
        plant(&user, &format!("store/evolving.test.one/gone/{file}"), text);
    }
    plant(&user, "store/evolving.test.two/gone/c.case", "");
    let log = cases(&user, "-F next --move gone tests::pinned").exits(2).log;
    log.has("  evolving.test.one/gone\n  evolving.test.two/gone");

    cases(&user, "-F next --move evolving.test.one/gone tests::pinned").exits(0);
    let texts: Vec<_> = user.files(folder).iter().map(|file| read(file)).collect();
    assert_eq!(texts, ["moved", "kept", "same"]);
    assert!(!user.path("store/evolving.test.one").exists());
}

#[test]
fn an_upgrade_adds_names_and_leaves_the_folder_that_windows_refuses() {
    let user = User::new();
    plant(&user, "store/evolving.lib/aux.reserved/a.case", include_str!("version_1.case"));
    assert_eq!(cases(&user, "--json").exits(0).json()["cases"][0]["version"], 1);
    let upgraded = cases(&user, "--upgrade --json").exits(0);
    assert_eq!(states(&upgraded, None), ["aux+.reserved fails"]);
    assert_eq!(upgraded.json()["cases"][0]["is_upgraded"], true);
    let [file] = &user.files("store")[..] else { panic!("{:?}", user.files("store")) };
    assert!(read(file).starts_with("nuif-property case 2\n"));
}

#[test]
fn the_names_of_files_are_inert() {
    let user = User::new();
    plant(&user, "store/evolving.lib/gone/\x1b[2J\nfixed.case", "");
    cases(&user, "").exits(0).stdout.has(r"gone/\u{1b}[2J\nfixed.case");
}

#[test]
fn each_type_of_a_property_is_listed_and_owns_its_cases() {
    let user = User::new();
    shell(&user, "cargo test -p typed --lib 2>&1").fails();
    let nuif =
        |line| user.start(&mut shell(&user, &format!(r#""$BINARY" {line} -p typed --lib --json"#)));
    let names = nuif("list").exits(0).names();
    assert_eq!(names, ["tests::fits::i8", "tests::fits::u16", "tests::fits::u8"]);
    let cases = nuif("cases -F next").exits(0);
    assert_eq!(states(&cases, None), ["tests.fits.i8 fails", "tests.fits.u16 orphaned"]);
}
