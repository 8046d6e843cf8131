//! Isolating the difference between two cases.

use nuif_document::{EntityId, Kind, Patch, Relation};
use nuif_property::prelude::*;
use nuif_reduce::nuif::{Case, IsolatedCase, isolate};
use nuif_reduce::{Oracle, Outcome, Refusal};

use crate::{cases, has_trigger, is_sound, rename, tree};

fn lines(isolated: &IsolatedCase) -> Vec<String> {
    isolated.changes.iter().map(ToString::to_string).collect()
}

/// Resolves nothing in between, so the whole difference is left.
fn whole_difference(passing: &Case, failing: &Case) -> IsolatedCase {
    let oracle = Oracle::new(|case: &Case| match case {
        _ if case == failing => Outcome::Fail,
        _ if case == passing => Outcome::Pass,
        _ => {
            assert!(is_sound(case), "{case:?}");
            Outcome::Unresolved
        }
    });
    isolate(passing, failing, oracle).unwrap()
}

#[test]
fn one_rename_among_many_is_found_by_bisection() {
    let mut document = tree(64);
    let name = |id| rename(id, if id == 41 { "trigger" } else { "harmless" });
    document.apply(&Patch::new((1..=64).map(name))).unwrap();
    let isolated = isolate(&tree(64).into(), &document.into(), Oracle::new(has_trigger)).unwrap();
    assert_eq!(isolated.operations, [rename(41, "trigger")]);
    assert_eq!(isolated.counts.tests, 2 + 6);
}

#[test]
fn operations_are_named_as_the_patch_gains_or_loses_them() {
    let with =
        |names: &[&str]| Case::new(tree(1), Patch::new(names.iter().map(|name| rename(1, name))));
    let (short, long) = (with(&["a", "c"]), with(&["a", "b", "c", "d"]));
    let has_b = |case: &Case| case.patch.operations().any(|it| *it == rename(1, "b"));

    let gained = isolate(&short, &long, Oracle::new(has_b)).unwrap();
    assert_eq!(gained.operations, [rename(1, "b")]);
    let lost = isolate(&long, &short, Oracle::new(|case: &Case| !has_b(case))).unwrap();
    assert_eq!(lines(&lost), ["drop from the patch: rename #1 \"b\""]);
}

#[test]
fn what_no_operation_expresses_is_named() {
    let mut document = tree(2);
    let entity = document.entities.get_mut(&EntityId(2)).unwrap();
    entity.kind = Kind::Surface;
    entity.semantics.role = Some("button".into());
    document.relations.push(Relation::new("labels", EntityId(1), EntityId(2)));
    document.id.0 = 9;
    let isolated = whole_difference(&tree(2).into(), &document.into());
    let expected = [
        "change the kind of #2 to Surface",
        "change the semantics of #2",
        "add relation #1 -> #2 \"labels\"",
        "change the document's id to #9",
    ];
    assert_eq!(lines(&isolated), expected);
    assert_eq!(isolated.operations, []);
}

#[test]
fn the_operations_turn_the_passing_document_into_the_failing_one() {
    Runner::new().seed(1).cases(60).check_with(cases(), |Case { document, patch, .. }| {
        let mut after = document.clone();
        after.apply(&patch).unwrap();
        if after == document {
            return;
        }
        let isolated = whole_difference(&document.clone().into(), &after.clone().into());
        if isolated.operations.len() == isolated.changes.len() {
            let mut replayed = document;
            replayed.apply(&Patch::new(isolated.operations)).unwrap();
            assert_eq!(replayed, after);
        }
    });
}

#[test]
fn any_two_cases_narrow_to_a_passing_and_a_failing_one() {
    Runner::new().seed(2).cases(60).check_with((cases(), cases()), |(one, other)| {
        let length = |case: &Case| format!("{case:?}").len();
        let is_long = |case: &Case| length(case) > length(&one).midpoint(length(&other));
        let (passing, failing) = if is_long(&one) { (&other, &one) } else { (&one, &other) };
        if is_long(failing) {
            let oracle = Oracle::new(|case: &Case| {
                assert!(is_sound(case), "{case:?}");
                is_long(case)
            });
            let isolated = isolate(passing, failing, oracle).unwrap();
            assert!(!is_long(&isolated.passing) && is_long(&isolated.failing));
            assert!(!isolated.changes.is_empty());
        }
    });
}

#[test]
fn both_ends_are_checked() {
    let (passing, failing) = (Case::from(tree(1)), Case::from(tree(2)));
    let refusal = |passing: &Case, fails: bool| {
        isolate(passing, &failing, Oracle::new(|_: &Case| fails)).unwrap_err()
    };
    assert_eq!(refusal(&passing, false), Refusal::DoesNotFail);
    assert_eq!(refusal(&passing, true), Refusal::DoesNotPass);

    let mut cyclic = passing;
    cyclic.document.entities.get_mut(&EntityId(1)).unwrap().children.push(EntityId(1));
    assert!(refusal(&cyclic, true).to_string().contains("in the passing case"));
}
