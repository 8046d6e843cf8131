//! No case runs twice while others remain, and a small domain is covered whole.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use nuif_property::prelude::*;

use crate::{assert_says, inputs, seeded};

/// What the body sees in a run, as text.
fn seen<G: Generator<Value: Debug>>(runner: &Runner, generator: G) -> (Vec<String>, bool) {
    let mut values = Vec::new();
    let report = runner.run_with(generator, |value| values.push(format!("{value:?}")));
    assert!(report.passed(), "{report}");
    (values, report.is_exhaustive())
}

fn distinct(values: &[String]) -> usize {
    values.iter().collect::<HashSet<_>>().len()
}

#[track_caller]
fn assert_covered<G: Generator<Value: Debug>>(generator: G, size: usize) {
    for seed in 0..5 {
        let (values, is_exhaustive) = seen(&Runner::new().seed(seed), &generator);
        assert_eq!((values.len(), distinct(&values), is_exhaustive), (size, size, true));
    }
}

#[derive(Debug, Generate)]
#[expect(dead_code, reason = "it is only printed")]
enum Light {
    Off,
    #[generate(weight = 1000)]
    On(bool),
    Dimmed(#[generate(from = ints(1..=3))] u8),
}

#[test]
fn each_kind_of_choice_is_covered_once() {
    assert_covered(any::<i8>(), 256);
    assert_covered(ints(u128::MAX - 9..), 10);
    assert_covered(any::<(bool, Option<bool>)>(), 2 * 3);
    assert_covered(any::<Light>(), 1 + 2 + 3);
    assert_covered(one_of((just(0), just(1), just(2))).weights([1, 0, 1]), 2);
    assert_covered(floats(1.0..=1.0 + 4.0 * f64::EPSILON), 5);
    assert_covered(vecs(any::<bool>()).len(1..=4), 2 + 4 + 8 + 16);
    assert_covered(strings().alphabet("aé😀").len(..=3), 1 + 3 + 9 + 27);
    assert_covered(regex("(ab|c)[0-9]?"), 2 * 11);
    assert_covered(permutations(0..5), 120);
    assert_covered(ints(1..=5).flat_map(|top| (just(top), ints(0..top))), 15);
    assert_covered(recursive(just(0), |it| it.map(|depth| depth + 1)).max_depth(9), 10);
}

#[test]
fn what_filters_and_sets_discard_is_no_part_of_the_domain() {
    assert_covered(any::<u8>().filter(|number| number % 2 == 0), 128);
    assert_covered(vecs(ints(0..3)).unique(), 1 + 3 + 6 + 6);
    assert_covered(vecs(ints(0..4)).unique().len(4..), 24);
    assert_covered(vecs(ints(0..6)).unique().len(3..=3), 120);
    let one = || select(0..1000).filter(|number| *number == 613);
    assert_covered((one(), one()), 1);
}

#[test]
fn draws_in_the_body_are_covered_too() {
    let mut seen = Vec::new();
    let report = seeded().run(|src| {
        let mut pool = Pool::new();
        (0..src.draw(ints(1..=4))).for_each(|item| pool.add(src, item));
        seen.push((pool.len(), *pool.pick(src).unwrap()));
    });
    assert_eq!((seen.len(), BTreeSet::from_iter(seen).len()), (10, 10));
    assert_says(&report, "(10 cases passed, exhaustive: the whole domain is covered, seed");
}

#[test]
fn a_stated_count_is_spent_after_the_domain_is_covered() {
    let (values, is_exhaustive) = seen(&seeded().cases(1000), ints(0..100));
    assert_eq!((values.len(), distinct(&values[..100]), is_exhaustive), (1000, 100, true));
}

#[test]
fn large_domains_have_no_repeats_and_are_not_called_covered() {
    let runner = seeded().cases(3000);
    for (values, is_exhaustive) in [
        seen(&runner, any::<i64>()),
        seen(&runner, any::<u128>()),
        seen(&runner, any::<f32>().map(f32::to_bits)),
        seen(&runner, any::<String>()),
        seen(&runner, any::<Vec<bool>>()),
        seen(&runner, any::<[bool; 100]>()),
        seen(&runner, any::<Option<Vec<u8>>>()),
    ] {
        assert_eq!((distinct(&values), is_exhaustive), (3000, false), "{}", values[0]);
    }
}

#[test]
fn no_value_is_taken_for_another() {
    let (values, _) = seen(&seeded().cases(2000), any::<i128>());
    let edges = [i128::MIN, i128::MIN + 1, -2, -1, 0, 1, 2, i128::MAX - 1, i128::MAX];
    assert!(edges.iter().all(|edge| values.contains(&edge.to_string())));
}

#[test]
fn a_failure_that_took_a_detour_is_reported_as_it_ran() {
    for seed in 0..20 {
        let (mut runs, mut last) = (0, None);
        let report = Runner::new().seed(seed).run_with(vecs(ints(0..4)).len(..=3), |list| {
            runs += 1;
            // The last of the 85 lists is found only by refusing all the others.
            assert!(runs < 85 || *last.get_or_insert(list.clone()) != list);
        });
        assert_eq!(inputs(&report), [format!("{:?}", last.unwrap())]);
    }
}

#[test]
fn a_test_that_asks_other_questions_each_time_is_not_called_covered() {
    let mut runs = 0;
    let report = seeded().run(|src| {
        runs += 1;
        src.draw(ints(0..=runs));
    });
    assert_eq!((report.cases(), report.is_exhaustive()), (256, false));
}

#[test]
fn a_precondition_that_accepts_only_a_few_common_values_gets_them_again() {
    let assumed = seeded().run_with(any::<u64>(), |number| assume(number < 3));
    let filtered = seeded().run_with(any::<u64>().filter(|number| *number < 3), drop);
    for report in [assumed, filtered] {
        assert_eq!((report.passed(), report.cases(), report.is_exhaustive()), (true, 256, false));
    }
}

#[test]
fn a_label_that_fits_one_common_case_is_still_covered() {
    let run = |share: f64| {
        seeded().cover("none", share).run(|src| {
            if src.draw(any::<Option<u64>>()).is_none() {
                src.label("none");
            }
        })
    };
    assert!(run(0.15).passed());
    assert_says(&run(0.5), "the label \"none\" is too rare");
}

#[test]
fn any_small_grid_is_covered_exactly() {
    let grids = (vecs(ints(1..=4u8)).len(1..=3), any::<u64>(), ints(1..=3u8));
    seeded().cases(40).check_with(grids, |(sides, seed, step)| {
        let cells = from_fn(|src| {
            let coordinate = |side: &u8| ints(0..=*side).filter(move |it| it % step == 0);
            Vec::from_iter(sides.iter().map(|side| coordinate(side).generate(src)))
        });
        let size = sides.iter().map(|side| usize::from(side / step) + 1).product();
        let (values, is_exhaustive) = seen(&Runner::new().seed(seed), cells);
        assert_eq!((values.len(), distinct(&values), is_exhaustive), (size, size, true));
    });
}

#[test]
fn a_domain_that_reaches_past_a_limit_is_not_called_covered() {
    let too_long = vecs(just(0)).len(5_000_000..).map(|list| list.len());
    assert!(!seen(&seeded(), one_of((just(0), too_long)).weights([9, 1])).1);
    let (values, is_exhaustive) = seen(&seeded(), regex("a*"));
    assert_eq!((values.len(), distinct(&values), is_exhaustive), (256, 101, false));
}

#[test]
fn a_long_and_narrow_path_is_followed_to_its_end() {
    let right_digits =
        from_fn(|src| (0..30).take_while(|place| ints(0..5).generate(src) == place % 5).count());
    let (values, is_exhaustive) = seen(&seeded(), right_digits);
    assert_eq!((values.len(), distinct(&values), is_exhaustive), (4 * 30 + 1, 31, true));
}

#[test]
fn a_set_is_not_steered_into_duplicates_until_it_gives_up() {
    for seed in 0..30 {
        Runner::new().seed(seed).check_with(vecs(ints(0..6)).unique().len(6..), drop);
    }
}
