//! What `statistics` shows of a property that has no labels.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;

use nuif_property::prelude::*;
use nuif_property::{Report, Runner};

use crate::{assert_says, seeded};

fn counting() -> Runner {
    seeded().statistics()
}

/// The rows under a heading, with one space between columns and no line or column in a place.
fn section(report: &Report, heading: &str) -> Vec<String> {
    let place = regex::Regex::new(r"\S+\.rs:\d+:\d+").unwrap();
    let text = place.replace_all(&report.to_string(), "PLACE").into_owned();
    let rows = text.lines().skip_while(|line| !line.trim().starts_with(heading)).skip(1);
    rows.take_while(|row| row.starts_with("    "))
        .map(|row| Vec::from_iter(row.split_whitespace()).join(" "))
        .collect()
}

#[derive(Debug, Generate)]
enum Shape<T> {
    Dot,
    Line(T),
    Ring,
}

#[test]
fn distinct_cases_are_those_that_the_body_tells_apart() {
    let mut seen = BTreeSet::new();
    let report = counting().cases(300).run_with(vecs(ints(0..3u8)).len(..4), |list| {
        assume(list.len() != 1);
        seen.insert(list);
    });
    assert_says(&report, &format!("\n  distinct: {} of 300 cases\n", seen.len()));
}

#[test]
fn each_filter_says_how_many_values_it_discarded() {
    let (all, odd) = (Cell::new(0), Cell::new(0));
    let is_even = |number: &u32| {
        all.set(all.get() + 1);
        odd.set(odd.get() + number % 2);
        number.is_multiple_of(2)
    };
    let (even, line) = (any::<u32>().filter(is_even), line!());
    let report = counting().run_with((even, any::<u8>().filter(|_| true)), drop);
    assert_eq!(section(&report, "discarded").len(), 1);
    assert_says(&report, &format!("\n    {} of {} values (", odd.get(), all.get()));
    assert_says(&report, &format!("%) by the filter at {}:{line}:", file!()));
}

#[test]
fn sizes_are_those_of_the_lists_and_strings_that_passed() {
    let (mut lists, mut texts) = (Vec::new(), Vec::new());
    let report = counting().cases(101).run(|src| {
        let list = src.draw_as("list", vecs(bytes()));
        let text = src.draw(strings());
        src.draw_as("pair", (bytes(), any::<u8>()));
        src.draw_as("number", any::<u8>());
        src.assume(!list.is_empty());
        lists.push(list.len());
        texts.push(text.chars().count());
    });
    let [lists, texts] = [lists, texts].map(|mut sizes| {
        sizes.sort_unstable();
        format!("{} {} {}", sizes[0], sizes[50], sizes[100])
    });
    assert_eq!(
        section(&report, "sizes")[2..],
        [format!("{lists} length of `list`"), format!("{texts} length of the draw at PLACE")]
    );
}

#[test]
fn choices_are_counted_for_each_case() {
    let report = counting().run_with(any::<(u32, u32, bool)>(), drop);
    assert_eq!(section(&report, "sizes"), ["least median greatest", "3 3 3 choices in a case"]);
}

#[test]
fn a_variant_that_is_always_discarded_or_rejected_never_ran() {
    let shapes = any::<Shape<String>>().filter(|shape| !matches!(shape, Shape::Ring));
    let report = counting().run_with(shapes, |shape| assume(!matches!(shape, Shape::Dot)));
    assert_eq!(
        section(&report, "never ran"),
        ["the variant `Shape<String>::Dot`", "the variant `Shape<String>::Ring`"]
    );
    assert_eq!(section(&counting().run_with(any::<Shape<u8>>(), drop), "never ran"), [""; 0]);
}

#[test]
fn an_alternative_is_missed_unless_its_weight_is_zero() {
    let numbers = one_of([just(1), just(2), just(3)]).weights([1, 1, 0]);
    let report = counting().run_with(numbers, |number| assume(number != 2));
    assert_eq!(section(&report, "never ran"), ["alternative 2 of the `one_of` at PLACE"]);
}

#[test]
fn rules_say_why_they_never_ran() {
    let refusals = Cell::new(0);
    let mut machine = Machine::<u32>::new();
    machine.rule("add", |count, _| *count += 1);
    machine.rule("overflow", |_, _| ()).when(|count| *count > 1000);
    machine.rule("refuse\x1b", |_, src| {
        refusals.set(refusals.get() + 1);
        src.reject()
    });
    let report = counting().run(|src| machine.run(src, &mut 0));
    assert_eq!(
        section(&report, "never ran"),
        [
            "the rule `overflow` at PLACE, which its precondition or weight always barred",
            r"the rule `refuse\u{1b}` at PLACE",
        ]
    );
    let refusals = refusals.get();
    assert_eq!(
        section(&report, "discarded"),
        [format!(r"{refusals} of {refusals} steps (100.0%) by the rule `refuse\u{{1b}}` at PLACE")]
    );
}

#[test]
fn a_machine_that_can_never_move_names_its_rules() {
    let mut machine = Machine::<()>::new();
    machine.rule("stuck", |(), _| ()).when(|()| false);
    let report = counting().run(|src| machine.run(src, &mut ()));
    assert_says(&report, "never ran in a passing case:\n    the rule `stuck` at ");
}

#[test]
fn a_seed_gives_the_same_cases_with_statistics() {
    let cases = |runner: Runner, has_score: bool| {
        let cases = RefCell::new(Vec::new());
        let mut machine = Machine::<()>::new();
        machine.rule("draw", |(), src| {
            let shape = src.draw(any::<Shape<i64>>());
            src.assume(!matches!(shape, Shape::Ring));
            cases.borrow_mut().push(format!("{shape:?}"));
        });
        let report = runner.run(|src| {
            let input = src.draw((vecs(any::<u8>().filter(|it| it % 3 > 0)), strings()));
            cases.borrow_mut().push(format!("{input:?}"));
            src.assume(input.1.len() != 2);
            machine.run(src, &mut ());
            if has_score {
                src.target(input.0.len() as f64);
            }
        });
        assert!(report.passed(), "{report}");
        cases.take()
    };
    for has_score in [false, true] {
        assert!(cases(seeded(), has_score) == cases(counting(), has_score));
    }
}

#[test]
fn statistics_format_nothing() {
    struct Secret;
    impl fmt::Debug for Secret {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("it was formatted")
        }
    }
    let report = counting().run(|src| {
        let secret = src.draw(any::<u64>().map(|_| Secret));
        src.note(format_args!("{secret:?}"));
    });
    assert!(report.passed(), "{report}");
}
