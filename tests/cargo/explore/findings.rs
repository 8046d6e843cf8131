//! From a failure in a worker to a case that `cargo test` replays.

use std::fs;

use serde_json::json;

use super::user::{User, read};
use crate::scratch::Run as _;

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_needle_is_found_shrunk_stored_and_replayed() {
    let user = User::new();
    user.test("guards_a_constant").passes();
    let finding = user.explore("guards_a_constant --fail-fast --json").exits(1).finding();
    assert_eq!(finding["inputs"], json!([{ "name": "codes", "text": "[1234567890123456]" }]));
    assert_eq!([&finding["is_new"], &finding["is_shrunk"]], [true, true]);
    assert!(finding["seconds"].is_f64());
    user.test("guards_a_constant").fails().has("codes = [1234567890123456]");

    let again = user.explore("guards_a_constant --fail-fast").exits(1).stdout;
    again.has("(already stored)").has("the safe is open").has("1 finding in");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn findings_of_several_workers_are_grouped_by_cause() {
    let user = User::new();
    let running = user.explore("has_two_bugs -j3").until_it_logs("findings 2");
    let ended = running.until(|| user.files("store").len() >= 2).ctrl_c().exits(1);
    ended.log.has_times(2, "finding: has_two_bugs: panic at");
    ended.stdout.has_times(2, "---- has_two_bugs").has("2 findings in");
    user.test("has_two_bugs").fails().has("\neven\n").has("\nodd\n");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_crash_is_a_finding_like_any_other() {
    let user = User::new();
    let finding = user.explore("aborts --fail-fast --json").exits(1).finding();
    assert_eq!([&finding["cause"], &finding["inputs"][0]["text"]], ["abort (SIGABRT)", "1000"]);
    user.test("aborts").fails().has("number = 1000");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux enforces the memory limit")]
fn a_case_may_pass_neither_the_timeout_nor_the_memory_limit() {
    let report = |arguments| {
        User::new()
            .explore(&format!("{arguments} --include-ignored --fail-fast -j1"))
            .exits(1)
            .stdout
    };
    report("hangs --timeout 1500ms").has("is_stuck = true").has("NUIF_TIMEOUT=1500ms");
    report("hoards --memory 100M --timeout 5m").has("is_greedy = true").has("NUIF_MEMORY=100MiB");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
#[cfg_attr(not(target_os = "linux"), ignore = "only on Linux are compared strings heard")]
fn a_keyword_is_found_and_stays_text_everywhere() {
    let user = User::new();
    let ended =
        user.explore(r#"guards_a_keyword --fail-fast --report "$TRACES/page.html""#).exits(1);
    ended.stdout.has(r"the word is <b>open\u{1b}[2J</b>").lacks("\x1b");
    let page = read(&user.path("page.html"));
    for part in [r"the word is &lt;b&gt;open\u{1b}[2J&lt;/b&gt;", "<dt>word", "<svg", "Replay"] {
        assert!(page.contains(part), "{part} in {page}");
    }
    for part in ["<b>open", "\x1b", "<script", "src=", "href="] {
        assert!(!page.contains(part), "{part} in {page}");
    }
}

#[test]
fn a_fuzzers_crash_file_becomes_a_shrunk_stored_case() {
    let user = User::new();
    fs::write(user.path("harmless"), []).unwrap();
    fs::write(user.path("crash"), [0x5a; 16]).unwrap();
    user.nuif(r#"import aborts "$TRACES/harmless""#).exits(0).log.has("nothing is stored");
    user.nuif(r#"import aborts "$TRACES/crash" missing"#).exits(2).log.has("cannot read missing");
    assert!(user.files("store").is_empty());

    user.nuif(r#"import aborts "$TRACES/crash" "$TRACES/harmless""#).exits(1);
    let [case] = &user.files("store")[..] else { panic!("expected one case") };
    user.test("aborts")
        .fails()
        .has("number = 1000")
        .has(case.file_name().unwrap().to_str().unwrap());
}

#[test]
fn a_test_that_fails_for_another_reason_is_no_finding_of_import() {
    let user = User::new();
    fs::write(user.path("crash"), [0x5a; 16]).unwrap();
    let mut import = user.shell(r#"exec "$BINARY" import aborts "$TRACES/crash""#);
    let ended = user.start(import.env("NUIF_CASES", "many")).exits(2);
    ended.log.has("NUIF_CASES is \"many\"").has("but not on the case in");
    assert!(user.files("store").is_empty());

    user.nuif(r#"import aborts "$TRACES/crash""#).exits(1).stdout.lacks("nuif-import");
}
