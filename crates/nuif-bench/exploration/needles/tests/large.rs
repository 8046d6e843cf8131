//! Bugs that need a large input.
//!
//! Sizes are tested with `&`. A branch that only large inputs take would lead an exploration to them.

#[allow(dead_code, unused_imports, reason = "one bug of one map is enough here")]
#[path = "../../../src/finding/trees/maps/mod.rs"]
mod maps;

use std::fmt::Debug;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::sync::LazyLock;

use maps::{Bug, Map, Rbt};
use nuif_generate::Edit;
use nuif_property::prelude::*;

#[nuif_property]
fn large_edit(edit: Edit) {
    let is_large = (edit.document.entities.len() >= 6) & (edit.patch.operations().count() >= 4);
    conclude(is_large & is_unlucky(&edit));
}

#[nuif_property]
fn long_list(list: Vec<i64>) {
    conclude((list.len() >= 40) & is_unlucky(&list));
}

#[nuif_property]
fn five_nodes(tree: Rbt, key: i32) {
    let is_valid = tree.is_valid();
    let bug = Some(Bug::MendLeftMiscolours);
    conclude(is_valid && !tree.delete(bug, key).is_some_and(|tree| tree.is_valid()));
    assume(is_valid);
}

/// True of one value in 61.
fn is_unlucky(value: &impl Debug) -> bool {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{value:?}")).is_multiple_of(61)
}

/// Appends a byte for the case to the file that `CASE_LOG` names: 1 if it fails, and 0 if not.
/// Cases are then counted in the same way whichever process runs them.
fn conclude(fails: bool) {
    static LOG: LazyLock<Option<File>> = LazyLock::new(|| {
        Some(File::options().append(true).open(std::env::var_os("CASE_LOG")?).unwrap())
    });
    if let Some(mut log) = LOG.as_ref() {
        log.write_all(&[u8::from(fails)]).unwrap();
    }
    assert!(!fails, "found");
}
