//! Finding and choosing properties.

use serde_json::json;

use super::user::User;
use crate::scratch::{ROOT, shell_in};

fn names(arguments: &str) -> Vec<String> {
    User::new().nuif(&format!("list --json {arguments}")).exits(0).names()
}

#[test]
fn only_properties_are_listed_and_no_other_main_runs() {
    let user = User::new();
    let list = user.nuif("list").exits(0).stdout;
    assert_eq!(list.after("tests::holds_for_bytes").trim(), "-p subject --lib");
    assert_eq!(list.after("hangs").trim(), "-p subject --test properties  (ignored)");
    list.has_times(2, "namesake").lacks("is_no_property");
    assert!(!user.path("own-main").exists());
}

#[test]
fn the_engines_own_harness_is_listed_too() {
    let mut command = shell_in(&ROOT, r#"exec "$BINARY" list -p listed --test properties"#);
    let list = User::new().start(&mut command).exits(0).stdout;
    list.has("panics::as_expected").has("(ignored)").lacks("configured_out");
}

#[test]
fn json_names_the_target() {
    let target = json!({ "package": "subject", "kind": "test", "name": "properties" });
    let property = User::new().nuif("list hangs --json").exits(0).property();
    assert_eq!(property, json!({ "name": "hangs", "target": target, "is_ignored": true }));
}

#[test]
fn a_filter_and_cargos_flags_narrow_the_list() {
    assert_eq!(names("guards"), ["guards_a_constant", "guards_a_keyword"]);
    assert_eq!(names("--exact aborts"), ["aborts"]);
    assert_eq!(names("-p subject --lib"), ["tests::holds_for_bytes"]);
    assert_eq!(
        names("--test nuif_generate --manifest-path subject/Cargo.toml"),
        ["blind", "namesake"]
    );
    assert_eq!(names("needs --test properties --features extra"), ["needs_a_feature"]);
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn choosing_nothing_is_an_error() {
    let user = User::new();
    user.nuif("list needs_a_feature").exits(2).log.has("no property matches `needs_a_feature`");
    user.nuif("list --workspace --exclude subject").exits(2).log.has("no #[nuif_property] test");
    user.explore("hangs").exits(2).log.has("pass --include-ignored");
    assert_eq!(user.explore("--exact guards --json").exits(2).json()["status"], "error");
}

#[test]
fn shards_divide_the_properties() {
    let mut together = ["1/3", "2/3", "3/3"].map(|it| names(&format!("--shard {it}"))).concat();
    let mut all = names("");
    together.sort();
    all.sort();
    assert_eq!(together, all);
    User::new().nuif("list --shard 0/3").exits(2).log.has("I from 1 to N");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_shard_explores_what_it_lists() {
    let explored = User::new().explore("holds --shard 2/2 --time 1ms --json").exits(0).names();
    assert_eq!(explored, ["holds_for_the_binary"]);
    assert_eq!(explored, names("holds --shard 2/2"));
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn namesakes_are_told_apart_by_their_targets() {
    let user = User::new();
    let summary = user.explore("namesake --include-ignored --time 1ms -j2").exits(0).stdout;
    summary.has("namesake (-p subject --test properties)");
    summary.has("namesake (-p subject --test nuif_generate)");
    user.nuif("import namesake Cargo.toml").exits(2).log.has("more than one property");
}
