//! Each kind of name, and each way in which it can change.

#![expect(dead_code, reason = "the fields are only printed")]

use nuif_property::fixture::Serde;
use nuif_property::prelude::*;

use crate::{Store, number};

fn a_and_b() -> Store {
    Store::of(|src| {
        let (a, b) = (number(src, "a"), number(src, "b"));
        assert!(a < 10 || b < 20);
    })
}

#[test]
fn draws_may_be_reordered_added_removed_and_renamed() {
    let store = a_and_b();
    for (names, values) in [
        (&["b", "a"][..], "[20, 10]"),
        (&["new", "a", "other", "b", "last"], "[0, 10, 0, 20, 0]"),
        (&["b"], "[20]"),
        (&["a", "second"], "[10, 20]"),
        (&["first", "second"], "[10, 20]"),
    ] {
        let draw = |src: &mut Source| Vec::from_iter(names.iter().map(|name| number(src, name)));
        assert_eq!(store.gives(draw), values);
    }
}

#[test]
fn a_renamed_draw_keeps_its_place_after_its_neighbour() {
    let moved =
        |src: &mut Source| (src.draw_as("new", any::<bool>()), number(src, "a"), number(src, "c"));
    assert_eq!(a_and_b().gives(moved), "(false, 10, 20)");
}

#[test]
fn a_change_that_can_be_read_in_two_ways_is_reported() {
    let store = a_and_b();
    for names in [&["b", "c"][..], &["c"]] {
        store.drifts("for certain", |src| names.iter().for_each(|name| _ = number(src, name)));
    }
}

#[test]
fn a_new_draw_whose_simplest_value_is_rejected_gets_another() {
    let values = a_and_b().gives(|src| {
        let divisor = number(src, "divisor");
        src.assume(divisor != 0);
        (number(src, "a"), number(src, "b"))
    });
    assert_eq!(values, "(10, 20)");
}

#[test]
fn a_generator_may_be_wrapped_and_unwrapped() {
    let plain = || any::<u32>();
    let wrapped = || plain().map(|it| it).filter(|_| true).stored_as(Serde).boxed();
    let draw = |src: &mut Source| (src.draw_as("a", wrapped()), src.draw_as("b", wrapped()));
    assert_eq!(a_and_b().gives(draw), "(10, 20)");

    let store = Store::of(|src| assert!(src.draw_as("a", wrapped()) < 10));
    let report = store.replay(|src| assert!(src.draw_as("a", plain()) != 10));
    store.gives(|src| src.draw_as("a", plain()));
    assert!(report.failures()[0].paths().len() == 2 && report.warnings().is_empty(), "{report}");
}

#[test]
fn the_values_of_a_fixture_follow_their_names() {
    let stored = |src: &mut Source, name, max| src.draw_as(name, ints(0..=max).stored_as(Serde));
    let store = Store::of(|src| {
        let (a, b) = (stored(src, "a", 99u8), stored(src, "b", 99));
        assert!(a < 10 || b < 20);
    });
    let mut seen = Vec::new();
    let _ = store.replay(|src| seen = ["new", "b", "a"].map(|name| stored(src, name, 0)).to_vec());
    assert_eq!(seen, [0, 20, 10]);
}

#[derive(Debug, Generate)]
enum Tree {
    Leaf,
    Node { key: u8, below: Vec<Tree> },
}

fn nested_tree() -> Store {
    Store::of(|src| {
        if let Tree::Node { key: 3.., below } = src.draw_as("tree", any()) {
            assert!(!below.iter().any(|it| matches!(it, Tree::Node { key: 5.., .. })));
        }
    })
}

#[test]
fn fields_and_variants_are_followed_at_any_depth() {
    #[derive(Debug, Generate)]
    enum Reordered {
        Node { below: Vec<Reordered>, is_red: bool, key: u8 },
        Pair(u8, u8),
        Leaf,
    }
    #[derive(Debug, Generate)]
    enum Renamed {
        Leaf,
        Branch { label: u8, children: Vec<Renamed> },
    }
    let store = nested_tree();
    assert_eq!(
        store.gives(|src| src.draw_as("tree", any::<Reordered>())),
        "Node { below: [Node { below: [], is_red: false, key: 5 }], is_red: false, key: 3 }"
    );
    assert_eq!(
        store.gives(|src| src.draw_as("root", any::<Renamed>())),
        "Branch { label: 3, children: [Branch { label: 5, children: [] }] }"
    );
}

#[test]
fn a_variant_that_is_gone_is_reported() {
    #[derive(Debug, Generate)]
    enum Bare {
        Leaf,
    }
    nested_tree().drifts("no longer fit", |src| src.draw_as("tree", any::<Bare>()));
}

