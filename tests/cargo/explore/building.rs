//! The instrumented build, and the setting in which its tests run.

use std::collections::BTreeSet;
use std::fs;

use super::user::{ROOT, User, read};
use crate::scratch::{Run as _, update};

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

/// Cargo reads the configuration of the directory that it is started in, so this one adds to the
/// workspace's. Before 1.94 it ignores `include`, and the command then has to do so too.
#[test]
fn a_test_has_just_the_setting_that_cargo_gives_it() {
    let user = User::new();
    let start = tempfile::tempdir_in(&*ROOT).unwrap();
    let config = start.path().join(".cargo");
    fs::create_dir(&config).unwrap();
    fs::write(config.join("config.toml"), "include = ['more.toml']").unwrap();
    fs::write(config.join("more.toml"), "env.with-hyphen = { value = 'a b', relative = true }")
        .unwrap();
    fs::create_dir(user.path("with space")).unwrap();
    fs::write(user.path("empty"), []).unwrap();

    let setting_under = |line: &str| {
        let mut command = user.shell(line);
        command.current_dir(&start).env("TMPDIR", user.path("with space"));
        user.start(&mut command).exits(0);
        let setting = read(&user.path("setting"));
        fs::remove_file(user.path("setting")).unwrap();
        // The engine has variables of its own for an import and for its worker.
        let lines = setting.lines().filter(|line| !line.starts_with("(\"NUIF_"));
        BTreeSet::from_iter(lines.map(str::to_owned))
    };
    let cargos = setting_under(r#"exec "$CARGO" test --test properties -- --ignored tells_its"#);
    let ours = setting_under(r#"exec "$BINARY" import tells_its_setting "$TRACES/empty""#);
    assert!(cargos.iter().any(|line| line.contains("FROM_CONFIG")));
    assert_eq!(Vec::from_iter(ours.symmetric_difference(&cargos)), [""; 0]);
}

/// The wrapper notes what it is asked to run.
#[test]
#[ignore = "needs cargo 1.94"]
fn an_included_wrapper_is_used_and_a_configured_runner_is_not() {
    let user = User::new();
    let host = user.shell("rustc --print host-tuple").passes().0;
    for (file, text) in [
        ("Cargo.toml", "[package]\nname = 'tiny'\nedition = '2024'\n[workspace]"),
        ("src/lib.rs", ""),
        (".cargo/config.toml", "include = ['more.toml']"),
        (
            ".cargo/more.toml",
            &format!("build.rustc-wrapper = './note'\ntarget.{}.runner = 'false'", host.trim()),
        ),
        ("note", "#!/bin/sh\necho \"$@\" >>\"$TRACES/notes\"\nexec \"$@\""),
    ] {
        update(&user.path(file), text);
    }
    let mut explore = user.shell(r#"cd "$TRACES" && exec "$BINARY" explore"#);
    user.start(explore.env_remove("CARGO_TARGET_DIR")).exits(2).log.has("no #[nuif_property] test");
    let notes = read(&user.path("notes"));
    assert!(
        notes.lines().any(|it| it.contains("--crate-name tiny") && it.contains("sancov")),
        "{notes}"
    );
}
