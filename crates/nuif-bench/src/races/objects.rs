//! Shared objects, checked against sequential models.

use std::collections::BTreeSet;

use nuif_concurrent::Threads;
use nuif_concurrent::shuttle::sync::Mutex;
use nuif_concurrent::shuttle::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use nuif_concurrent::shuttle::thread;
use nuif_property::prelude::*;

use super::Race;
use super::Version::{self, Correct, Faulty};

pub(super) fn tuned() -> Vec<Race> {
    vec![
        Race::of_threads("lost update", (2, 1), lost_update),
        Race::of_threads("check, then act", (2, 1), check_then_act),
        Race::of_threads("lock order", (2, 1), lock_order),
        Race::of_threads("ABA", (4, 1), aba),
        Race::of_threads("two switches", (2, 2), two_switches),
    ]
}

pub(super) fn set_aside() -> Vec<Race> {
    vec![Race::of_threads("stale length", (3, 1), stale_length)]
}

#[derive(Debug, Generate)]
enum CounterOp {
    Get,
    Increment,
}

/// Two increments give the same number if one is stopped between its load and its store.
fn lost_update(threads: Threads<CounterOp>, version: Version) {
    let apply = move |count: &AtomicUsize, op: &CounterOp| match (op, version) {
        (CounterOp::Get, _) => count.load(SeqCst),
        (CounterOp::Increment, Correct) => count.fetch_add(1, SeqCst),
        (CounterOp::Increment, Faulty) => {
            let seen = count.load(SeqCst);
            count.store(seen + 1, SeqCst);
            seen
        }
    };
    threads.check(AtomicUsize::default, apply, usize::default, |count, op| {
        std::mem::replace(count, *count + usize::from(matches!(op, CounterOp::Increment)))
    });
}

#[derive(Debug, Generate)]
enum SetOp {
    Len,
    Insert(#[generate(from = ints(0..4))] u8),
    Remove(#[generate(from = ints(0..4))] u8),
}

fn on_set(set: &mut BTreeSet<u8>, op: &SetOp) -> usize {
    match op {
        SetOp::Len => set.len(),
        SetOp::Insert(key) => set.insert(*key).into(),
        SetOp::Remove(key) => set.remove(key).into(),
    }
}

/// Two inserts of one key both succeed if one is stopped after it has looked.
fn check_then_act(threads: Threads<SetOp>, version: Version) {
    let apply = move |set: &Mutex<BTreeSet<u8>>, op: &SetOp| match (op, version) {
        (SetOp::Insert(key), Faulty) => {
            let is_new = !set.lock().unwrap().contains(key);
            is_new.then(|| set.lock().unwrap().insert(*key)).is_some().into()
        }
        _ => on_set(&mut set.lock().unwrap(), op),
    };
    threads.check(Mutex::default, apply, BTreeSet::new, on_set);
}

/// The length is counted after the lock is given up. An insert must be stopped there, a second operation
/// must find its key, and a third must then ask for the length.
fn stale_length(threads: Threads<SetOp>, version: Version) {
    let apply = move |(set, len): &(Mutex<BTreeSet<u8>>, AtomicUsize), op: &SetOp| {
        let mut locked = set.lock().unwrap();
        let result = on_set(&mut locked, op);
        let _held = (version == Correct).then_some(locked);
        match op {
            SetOp::Len => return len.load(SeqCst),
            SetOp::Insert(_) => len.fetch_add(result, SeqCst),
            SetOp::Remove(_) => len.fetch_sub(result, SeqCst),
        };
        result
    };
    threads.check(Default::default, apply, BTreeSet::new, on_set);
}

#[derive(Debug, Generate)]
struct Transfer {
    #[generate(from = ints(0..3))]
    from: usize,
    #[generate(from = ints(1..3))]
    offset: usize,
}

/// Two transfers in opposite directions deadlock if one is stopped between its two locks.
fn lock_order(threads: Threads<Transfer>, version: Version) {
    let apply = move |accounts: &[Mutex<()>; 3], Transfer { from, offset }: &Transfer| {
        let mut both = [*from, (from + offset) % 3];
        if version == Correct {
            both.sort_unstable();
        }
        let _held = both.map(|account| accounts[account].lock().unwrap());
    };
    threads.check(Default::default, apply, || (), |(), _| ());
}

#[derive(Debug, Generate)]
enum StackOp {
    Pop,
    Push(u8),
}

/// A lock-free stack whose nodes are used again. The top holds a node's number, or 0, below a tag.
#[derive(Default)]
struct Stack {
    top: AtomicUsize,
    /// A value and the node below it. A plain lock adds no steps.
    nodes: std::sync::Mutex<Vec<(u8, usize)>>,
    free: std::sync::Mutex<Vec<usize>>,
}

impl Stack {
    const TAG: usize = 1 << 16;

    fn try_to_set_top(&self, seen: usize, node: usize, version: Version) -> bool {
        let tag = if version == Correct { (seen / Self::TAG + 1) * Self::TAG } else { 0 };
        self.top.compare_exchange(seen, tag + node, SeqCst, SeqCst).is_ok()
    }

    fn push(&self, value: u8, version: Version) {
        let node = self.free.lock().unwrap().pop().unwrap_or_else(|| {
            let mut nodes = self.nodes.lock().unwrap();
            nodes.push((0, 0));
            nodes.len()
        });
        loop {
            let seen = self.top.load(SeqCst);
            self.nodes.lock().unwrap()[node - 1] = (value, seen % Self::TAG);
            if self.try_to_set_top(seen, node, version) {
                return;
            }
        }
    }

    fn pop(&self, version: Version) -> Option<u8> {
        loop {
            let seen = self.top.load(SeqCst);
            let (value, below) = self.nodes.lock().unwrap()[(seen % Self::TAG).checked_sub(1)?];
            if self.try_to_set_top(seen, below, version) {
                self.free.lock().unwrap().push(seen % Self::TAG);
                return Some(value);
            }
        }
    }
}

/// After one push, a pop is stopped before its exchange. Another pop frees the node, and a push of another
/// value puts it back on top.
fn aba(threads: Threads<StackOp>, version: Version) {
    let apply = move |stack: &Stack, op: &StackOp| match op {
        StackOp::Pop => stack.pop(version),
        StackOp::Push(value) => {
            stack.push(*value, version);
            None
        }
    };
    threads.check(Stack::default, apply, Vec::new, |stack, op| match op {
        StackOp::Pop => stack.pop(),
        StackOp::Push(value) => {
            stack.push(*value);
            None
        }
    });
}

#[derive(Debug, Generate)]
enum LedgerOp {
    Read,
    Rebalance,
}

/// A reader waits for a flag and takes no lock. It must be stopped after the flag, and a writer then
/// halfway through its work.
fn two_switches(threads: Threads<LedgerOp>, version: Version) {
    let apply = move |(writer, is_busy, moved): &(Mutex<()>, AtomicBool, AtomicUsize),
                      op: &LedgerOp| {
        let _held = (version == Correct || matches!(op, LedgerOp::Rebalance))
            .then(|| writer.lock().unwrap());
        if let LedgerOp::Rebalance = op {
            is_busy.store(true, SeqCst);
            moved.store(1, SeqCst);
            moved.store(0, SeqCst);
            is_busy.store(false, SeqCst);
            return 0;
        }
        while is_busy.load(SeqCst) {
            thread::yield_now();
        }
        moved.load(SeqCst)
    };
    threads.check(Default::default, apply, || (), |(), _| 0);
}
