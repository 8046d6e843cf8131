//! A property on several threads makes the search that one thread makes.

use std::collections::HashSet;
use std::sync::{Barrier, Mutex};
use std::thread::{self, ThreadId};

use nuif_property::prelude::*;

use crate::child::{command, may_fail};

/// Runs a test of this binary, and gives the report that it prints.
fn report_of(name: &str, seed: u64, threads: usize) -> String {
    let mut test = command(&format!("threads::{name}"));
    test.env("NUIF_SEED", seed.to_string()).env("NUIF_THREADS", threads.to_string());
    test.env("NUIF_STATISTICS", "1").env("NUIF_STORE", "off");
    let log = String::from_utf8(test.output().unwrap().stderr).unwrap();
    log[log.find("property `").unwrap_or_else(|| panic!("{log}"))..].to_owned()
}

/// Lets the threads overtake each other.
fn dawdle(amount: usize) {
    (0..amount % 4).for_each(|_| thread::yield_now());
}

#[nuif_property(cases = 3000)]
#[ignore = "another test runs it"]
fn learns(list: &[u8]) {
    dawdle(list.len());
    if may_fail() {
        assume(list.is_sorted_by(|one, next| one < next));
        assert!(list.len() < 9);
    }
}

#[nuif_property(cases = 1000)]
#[ignore = "another test runs it"]
fn climbs(src: &mut Source) {
    let digits = src.draw(vecs(ints(0..10u32).filter(|digit| digit % 3 > 0)).len(..12));
    dawdle(digits.len());
    src.target(f64::from(digits.iter().sum::<u32>()));
    assert!(digits.iter().sum::<u32>() < 85 || !may_fail());
}

#[nuif_property]
#[ignore = "another test runs it"]
fn is_covered(src: &mut Source) {
    dawdle(src.draw(ints(0..100)) + usize::from(src.draw(any::<bool>())));
}

#[test]
fn a_seed_gives_one_report_for_any_number_of_threads() {
    for name in ["learns", "climbs", "is_covered"] {
        for seed in 0..3 {
            let alone = report_of(name, seed, 1);
            assert!(alone.contains(if name == "is_covered" { "exhaustive" } else { "` failed" }));
            assert_eq!([2, 7].map(|threads| report_of(name, seed, threads)), [alone.as_str(); 2]);
        }
    }
}

static ALL_THERE: Barrier = Barrier::new(3);
static THREADS: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());
static NUMBERS: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// It would hang if its first three cases did not run at once.
#[nuif_property(threads = 3)]
fn bodies_run_side_by_side_and_none_twice(number: u8) {
    let count = {
        let (mut numbers, mut threads) = (NUMBERS.lock().unwrap(), THREADS.lock().unwrap());
        assert!(!numbers.contains(&number));
        numbers.push(number);
        threads.push(thread::current().id());
        numbers.len()
    };
    if count <= 3 {
        ALL_THERE.wait();
    } else if count == 256 {
        assert_eq!(HashSet::<&ThreadId>::from_iter(&*THREADS.lock().unwrap()).len(), 3);
    }
}
