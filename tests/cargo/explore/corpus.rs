//! Resuming from a corpus, merging two, and keeping one small.

use std::fs;
use std::path::Path;

use super::user::User;
use crate::scratch::Run as _;

/// Explores for a moment, and gives the number of edges covered.
fn grow(user: &User, seed: u64) -> u64 {
    let running = user.explore(&format!("holds_for_bytes -j1 --json --seed {seed}"));
    let property = running.until_it_counts("holds_for_bytes").ctrl_c().exits(0).property();
    assert_eq!(property["corpus"], user.files("corpus").len());
    property["covered"].as_u64().unwrap()
}

/// Gives the number of edges that the corpus alone covers.
fn minimize(user: &User) -> u64 {
    let property = user.explore("holds_for_bytes --minimize --json").exits(0).property();
    assert_eq!(property["corpus"], user.files("corpus").len());
    property["covered"].as_u64().unwrap()
}

fn duplicate(file: &Path, times: usize) {
    for copy in 0..times {
        fs::copy(file, file.with_file_name(format!("copy-{copy}.choices"))).unwrap();
    }
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_run_resumes_from_the_corpus() {
    let user = User::new();
    let finding = user.explore("guards_a_constant --fail-fast --json").exits(1).finding();
    let token = finding["replay"].as_str().unwrap().split(['=', ' ']).nth(1).unwrap();
    let directory = user.path("corpus/subject.test.nuif_generate/blind");
    fs::create_dir_all(&directory).unwrap();
    fs::write(directory.join("seed.choices"), token).unwrap();
    user.explore("blind --fail-fast").exits(1).stdout.has("codes = [1234567890123456]");
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn minimizing_drops_files_and_keeps_coverage() {
    let user = User::new();
    let covered = grow(&user, 1);
    let files = user.files("corpus");
    duplicate(&files[0], 10);
    assert_eq!(minimize(&user), covered);
    assert!(user.files("corpus").len() <= files.len());
    assert_eq!(minimize(&user), covered);
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn two_corpora_merge_by_copying() {
    let (user, other) = (User::new(), User::new());
    grow(&user, 1);
    let covered = grow(&other, 2);
    // The smallest file falls short, so the rest of the coverage has to come from the copy.
    let mut files = user.files("corpus");
    files.sort_by_key(|file| file.metadata().unwrap().len());
    files[1..].iter().for_each(|file| fs::remove_file(file).unwrap());
    assert!(minimize(&user) < covered);

    user.shell(r#"cp -R "$OTHER" "$TRACES""#).env("OTHER", other.path("corpus")).passes();
    assert!(minimize(&user) >= covered);
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn an_overgrown_corpus_is_cut_back_while_exploring() {
    let user = User::new();
    grow(&user, 1);
    duplicate(&user.files("corpus")[0], 5000);
    let running = user.explore("holds_for_bytes -j1");
    running.until(|| user.files("corpus").len() <= 4096).ctrl_c().exits(0);
}

#[test]
#[ignore = "slow: needs the instrumented build"]
fn a_damaged_file_is_named_once_and_kept() {
    let user = User::new();
    let file = user.path("corpus/subject.lib/tests.holds_for_bytes/damaged.choices");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "?").unwrap();
    let running = user.explore("holds_for_bytes -j2").until_it_counts("holds_for_bytes");
    running.until_it_logs("damaged.choices").ctrl_c().exits(0).log.has("damaged.choices");
    assert!(file.exists());
}
