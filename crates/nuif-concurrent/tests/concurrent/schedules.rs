//! Any closure, in the order that a schedule gives.

use std::collections::BTreeSet;

use nuif_concurrent::Schedule;
use nuif_concurrent::shuttle::rand::{RngCore, thread_rng};
use nuif_concurrent::shuttle::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use nuif_concurrent::shuttle::sync::{Arc, Mutex};
use nuif_concurrent::shuttle::{future, thread};
use nuif_property::Report;
use nuif_property::prelude::*;

fn run(main: fn()) -> Report {
    Runner::new()
        .seed(1)
        .run_with(any::<Schedule>(), |schedule| schedule.step_limit(5_000).run(main))
}

/// The order in which three threads of two steps each took them.
fn order_under(schedule: &Schedule) -> String {
    let order = Arc::new(std::sync::Mutex::new(String::new()));
    let shared = order.clone();
    schedule.run(move || {
        for name in ['a', 'b', 'c'] {
            let (order, step) = (shared.clone(), AtomicUsize::new(0));
            thread::spawn(move || {
                (0..2).for_each(|_| {
                    step.load(SeqCst);
                    order.lock().unwrap().push(name);
                });
            });
        }
    });
    order.lock().unwrap().clone()
}

pub(crate) fn lost_update() {
    let count = Arc::new(AtomicUsize::new(0));
    let workers = [count.clone(), count.clone()]
        .map(|count| thread::spawn(move || count.store(count.load(SeqCst) + 1, SeqCst)));
    workers.into_iter().for_each(|worker| worker.join().unwrap());
    assert_eq!(count.load(SeqCst), 2, "an update was lost");
}

pub(crate) fn lock_order() {
    let locks = Arc::new([Mutex::new(()), Mutex::new(())]);
    for order in [[0, 1], [1, 0]] {
        let locks = locks.clone();
        thread::spawn(move || drop(order.map(|index| locks[index].lock().unwrap())));
    }
}

pub(crate) fn read_too_early() {
    let value = Arc::new(Mutex::new(None));
    let shared = value.clone();
    thread::spawn(move || *shared.lock().unwrap() = Some(1));
    thread::spawn(move || assert!(value.lock().unwrap().is_some(), "read too early"));
}

#[test]
fn the_simplest_schedule_never_preempts() {
    let simplest = Runner::new().find(any::<Schedule>(), |_| true).unwrap();
    assert_eq!(simplest, Schedule::default());
    assert_eq!(order_under(&simplest), "aabbcc");
}

/// There are 6! / (2! 2! 2!) of them.
#[test]
fn every_order_of_three_threads_comes_up() {
    let mut orders = BTreeSet::new();
    Runner::new().seed(1).cases(12_000).check_with(any(), |it| _ = orders.insert(order_under(&it)));
    assert_eq!(orders.len(), 90);
}

#[test]
fn a_lost_update_ends_at_one_switch_and_shows_the_turns() {
    let report = run(lost_update);
    let [failure] = report.failures() else { panic!("{report}") };
    assert!(failure.message().contains("an update was lost"));
    let text = report.to_string();
    assert!(
        text.contains("panicked at crates/nuif-concurrent/tests/concurrent/schedules.rs"),
        "{text}"
    );
    assert_eq!(text.matches("then switch").count(), 1, "{text}");
    assert!(
        text.lines().any(|line| line.contains("main") && line.ends_with("| thread 2")),
        "{text}"
    );
}

#[test]
fn the_panic_of_a_spawned_thread_is_reported_as_itself() {
    let report = run(read_too_early);
    assert_eq!(Vec::from_iter(report.failures().iter().map(|it| it.message())), ["read too early"]);
}

#[test]
fn a_panic_a_deadlock_and_an_endless_run_are_three_failures() {
    // Each is met while the first one shrinks.
    let report = Runner::new().seed(1).run_with(any::<(u8, Schedule)>(), |(way, schedule)| {
        schedule.step_limit(500).run(move || match way {
            0 => loop {
                thread::yield_now();
            },
            1 => thread::park(),
            _ => panic!("by itself"),
        });
    });
    let mut messages = Vec::from_iter(report.failures().iter().map(|it| it.message()));
    messages.sort_unstable();
    let deadlock = "deadlock: every thread that has not ended is blocked";
    assert_eq!(messages, ["by itself", deadlock, "the run never ends: it goes on after 500 steps"]);
}

#[test]
fn a_thread_that_spins_or_yields_lets_the_others_run() {
    fn wait_with(pause: fn()) {
        let flag = Arc::new(AtomicBool::new(false));
        let shared = flag.clone();
        thread::spawn(move || shared.store(true, SeqCst));
        while !flag.load(SeqCst) {
            pause();
        }
    }
    for main in [|| wait_with(thread::yield_now), || wait_with(|| {})] {
        Runner::new()
            .seed(1)
            .cases(40)
            .check_with(any::<Schedule>(), |schedule| schedule.run(main));
    }
}

#[test]
fn futures_run_and_one_that_nothing_awaits_is_no_deadlock() {
    let report = run(|| {
        drop(future::spawn(std::future::pending::<()>()));
        assert_eq!(future::block_on(future::spawn(async { 7 })).unwrap(), 7);
    });
    assert!(report.passed(), "{report}");
    let report = run(|| future::block_on(std::future::pending()));
    assert!(report.failures()[0].message().starts_with("deadlock"));
}

#[test]
fn a_panic_that_a_thread_catches_is_no_failure() {
    let report = run(|| {
        let worker = thread::spawn(|| std::panic::catch_unwind(|| panic!("caught")).is_err());
        assert!(worker.join().unwrap());
    });
    assert!(report.passed(), "{report}");
}

#[test]
fn an_assumption_inside_the_closure_rejects_the_case() {
    Runner::new().seed(1).check_with(any::<(bool, Schedule)>(), |(is_valid, schedule)| {
        schedule.run(move || {
            assume(is_valid);
            assert!(is_valid);
        });
    });
}

#[test]
fn random_numbers_vary_with_the_case() {
    assert!(!run(|| assert_ne!(thread_rng().next_u64() % 10, 3)).passed());
}

/// Every later release must replay it to the same order.
#[test]
fn the_sample_replays() {
    let (token, expected) = include_str!("../version-2/schedule.txt").split_once(' ').unwrap();
    let mut order = String::new();
    Runner::new().replay(token).check_with(any(), |schedule| order = order_under(&schedule));
    assert_eq!(order, expected.trim());
}
