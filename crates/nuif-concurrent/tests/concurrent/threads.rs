//! Operations on threads, against a model.

use std::sync::atomic::Ordering::SeqCst;

use nuif_concurrent::Threads;
use nuif_concurrent::shuttle::sync::Mutex;
use nuif_concurrent::shuttle::sync::atomic::AtomicU32;
use nuif_property::Report;
use nuif_property::prelude::*;

#[derive(Debug, Generate)]
pub(crate) enum Op {
    Get,
    Increment,
}

fn on_model(count: &mut u32, op: &Op) -> u32 {
    std::mem::replace(count, *count + u32::from(matches!(op, Op::Increment)))
}

pub(crate) fn lost_update(threads: Threads<Op>) {
    let apply = |count: &AtomicU32, op: &Op| {
        let seen = count.load(SeqCst);
        if let Op::Increment = op {
            count.store(seen + 1, SeqCst);
        }
        seen
    };
    threads.check(AtomicU32::default, apply, u32::default, on_model);
}

fn run(property: fn(Threads<Op>)) -> Report {
    Runner::new().seed(1).run_with(any(), property)
}

const TABLE: &str = "
    thread 1              | thread 2
    --------------------- | --------------
    Increment ...         |
    (switch after 1 step) |
                          | Increment -> 0
    ... -> 0              |
";

#[test]
fn a_lost_update_is_shown_as_a_table() {
    let report = run(lost_update);
    let [failure] = report.failures() else { panic!("{report}") };
    assert!(failure.message().starts_with("not linearizable"));
    assert!(report.to_string().contains(TABLE), "{report}");
}

#[test]
fn a_locked_counter_passes() {
    let apply = |count: &Mutex<u32>, op: &Op| on_model(&mut count.lock().unwrap(), op);
    Runner::new().seed(1).check_with(any::<Threads<Op>>(), |threads| {
        threads.check(Mutex::default, apply, u32::default, on_model);
    });
}

/// Each thread by itself sees a count that only grows, so only real time shows that a read was stale.
#[test]
fn an_order_must_respect_real_time() {
    let report = run(|threads| {
        nuif_concurrent::shuttle::thread_local!(static SEEN: std::cell::Cell<u32> = Default::default());
        let apply = |count: &AtomicU32, op: &Op| match op {
            Op::Get => SEEN.with(|seen| seen.get()),
            Op::Increment => {
                let before = count.fetch_add(1, SeqCst);
                SEEN.with(|seen| seen.set(before + 1));
                before
            }
        };
        threads.check(AtomicU32::default, apply, u32::default, on_model);
    });
    assert!(report.failures()[0].message().starts_with("not linearizable"), "{report}");
}

#[test]
fn a_system_that_is_wrong_in_sequence_is_called_no_race() {
    let report = run(|threads| {
        let apply = |count: &Mutex<u32>, op: &Op| on_model(&mut count.lock().unwrap(), op) % 2;
        threads.check(Mutex::default, apply, u32::default, on_model);
    });
    let expected = "this is no race: in a sequential run Get gives 0, and on the model 2";
    assert_eq!(Vec::from_iter(report.failures().iter().map(|it| it.message())), [expected]);
}

#[test]
fn the_panic_of_an_operation_comes_with_the_calls_before_it() {
    let report = run(|threads| {
        let apply = |count: &Mutex<u32>, op: &Op| {
            let mut held = count.lock().unwrap();
            assert!(*held < 1, "it overflows");
            on_model(&mut held, op)
        };
        threads.check(Mutex::default, apply, u32::default, on_model);
    });
    assert_eq!(Vec::from_iter(report.failures().iter().map(|it| it.message())), ["it overflows"]);
    assert!(report.to_string().contains("Increment -> 0"), "{report}");
}

#[test]
fn a_stored_race_follows_its_variants_by_name() {
    let store = tempfile::tempdir().unwrap();
    let runner = Runner::new().seed(1).name("race").store(store.path());
    assert!(!runner.run_with(any(), lost_update).passed());

    #[derive(Debug, Generate, PartialEq)]
    enum Op {
        Increment,
        Reset,
        Get,
    }
    let report = runner.cases(0).run_with(any::<Threads<Op>>(), |threads| {
        assert_eq!((threads.threads().concat(), threads.switches()), (vec![&Op::Increment; 2], 1));
        panic!("replayed");
    });
    assert_eq!(report.failures()[0].message(), "replayed");
}

#[test]
fn a_race_is_found_on_real_threads() {
    let report = run(|threads| {
        let apply = |count: &std::sync::atomic::AtomicU32, op: &Op| {
            let seen = count.load(SeqCst);
            if let Op::Increment = op {
                // This makes the race likely even on one processor.
                std::thread::yield_now();
                count.store(seen + 1, SeqCst);
            }
            seen
        };
        threads.check_on_real_threads(Default::default, apply, u32::default, on_model);
    });
    assert!(report.failures()[0].message().starts_with("not linearizable"), "{report}");
}

#[test]
fn a_locked_counter_passes_on_real_threads_and_a_panic_there_does_not_hang() {
    let check = |limit: u32| {
        Runner::new().seed(1).cases(10).run_with(any::<Threads<Op>>(), |threads| {
            let apply = |count: &std::sync::Mutex<u32>, op: &Op| {
                let result = on_model(&mut count.lock().unwrap(), op);
                assert!(result < limit, "too many");
                result
            };
            threads.check_on_real_threads(Default::default, apply, u32::default, on_model);
        })
    };
    assert!(check(100).passed());
    assert!(check(1).to_string().contains("too many"));
}

/// Every later release must replay it to the same calls.
#[test]
fn the_sample_replays() {
    let report =
        Runner::new().replay(include_str!("../version-2/threads.txt")).run_with(any(), lost_update);
    assert!(report.to_string().contains(TABLE), "{report}");
}
