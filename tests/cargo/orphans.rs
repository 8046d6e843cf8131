//! The folders of a store: their names, and the warning about one that no property owns.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::scratch::{ROOT, Run as _, shell};

fn test(store: &Path, arguments: &str) -> Command {
    let mut command = shell(&format!("cargo test -p evolving {arguments}"));
    command.env("NUIF_STORE", store);
    command
}

/// Only a property that owns the folder would read the file.
fn plant(store: &Path, folder: &str) {
    fs::create_dir_all(store.join(folder)).unwrap();
    fs::write(store.join(folder).join("a.case"), "").unwrap();
}

#[test]
fn a_passing_run_warns_once_of_a_renamed_property() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib old_name").fails().lacks("orphaned");
    let output = test(store.path(), "--lib -F next").env("FIXED", "1").passes();
    output.has("orphaned").has("evolving.lib/tests.old_name is orphaned");
    output.has("`cargo nuif cases --move tests.old_name NEW`").has(r#"`name = "tests.old_name"`"#);

    let found = test(store.path(), "--lib -F next new_name").fails();
    let mut replay = shell(found.after("replay: "));
    replay.env("NUIF_STORE", store.path()).fails().lacks("orphaned");
}

#[test]
fn only_a_folder_that_nothing_could_own_is_an_orphan() {
    let store = tempdir().unwrap();
    for folder in [
        "evolving.lib/tests.new_name",
        "evolving.lib/documented",
        "evolving.test.gated/in_a_gated_target",
        "evolving.example.a_library/in_an_example",
        "another.lib/tests.gone",
        "of_a_runner",
        "evolving.test.runner/a.fixture",
        "evolving.test.removed/gone",
    ] {
        plant(store.path(), folder);
    }
    fs::write(store.path().join("evolving.test.runner/a.fixture/inputs.case"), "").unwrap();
    fs::create_dir(store.path().join("evolving.lib/empty")).unwrap();
    let output = test(store.path(), "--lib").env("FIXED", "1").passes();
    output.has("orphaned").has("--move evolving.test.removed/gone NEW");
}

#[test]
fn the_store_of_a_package_that_was_renamed_is_orphaned() {
    plant(&ROOT.join("evolving/nuif-regressions"), "former.lib/tests.old_name");
    let mut command = shell("cargo test -p evolving --lib old_name");
    let output = command.env_remove("NUIF_STORE").env("FIXED", "1").passes();
    output.has("warning: evolving/nuif-regressions/former.lib/tests.old_name is orphaned");
}

#[test]
fn a_pin_keeps_the_cases_and_the_report_has_the_tests_name() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib before_the_pin").fails();
    let output = test(store.path(), "--lib -F next pinned").env("NUIF_CASES", "0").fails();
    output.has("property `tests::pinned` failed").has("stored case:\n    number = 100\n");
    test(store.path(), "--lib -F next new_name").env("FIXED", "1").passes().lacks("orphaned");
}

#[test]
fn a_name_that_windows_refuses_is_escaped_and_its_old_folder_is_still_read() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib reserved").fails();
    let target = store.path().join("evolving.lib");
    fs::rename(target.join("aux+.reserved"), target.join("aux.reserved")).unwrap();
    let output = test(store.path(), "--lib reserved").env("NUIF_CASES", "0").fails();
    output.has("stored case:\n    number = 100\n").lacks("orphaned");
}
