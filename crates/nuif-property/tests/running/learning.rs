//! A search learns from what assumptions and filters accept.

use nuif_property::prelude::*;

use crate::seeded;

/// The key comes first, so the order of the choices is not that of the keys.
#[derive(Clone, Debug, Generate)]
struct Node {
    key: i64,
    left: Option<Box<Node>>,
    right: Option<Box<Node>>,
}

impl Node {
    fn keys(&self) -> Vec<i64> {
        let keys = |side: &Option<Box<Node>>| side.as_ref().map_or(Vec::new(), |it| it.keys());
        [keys(&self.left), vec![self.key], keys(&self.right)].concat()
    }
}

fn ascends<T: Ord>(values: &[T]) -> bool {
    values.is_sorted_by(|one, next| one < next)
}

#[test]
fn search_trees_grow_large_under_an_assumption_or_a_filter() {
    for seed in 0..4 {
        let (runner, mut most) = (Runner::new().seed(seed).cases(600), [0, 0]);
        runner.check_with(any::<Node>(), |tree| {
            assume(ascends(&tree.keys()));
            most[0] = most[0].max(tree.keys().len());
        });
        runner.check_with(any::<Node>().filter(|tree| ascends(&tree.keys())), |tree| {
            most[1] = most[1].max(tree.keys().len());
        });
        // Twelve keys are in order by chance once in 479 million times.
        assert!(most.iter().all(|size| *size >= 12), "{most:?}");
    }
}

#[test]
fn lists_grow_under_a_precondition_and_keep_to_the_default_length() {
    let mut longest = 0;
    seeded().cases(1000).check_with(any::<Vec<(u32, u32)>>(), |intervals| {
        assert!(intervals.len() <= 100);
        assume(ascends(&Vec::from_iter(intervals.iter().flat_map(|it| [it.0, it.1]))));
        longest = longest.max(intervals.len());
    });
    assert!(longest >= 10, "{longest}");
}

#[test]
fn a_seed_fixes_what_is_learnt_and_statistics_change_nothing() {
    let run = |runner: Runner| {
        let mut seen = Vec::new();
        let _ = runner.run_with(any::<Node>(), |tree| {
            seen.push(tree.keys());
            assume(ascends(&tree.keys()));
        });
        seen
    };
    assert_eq!(run(seeded()), run(seeded().statistics()));
}

#[test]
fn a_rare_filter_gets_the_attempts_that_it_needs() {
    let rare = ints(0..1_000_000u32).filter(|number| number % 1000 == 613);
    let mut lengths = Vec::new();
    let report = seeded().cases(100).run_with((any::<u64>(), vecs(rare).len(..=8)), |(_, list)| {
        lengths.push(list.len());
    });
    let long = lengths.iter().filter(|length| **length >= 4).count();
    assert!(report.passed() && long >= 30, "{long} in {report}");
}

#[test]
fn a_variation_that_a_filter_refuses_does_not_unwind_through_the_body() {
    let (lock, mut largest) = (std::sync::Mutex::new(()), 0);
    seeded().cases(2000).check(|src| {
        let _guard = lock.lock().unwrap();
        let tree = src.draw(any::<Node>().filter(|tree| ascends(&tree.keys())));
        largest = largest.max(tree.keys().len());
    });
    assert!(largest >= 10, "{largest}");
}

#[test]
fn a_mild_assumption_does_not_starve_the_other_inputs() {
    for seed in 0..10 {
        let mut longest = 0;
        Runner::new().seed(seed).check_with(any::<(u32, Vec<u8>)>(), |(number, list)| {
            assume(number % 4 == 1);
            longest = longest.max(list.len());
        });
        assert!(longest >= 80, "{seed}: {longest}");
    }
}

#[test]
fn a_filter_that_often_has_nothing_to_accept_stays_cheap() {
    let attempts = std::cell::Cell::new(0);
    seeded().cases(2000).check(|src| {
        let bound = src.draw(any::<i32>());
        src.draw(any::<u16>().filter(|number| {
            attempts.set(attempts.get() + 1);
            bound > 0 && number % 64 == 3
        }));
    });
    // About 2,000 cases are rejected, and a case that passes can take 500 attempts or more.
    assert!(attempts.get() < 1_500_000, "{attempts:?}");
}
