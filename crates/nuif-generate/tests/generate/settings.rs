//! Sizes, kinds of operation, and settings that cannot be met.

use nuif_generate::nuif_document::{EntityId, limits};
use nuif_generate::{Document, Edit, Edits, OperationKind, Patch, documents, edits, patches};
use nuif_property::prelude::*;

fn sizes(edit: &Edit) -> (usize, usize) {
    (edit.document.entities.len(), edit.patch.operations().count())
}

#[test]
fn the_simplest_edit_is_all_defaults() {
    let simplest = Runner::new().seed(1).find(any::<Edit>(), |_| true).unwrap();
    assert_eq!(simplest, Edit::new(Document::default(), Patch::default()));
    assert_eq!(format!("{simplest:?}"), "document\npatch");
}

#[test]
fn default_sizes_span_their_ranges() {
    let (mut entities, mut operations) = ([false; 31], [false; 17]);
    Runner::new().seed(1).cases(600).check_with(edits(), |edit| {
        let (entity_count, operation_count) = sizes(&edit);
        (entities[entity_count], operations[operation_count]) = (true, true);
    });
    assert_eq!((entities, operations), ([true; 31], [true; 17]));
}

#[test]
fn sizes_hold_while_shrinking() {
    let smallest = Runner::new().seed(2).find(edits().entities(3..5).operations(2..=6), |edit| {
        assert!(matches!(sizes(edit), (3..5, 2..=6)));
        edit.patch.operations().any(|operation| operation.kind() == OperationKind::SetFill)
    });
    assert_eq!(sizes(&smallest.unwrap()), (3, 2));
}

#[test]
fn exact_sizes_are_always_met() {
    for (entities, operations) in [(0, 5), (1, 1), (7, 20)] {
        let exact = edits().entities(entities..=entities).operations(operations..=operations);
        let report = Runner::new().seed(3).cases(60).run_with(exact, |edit| {
            assert_eq!(sizes(&edit), (entities, operations));
        });
        assert!(report.passed() && !report.to_string().contains("rejected"), "{report}");
    }
}

#[test]
fn each_kind_of_operation_can_be_asked_for_alone() {
    for &kind in OperationKind::ALL {
        let alone = edits().entities(4..=10).operations(1..=3).only([kind]);
        Runner::new().seed(4).cases(8).check_with(alone, |edit| {
            assert!(edit.patch.operations().all(|operation| operation.kind() == kind));
        });
    }
}

#[test]
fn kinds_of_operation_can_be_left_out() {
    let unwanted = [OperationKind::RestoreSubtree, OperationKind::Insert, OperationKind::SetValue];
    Runner::new().seed(5).cases(150).check_with(edits().without(unwanted), |edit| {
        assert!(edit.patch.operations().all(|operation| !unwanted.contains(&operation.kind())));
    });
}

#[test]
#[allow(clippy::reversed_empty_ranges, reason = "the mistake under test")]
fn impossible_settings_are_usage_errors() {
    let mistakes: [fn() -> Edits; 6] = [
        || edits().entities(0..0),
        || edits().entities(limits::ENTITIES + 1..),
        || edits().operations(5..=3),
        || edits().only([]),
        || edits().without(OperationKind::ALL.iter().copied()),
        || edits().only([OperationKind::Move]).without([OperationKind::Move]),
    ];
    for mistake in mistakes {
        let report = Runner::new().run(|src| drop(src.draw(mistake())));
        let text = report.to_string();
        assert!(report.failures().is_empty(), "{text}");
        assert!(text.contains("usage error") && text.contains(file!()), "{text}");
    }
}

#[test]
fn a_minimum_out_of_reach_is_no_counterexample() {
    let hopeless = edits().entities(0..=0).operations(1..).only([OperationKind::Rename]);
    let report = Runner::new().seed(6).cases(1).run_with(hopeless, drop);
    assert!(!report.passed() && report.failures().is_empty(), "{report}");
}

#[test]
fn a_range_without_an_end_stays_small() {
    Runner::new().seed(7).cases(40).check_with(documents().entities(5..), |document| {
        assert!((5..=35).contains(&document.entities.len()));
    });
}

#[test]
#[should_panic(expected = "the document is not valid")]
fn patches_refuse_an_invalid_document() {
    let mut document = Document::default();
    document.roots.push(EntityId(1));
    let _ = patches(&document);
}
