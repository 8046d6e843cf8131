//! The instrumented build, and the setting in which its tests run.

use super::user::User;
use crate::scratch::Run as _;

/// The workspace has a build script, a proc macro, a binary and a crate without the engine, and it
/// does not compile without the user's `RUSTFLAGS` and wrapper.
#[test]
#[ignore = "slow: needs the instrumented build"]
fn every_property_gets_a_turn_with_coverage_and_cargos_environment() {
    let user = User::new();
    let names = ["tests::holds_for_bytes", "holds_for_the_binary", "holds_in_cargos_environment"];
    let running = user.explore("holds -j1 --json");
    let ended = names.iter().fold(running, |it, name| it.until_it_counts(name)).ctrl_c().exits(0);
    assert_eq!(ended.names(), names);
    for property in ended.json()["properties"].as_array().unwrap() {
        for figure in ["cases", "covered", "edges", "corpus", "seconds"] {
            assert!(property[figure].as_f64() > Some(0.0), "{figure} of {property}");
        }
    }
    ended.log.lacks("coverage signal").lacks("\x1b").lacks("\r");
    assert!(!user.path("own-main").exists());
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn the_usual_build_stays_fresh() {
    let user = User::new();
    let mut build = user.shell("cargo test --no-run 2>&1");
    build.passes();
    user.explore("holds_for_bytes --time 1ms").exits(0);
    build.passes().lacks("Compiling");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_lack_of_coverage_is_named_once() {
    let user = User::new();
    let ended = user.explore("blind -j2 --json").until_it_logs("coverage signal").ctrl_c().exits(0);
    ended.log.has("warning: blind: there is no coverage signal");
    ended.stdout.has("there is no coverage signal");
}

#[test]
fn cargos_refusal_is_shown() {
    let user = User::new();
    user.explore("--features missing").exits(2).log.has("missing").has("the tests do not build");
    user.explore("--manifest-path no/Cargo.toml").exits(2).log.has("does not exist");
}
