//! What a report says about inputs, notes and labels.

use std::cell::Cell;
use std::fmt;

use nuif_property::prelude::*;

use crate::{assert_says, below_1000, inputs, seeded};

#[test]
fn only_inputs_that_can_vary_freely_are_marked() {
    let report = seeded().run(|src| {
        src.draw_as("free", strings());
        src.draw_as("constant", just(1));
        let zero = src.draw_as("zero", any::<u8>());
        let large = src.draw_as("large", any::<u8>());
        assert!(zero != 0 || large < 9);
    });
    let marked =
        "    free = \"\"  // does not matter\n    constant = 1\n    zero = 0\n    large = 9\n";
    assert_says(&report, marked);
}

#[test]
fn notes_are_those_of_the_final_case_and_cost_the_others_nothing() {
    struct Counted<'a>(&'a Cell<u32>, u32);
    impl fmt::Display for Counted<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.set(self.0.get() + 1);
            write!(f, "noted {}", self.1)
        }
    }
    let formatted = Cell::new(0);
    let report = seeded().run(|src| {
        let number = src.draw_as("number", any());
        src.note(Counted(&formatted, number));
        below_1000(number);
    });
    assert_says(&report, "minimal case:\n    number = 1000\n    noted 1000\n\n");
    assert!(formatted.get() <= 3, "{formatted:?}");
}

#[test]
fn text_from_a_case_cannot_steer_the_terminal() {
    let report = seeded().run(|src| {
        src.note("\x1b[2J");
        panic!("\r\u{202e}")
    });
    assert_says(&report, r"\u{1b}[2J");
    assert_says(&report, r"\r\u{202e}");
}

#[test]
fn a_token_replays_its_case_alone() {
    let found = seeded().run_with(any(), below_1000);
    let token = found.failures()[0].token().unwrap();
    let replayed = Runner::new().replay(token).run_with(any(), below_1000);
    assert_eq!((inputs(&replayed), replayed.cases()), (inputs(&found), 0));

    let narrowed = Runner::new().replay(token).run_with(ints(0..10), below_1000);
    assert!(narrowed.passed());
    assert_says(&narrowed, "the replay token has drifted");
}

/// Labels every case twice over, and every fourth once more.
fn labelling() -> impl FnMut(&mut Source) {
    let mut case = 0;
    move |src| {
        case += 1;
        src.label("all");
        src.label("all");
        if case % 4 == 0 {
            src.label("fourth");
        }
    }
}

#[test]
fn statistics_count_a_label_once_for_each_case() {
    let report = seeded().cases(100).statistics().run(labelling());
    assert_eq!(["all", "fourth", "none"].map(|label| report.labelled(label)), [100, 25, 0]);
    assert_says(&report, "\n  100.0%      100  all\n   25.0%       25  fourth");
}

#[test]
fn cover_fails_just_below_its_share() {
    let run = |share| seeded().cases(100).cover("fourth", share).run(labelling());
    assert!(run(0.25).passed());
    assert!(!run(0.26).passed());
    assert_says(&run(0.26), "\"fourth\" is too rare: 25 of 100 cases (25.0%) had it, and 26.0%");
}

#[test]
fn cover_is_met_by_exactly_its_share() {
    let mut cases = 0..;
    // 0.07 * 100.0 is a little above 7.
    seeded().cases(100).cover("early", 0.07).check(|src| {
        src.label(if cases.next() < Some(7) { "early" } else { "late" });
    });
}

#[test]
fn cover_does_not_add_to_a_failure() {
    let report = seeded().cover("never", 0.5).run_with(any(), below_1000);
    assert!(!report.passed() && !report.to_string().contains("too rare"), "{report}");
}

#[test]
#[should_panic(expected = "the share 10 is not between 0 and 1")]
fn cover_refuses_a_percentage() {
    let _ = seeded().cover("label", 10.0);
}
