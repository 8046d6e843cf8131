//! Cargo builds a shared crate once, with every feature that anyone asks for. So a feature that our
//! crates turn on is also on for the code under test, and off again when that is built for use.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::scratch::repository;

/// Features of other crates that are known to add items or speed, and to change no result. Before you
/// list one, read what it does: `float_roundtrip`, `arbitrary_precision` and `preserve_order` of
/// serde_json, or `max_level_info` of tracing, do not belong here.
const ADDITIVE: [&str; 4] = ["alloc", "derive", "pure", "std"];
/// Features that change results, which must not come in through a dependency either.
const BEHAVIOURAL: [&str; 8] = [
    "arbitrary_precision",
    "float_roundtrip",
    "log",
    "log-always",
    "max_level_*",
    "preserve_order",
    "raw_value",
    "release_max_level_*",
];

fn is_among(patterns: &[&str], feature: &str) -> bool {
    patterns.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(start) => feature.starts_with(start),
        None => feature == *pattern,
    })
}

fn cargo(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(arguments.split(' ')).current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

/// The published packages that are linked into users' tests.
fn libraries() -> Vec<Value> {
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    let is_library = |package: &&Value| {
        package["publish"].is_null() && list(&package["targets"]).any(|it| it["kind"][0] == "lib")
    };
    list(&metadata["packages"]).filter(is_library).cloned().collect()
}

#[test]
fn we_ask_only_for_features_that_change_no_result() {
    let mut asked = BTreeSet::new();
    for package in libraries() {
        let is_shared = |it: &&Value| it["kind"].is_null() && it["path"].is_null();
        for dependency in list(&package["dependencies"]).filter(is_shared) {
            let name = dependency["name"].as_str().unwrap();
            let features = list(&dependency["features"]).map(|it| it.as_str().unwrap());
            asked.extend(features.map(|feature| format!("{name}/{feature}")));
        }
    }
    assert!(asked.contains("serde/derive"), "{asked:?}");
    asked.retain(|it| !is_among(&ADDITIVE, it.split_once('/').unwrap().1));
    assert!(asked.is_empty(), "not known to be harmless: {asked:?}");
}

#[test]
fn no_dependency_turns_on_a_feature_that_changes_results() {
    let mut enabled = BTreeSet::new();
    for package in libraries() {
        let name = package["name"].as_str().unwrap();
        let options =
            "--all-features --edges normal,no-proc-macro --prefix none --format {lib}|{f}|";
        for line in cargo(&format!("tree --package {name} {options}")).lines() {
            let [library, features, _] = line.split('|').collect::<Vec<_>>()[..] else { continue };
            enabled.extend(features.split(',').map(|feature| format!("{library}/{feature}")));
        }
    }
    assert!(enabled.contains("serde_json/std"), "{enabled:?}");
    enabled.retain(|it| is_among(&BEHAVIOURAL, it.split_once('/').unwrap().1));
    assert!(enabled.is_empty(), "{enabled:?}");
}
