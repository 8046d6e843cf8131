//! Programs of threads and futures that run under a `Schedule`.

use std::future::poll_fn;
use std::task::{Poll, Waker};

use nuif_concurrent::Schedule;
use nuif_concurrent::shuttle::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use nuif_concurrent::shuttle::sync::{Arc, Condvar, Mutex, mpsc};
use nuif_concurrent::shuttle::{future, thread};
use nuif_property::prelude::*;

use super::Race;
use super::Version::{self, Correct, Faulty};

pub(super) fn tuned() -> Vec<Race> {
    let (alone, counted) =
        (|it: &Schedule| (0, it.switches()), |it: &(usize, Schedule)| (it.0, it.1.switches()));
    let amounts = (vecs(any()).len(..=8), any());
    vec![
        Race::new("missed wake-up", (0, 1), any(), alone, missed_wake_up),
        Race::new("three threads", (2, 1), (ints(1..=4), any()), counted, three_threads),
        Race::new("lost waker (async)", (0, 1), any(), alone, lost_waker),
        Race::new("overdraft", (2, 1), amounts, |it| (it.0.len(), it.1.switches()), overdraft),
    ]
}

pub(super) fn set_aside() -> Vec<Race> {
    let counted = |it: &(usize, Schedule)| (it.0, it.1.switches());
    vec![
        Race::new("early shutdown", (1, 1), (ints(0..=6), any()), counted, early_shutdown),
        Race::new("built twice", (2, 1), (ints(1..=5), any()), counted, built_twice),
    ]
}

/// Runs `work` on so many threads, and gives their results.
fn on_threads<S: Send + Sync + 'static, T: Send + 'static>(
    count: usize,
    shared: &Arc<S>,
    work: impl Fn(&S, usize) -> T + Clone + Send + 'static,
) -> Vec<T> {
    let spawn = |index| {
        let (shared, work) = (Arc::clone(shared), work.clone());
        thread::spawn(move || work(&shared, index))
    };
    Vec::from_iter((0..count).map(spawn)).into_iter().map(|it| it.join().unwrap()).collect()
}

/// The waiter looks at the flag before it takes the lock. It must be stopped between the two.
fn missed_wake_up(schedule: Schedule, version: Version) {
    schedule.run(move || {
        let shared = Arc::new((Mutex::new(()), Condvar::new(), AtomicBool::new(false)));
        on_threads(2, &shared, move |(lock, changed, is_set), index| {
            if index == 1 {
                let _held = lock.lock().unwrap();
                is_set.store(true, SeqCst);
                changed.notify_all();
            } else if !is_set.load(SeqCst) {
                let held = lock.lock().unwrap();
                if version == Faulty || !is_set.load(SeqCst) {
                    drop(changed.wait(held));
                }
            }
        });
    });
}

/// Consumers wait with `if` and not `while`. Two must wake for one item, so the producer, a third thread,
/// must be stopped between two items.
fn three_threads((consumers, schedule): (usize, Schedule), version: Version) {
    schedule.run(move || {
        let shared = Arc::new((Mutex::new(0), Condvar::new()));
        let left = on_threads(consumers + 1, &shared, move |(items, changed), index| {
            if index == consumers {
                for _ in 0..consumers {
                    *items.lock().unwrap() += 1;
                    changed.notify_all();
                }
                return 0;
            }
            let mut held = items.lock().unwrap();
            while *held <= 0 {
                held = changed.wait(held).unwrap();
                if version == Faulty {
                    break;
                }
            }
            *held -= 1;
            *held
        });
        assert!(left.iter().all(|left| *left >= 0));
    });
}

/// A future looks at the flag and then leaves its waker. It must be stopped between the two.
fn lost_waker(schedule: Schedule, version: Version) {
    schedule.run(move || {
        let shared = Arc::new((AtomicBool::new(false), Mutex::new(None::<Waker>)));
        let sender = Arc::clone(&shared);
        let task = future::spawn(async move {
            sender.0.store(true, SeqCst);
            sender.1.lock().unwrap().take().inspect(|waker| waker.wake_by_ref());
        });
        future::block_on(poll_fn(|context| {
            let mut is_done = shared.0.load(SeqCst);
            if !is_done {
                *shared.1.lock().unwrap() = Some(context.waker().clone());
                is_done = version == Correct && shared.0.load(SeqCst);
            }
            if is_done { Poll::Ready(()) } else { Poll::Pending }
        }));
        future::block_on(task).unwrap();
    });
}

/// Two withdrawals that each fit, and together do not. One must be stopped after it has seen the balance.
fn overdraft((amounts, schedule): (Vec<u8>, Schedule), version: Version) {
    schedule.run(move || {
        let balance = Arc::new(Mutex::new(300));
        on_threads(amounts.len(), &balance, move |balance, index| {
            let (mut held, amount) = (balance.lock().unwrap(), i32::from(amounts[index]));
            if *held >= amount {
                if version == Faulty {
                    drop(held);
                    held = balance.lock().unwrap();
                }
                *held -= amount;
            }
        });
        assert!(*balance.lock().unwrap() >= 0);
    });
}

/// A worker finds no job and then looks whether to stop. It must be stopped between the two, with one job to come.
fn early_shutdown((jobs, schedule): (usize, Schedule), version: Version) {
    schedule.run(move || {
        let (sender, receiver) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let must_stop = Arc::clone(&stop);
        let worker = thread::spawn(move || {
            let mut done = 0;
            loop {
                match receiver.try_recv() {
                    Ok(()) => done += 1,
                    Err(_) if !must_stop.load(SeqCst) => thread::yield_now(),
                    Err(_) if version == Faulty => return done,
                    Err(_) => {
                        return done + std::iter::from_fn(|| receiver.try_recv().ok()).count();
                    }
                }
            }
        });
        thread::yield_now();
        (0..jobs).for_each(|_| sender.send(()).unwrap());
        stop.store(true, SeqCst);
        assert_eq!(worker.join().unwrap(), jobs);
    });
}

/// Double-checked locking without the second check. Two threads, one stopped after the first check.
fn built_twice((users, schedule): (usize, Schedule), version: Version) {
    schedule.run(move || {
        let shared = Arc::new((AtomicBool::new(false), Mutex::new(()), AtomicUsize::new(0)));
        on_threads(users, &shared, move |(is_built, lock, builds), _| {
            if !is_built.load(SeqCst) {
                let _held = lock.lock().unwrap();
                if version == Faulty || !is_built.load(SeqCst) {
                    builds.fetch_add(1, SeqCst);
                    is_built.store(true, SeqCst);
                }
            }
        });
        assert_eq!(shared.2.load(SeqCst), 1);
    });
}