#[test]
fn a_struct_may_be_renamed_and_a_tuple_struct_may_grow_by_another_type() {
    #[derive(Debug, Generate)]
    struct Id(u8);
    #[derive(Debug, Generate)]
    struct Key(u8, bool);
    #[derive(Debug, Generate)]
    struct Pair(u8, u8);
    let store = Store::of(|src| assert!(src.draw(any::<Id>()).0 < 7));
    assert_eq!(store.gives(|src| src.draw(any::<Key>())), "Key(7, false)");
    store.drifts("for certain", |src| src.draw(any::<Pair>()));
}

#[test]
fn alternatives_without_names_that_change_places_do_not_pass_for_a_rename() {
    #[derive(Debug, Generate)]
    struct Width(u8);
    #[derive(Debug, Generate)]
    struct Height(u8);
    let width = || any::<Width>().map(|it| format!("{it:?}"));
    let height = || any::<Height>().map(|it| format!("{it:?}"));
    let store =
        Store::of(|src| assert!(one_of((width(), height())).generate(src).starts_with('W')));
    store.drifts("for certain", |src| one_of((height(), width())).generate(src));
}

/// Runs a machine of these rules, each of which draws a number.
fn steps(src: &mut Source, rules: &[&'static str]) -> Vec<(&'static str, u32)> {
    let (mut machine, mut log) = (Machine::<Vec<_>>::new(), Vec::new());
    for &rule in rules {
        machine.rule(rule, move |log, src| log.push((rule, number(src, "amount"))));
    }
    machine.run(src, &mut log);
    log
}

#[test]
fn rules_are_followed_and_a_step_whose_rule_is_gone_is_dropped() {
    let store = Store::of(|src| {
        let log = steps(src, &["idle", "add", "sub"]);
        assert!(!log.windows(2).any(|it| matches!(it, [("sub", 4..), ("add", 9..)])));
    });
    for rules in [&["sub", "mul", "add", "idle"][..], &["add", "sub"]] {
        assert_eq!(store.gives(|src| steps(src, rules)), r#"[("sub", 4), ("add", 9)]"#);
    }
    let renamed = store.gives(|src| steps(src, &["idle", "plus", "sub"]));
    assert_eq!(renamed, r#"[("sub", 4), ("plus", 9)]"#);
    store.drifts("no longer fit", |src| assert_eq!(steps(src, &["idle", "add"]), [("add", 9)]));
}

#[test]
fn a_token_follows_names_too() {
    let report = Runner::new().seed(1).run(|src| assert!(number(src, "a") < 10));
    let mut seen = Vec::new();
    let runner = Runner::new().replay(report.failures()[0].token().unwrap());
    runner.check(|src| seen = vec![number(src, "new"), number(src, "a")]);
    assert_eq!(seen, [0, 10]);
}

#[test]
fn a_body_whose_inputs_come_first_never_sees_the_values_of_a_wrong_guess() {
    #[derive(Debug, Generate)]
    struct Old {
        width: u8,
    }
    #[derive(Debug, Generate)]
    struct New {
        size: u8,
    }
    let store = Store(tempfile::tempdir().unwrap());
    assert!(!store.runner().run_with(any(), |old: Old| assert!(old.width < 7)).passed());
    let mut seen = Vec::new();
    store.runner().cases(0).check_with(any(), |new: New| seen.push(new.size));
    assert_eq!(seen, [7]);
}

#[test]
fn a_renamed_draw_may_be_followed_by_new_ones_and_is_looked_for_among_them() {
    let store = Store::of(|src| assert!(number(src, "a") < 10));
    store.gives(|src| (number(src, "first"), number(src, "later")));
    let moved = store.replay(|src| assert_ne!((number(src, "new"), number(src, "moved")).1, 10));
    assert_eq!(moved.failures().len(), 1, "{moved}");
}

#[test]
fn a_value_that_moves_to_another_level_is_reported() {
    #[derive(Debug, Generate)]
    struct Both {
        a: u32,
        b: u32,
    }
    a_and_b().drifts("for certain", |src| src.draw_as("both", any::<Both>()));
    a_and_b().drifts("for certain", |src| (number(src, "a"), src.draw_as("bs", any::<Vec<u32>>())));
}

#[test]
fn a_rule_may_gain_a_draw_with_an_assumption_and_lose_an_addition_to_a_pool() {
    let run = |src: &mut Source, has_grown: bool| {
        let (mut machine, mut state) = (Machine::<(Pool<u8>, Vec<u32>)>::new(), Default::default());
        machine.rule("add an item", move |(pool, log), src| {
            if has_grown {
                assume(number(src, "divisor") != 0);
            } else {
                pool.add(src, 0);
            }
            log.push(number(src, "amount"));
        });
        machine.run(src, &mut state);
        state.1
    };
    let store = Store::of(|src| assert!(run(src, false).iter().all(|amount| *amount < 10)));
    assert_eq!(store.gives(|src| run(src, true)), "[10]");
}

#[test]
fn a_newtype_around_an_input_changes_nothing() {
    #[derive(Debug)]
    struct Id(u32);
    let draw = |src: &mut Source| (src.draw_as("a", any().map(Id)), number(src, "b"));
    assert_eq!(a_and_b().gives(draw), "(Id(10), 20)");
}
