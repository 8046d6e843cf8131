use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, process, thread};

use nuif_property::prelude::*;

#[test]
fn is_no_property() {
    panic!("never run");
}

#[nuif_property]
fn holds_in_cargos_environment(_: bool) {
    let variable = |name| env::var(name).unwrap();
    assert_eq!(
        env::current_dir().unwrap(),
        fs::canonicalize(variable("CARGO_MANIFEST_DIR")).unwrap()
    );
    assert_eq!(["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(variable), ["subject", "1.2.3"]);
    assert_eq!(["FROM_BUILD_SCRIPT", "FROM_CONFIG"].map(variable), ["set", "set"]);
    assert_eq!(variable("CARGO_PKG_DESCRIPTION"), "What is explored");
    assert_eq!(env::var_os("RUSTC_WRAPPER"), None);
}

#[nuif_property]
fn holds_for_the_binary(_: bool) {
    let output = Command::new(env!("CARGO_BIN_EXE_subject")).arg("version").output().unwrap();
    assert_eq!(output.stdout, b"1\n");
}

#[cfg(feature = "extra")]
#[nuif_property]
fn needs_a_feature(_: bool) {}

#[nuif_property]
#[should_panic]
fn expected_to_fail(number: u8) {
    assert!(number < 10);
}

#[nuif_property]
fn guards_a_constant(codes: Vec<u64>) {
    codes.into_iter().for_each(subject::open);
}

#[nuif_property]
fn guards_a_keyword(word: String) {
    assert!(word != "<b>open\x1b[2J</b>", "the word is {word}");
}

#[nuif_property]
fn has_two_bugs(number: u32) {
    if number % 2 == 0 {
        assert!(number < 1000, "even");
    } else {
        assert!(number < 1000, "odd");
    }
}

#[nuif_property]
fn aborts(number: u32) {
    if number >= 1000 {
        process::abort();
    }
}

#[nuif_property]
#[ignore]
fn hangs(is_stuck: bool) {
    while is_stuck {
        fs::write(
            Path::new(&env::var("TRACES").unwrap()).join("worker"),
            process::id().to_string(),
        )
        .unwrap();
        thread::park();
    }
}

#[nuif_property]
#[ignore]
fn sticks_later(_: u8) {
    let traces = env::var("TRACES").unwrap();
    while Path::new(&traces).join("stick").exists() {
        fs::write(Path::new(&traces).join("stuck"), "").unwrap();
        thread::park();
    }
}

#[nuif_property]
#[ignore]
fn hoards(is_greedy: bool) {
    let mut hoard = Vec::new();
    while is_greedy && hoard.len() < 300 {
        hoard.push(vec![1u8; 1 << 20]);
        thread::sleep(Duration::from_millis(5));
    }
}

/// Counts its failures in a file, and sticks at the first that comes after the case is stored.
#[nuif_property]
#[ignore]
fn shrinks_slowly(number: u32) {
    if number >= 1000 && env::var_os("NUIF_EXPLORE").is_some() {
        let tally = Path::new(&env::var("TRACES").unwrap()).join("failures");
        let failures = fs::read_to_string(&tally).unwrap_or_default() + "x";
        fs::write(&tally, &failures).unwrap();
        while failures.len() > 2 {
            thread::park();
        }
    }
    assert!(number < 1000);
}

#[nuif_property]
#[ignore]
fn namesake(number: u8) {
    assert!(number.count_zeros() <= 8);
}

/// Writes down where it runs, and with which variables.
#[nuif_property]
#[ignore]
fn tells_its_setting() {
    let mut lines: Vec<_> = env::vars_os().map(|it| format!("{it:?}\n")).collect();
    lines.push(format!("{:?}\n", env::current_dir()));
    fs::write(Path::new(&env::var("TRACES").unwrap()).join("setting"), lines.concat()).unwrap();
}
