//! How a run moves from one case to the next.

use std::borrow::Cow;
use std::sync::Arc;

use nuif_property::prelude::*;

use crate::{assert_says, inputs, seeded};

#[test]
fn a_score_leads_to_a_failure_that_chance_does_not_find() {
    let run = |weight: Option<f64>| {
        seeded().cases(5_000).run(|src| {
            let (x, y) = src.draw((ints(0..10_000i32), ints(0..10_000i32)));
            let distance = x.abs_diff(3_141) + y.abs_diff(5_926);
            weight.inspect(|weight| src.target(weight * f64::from(distance)));
            assert!(distance > 5);
        })
    };
    assert!(run(None).passed());
    assert_eq!(run(Some(-1.0)).failures().len(), 1);
}

#[test]
fn statistics_show_the_highest_score_and_nan_is_none() {
    let mut scores = [1.0, f64::NAN, 7.5, 2.0].into_iter().cycle();
    let report = seeded().cases(8).statistics().run(|src| src.target(scores.next().unwrap()));
    assert_says(&report, "highest score: 7.5");
}

#[test]
fn every_accepted_step_is_strictly_simpler() {
    let mut ranks = Vec::new();
    let found = seeded().find(ints(..=-1_000_000_000i64), |number| {
        let fails = *number < i64::MIN / 3;
        ranks.extend(fails.then(|| number.unsigned_abs()));
        fails
    });
    assert_eq!(found, Some(i64::MIN / 3 - 1));
    assert!(ranks.len() > 1 && ranks.is_sorted_by(|before, after| before > after), "{ranks:?}");
}

#[derive(Debug, Generate)]
enum Tree {
    Fork(Box<Tree>, Box<Tree>),
    Leaf,
}

impl Tree {
    fn leaves(&self) -> usize {
        match self {
            Self::Fork(left, right) => left.leaves() + right.leaves(),
            Self::Leaf => 1,
        }
    }
}

#[test]
fn recursion_ends_when_the_choices_run_out() {
    let drew_nothing = seeded().run(|_| Err::<(), _>("at once"));
    let runner = seeded().replay(drew_nothing.failures()[0].token().unwrap());
    let report = runner.run(|src| assert_eq!(src.draw(any::<Tree>()).leaves(), 0));
    assert_eq!(inputs(&report), ["Leaf"]);
}

#[test]
fn shared_and_borrowed_types_shrink_through_their_content() {
    let values = any::<(Arc<u8>, Cow<'static, str>)>();
    let found = seeded().find(values, |(number, text)| **number > 9 && !text.is_empty());
    assert_eq!(found, Some((Arc::new(10), "a".into())));
}
