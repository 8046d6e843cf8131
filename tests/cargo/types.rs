//! A property that runs for several types.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::scratch::{Run as _, files_in, shell};

fn test(store: &Path, arguments: &str) -> Command {
    let mut command = shell(&format!("cargo test -p typed {arguments}"));
    command.env("NUIF_STORE", store);
    command
}

fn folders(store: &Path) -> Vec<String> {
    let folder = |file: &Path| file.parent()?.strip_prefix(store).ok()?.to_str().map(str::to_owned);
    files_in(store).iter().filter_map(|file| folder(file)).collect()
}

#[test]
fn each_type_has_its_own_verdict_and_folder() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib").fails().has("tests::fits::u8 ... ok").has("1 passed; 2 failed");
    assert_eq!(folders(store.path()), ["typed.lib/tests.fits.i8", "typed.lib/tests.fits.u16"]);

    let again = test(store.path(), "--lib fits::i8").env("NUIF_CASES", "0").fails();
    again.has("stored case:\n    number = -1\n").lacks("orphaned");
    shell(again.after("replay: ")).fails().has("replayed case:\n    number = -1\n");
}

#[test]
fn only_the_folder_of_a_removed_type_is_an_orphan() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib").fails();
    let output = test(store.path(), "--lib -F next").env("FIXED", "1").passes();
    output.has("orphaned").has("typed.lib/tests.fits.u16 is orphaned");
}

#[test]
fn a_pinned_and_isolated_property_keeps_its_folder_while_it_is_switched_off() {
    let store = tempdir().unwrap();
    test(store.path(), "--lib -F next isolated").fails().has("minimal case:\n    number = 256\n");
    assert_eq!(folders(store.path()), ["typed.lib/pin.u32"]);
    test(store.path(), "--lib").env("FIXED", "1").passes().lacks("orphaned");
}

#[test]
fn the_harness_lists_each_type_and_its_cases() {
    let store = tempdir().unwrap();
    test(store.path(), "--test listed").fails().has("1 passed; 1 failed");
    let list = test(store.path(), "--test listed -- --list").passes();
    list.has("fits::u8: test").has("fits::i8: test").has("fits::i8::").has(".case: test");
}
