//! Properties whose stored failures must go on protecting.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{env, thread};

use nuif_property::fixture::{Files, Format, FormatError, Provenance};
use nuif_property::prelude::*;

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some()
}

#[nuif_property]
fn selects(#[from(select(if is_set("NEXT") { [5, 21, 12] } else { [5, 12, 21] }))] number: u32) {
    assert!(number != 12 || is_set("NEXT") || is_set("FIXED"));
}

#[nuif_property(cases = 0)]
#[example(1)]
#[example(choices = "PINNED")]
#[example(2)]
fn is_pinned(first: u8, src: &mut Source) {
    let second = src.draw(any::<u32>());
    assert!(first != 2 && (first < 7 || second < 1000));
}

#[nuif_property]
fn poisons(number: u32) {
    static ROW: Mutex<u32> = Mutex::new(0);
    let mut row = ROW.lock().unwrap();
    *row = number;
    assert!(*row < 1000);
}

#[nuif_property(timeout = "200ms", seed = 1)]
fn sets_up_slowly(number: u8) {
    static SLOW: LazyLock<()> = LazyLock::new(|| thread::sleep(Duration::from_millis(600)));
    if number > 100 {
        *SLOW;
    }
}

/// Counts the points at which a run can die, and dies at the one that `KILL_AT` names.
fn mortal() {
    unsafe extern "C" {
        safe fn raise(signal: i32) -> i32;
    }
    static POINTS: AtomicU32 = AtomicU32::new(0);
    if env::var("KILL_AT") == Ok(POINTS.fetch_add(1, Ordering::Relaxed).to_string()) {
        raise(9);
    }
}

/// Its file has line ends that git must not touch.
struct Raw;

impl Format<Vec<u8>> for Raw {
    fn save(&self, bytes: &Vec<u8>, _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new().with("bytes", [b"\n", &bytes[..], &[b'.'; 3000]].concat()))
    }

    fn load(&self, files: &Files) -> Result<Vec<u8>, FormatError> {
        let bytes = files.read("bytes")?.strip_prefix(b"\n").ok_or("the line end has changed")?;
        Ok(bytes[..bytes.len() - 3000].to_vec())
    }
}

#[nuif_property]
fn is_killed(#[from(vecs(ints(b'a'..=b'z')).stored_as(Raw))] letters: Vec<u8>) {
    mortal();
    if letters.iter().filter(|letter| **letter > b'm').count() >= 3 {
        println!("met the failure");
        panic!();
    }
}
