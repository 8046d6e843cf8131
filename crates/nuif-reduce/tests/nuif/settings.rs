//! The settings, the refusals and the fixture.

use nuif_document::fixture::Fixture;
use nuif_document::{ApplyError, Code, EntityId, Operation, Patch, TokenId, Value};
use nuif_reduce::nuif::{Case, Settings, reduce};
use nuif_reduce::{Oracle, Refusal};

use crate::{has_trigger, outline, rename, tree};

fn with_trigger(entities: u128, id: u128) -> Case {
    let mut document = tree(entities);
    document.apply(&Patch::new([rename(id, "trigger")])).unwrap();
    document.into()
}

fn refusal(case: &Case) -> Option<ApplyError> {
    case.document.clone().apply(&case.patch).err()
}

#[test]
fn without_lifting_the_ancestors_stay() {
    let reduced =
        Settings::new().keep_ancestors().reduce(with_trigger(31, 6), Oracle::new(has_trigger));
    let path = ["#1 container", "  #2 container", "    #3 container \"trigger\""];
    assert_eq!(outline(&reduced.unwrap().case.document), path);
}

#[test]
fn unusable_inputs_are_refused_with_the_reason() {
    assert_eq!(reduce(tree(3).into(), has_trigger).unwrap_err(), Refusal::DoesNotFail);

    let reason =
        |case| reduce(case, |_| -> bool { panic!("the test ran") }).unwrap_err().to_string();
    let mut document = tree(3);
    document.roots.push(EntityId(9));
    assert!(reason(document.into()).contains("MODEL_ROOT_MISSING"));
    assert_eq!(
        reason(Case::new(tree(3), Patch::new([rename(9, "")]))),
        "the input is not valid: the patch does not apply: entity #9 does not exist"
    );
}

/// The entity that is missing has to be named, and nothing has to exist.
#[test]
fn a_kept_refusal_is_the_same_for_every_candidate() {
    let remove = Operation::Remove { entity: EntityId(3) };
    let case =
        Case::new(tree(15), Patch::new([rename(2, "x"), remove, rename(6, "y"), rename(1, "z")]));
    let is_refused = Oracle::new(|case: &Case| {
        assert_eq!(refusal(case), Some(ApplyError::EntityMissing { entity: EntityId(6) }));
        true
    });
    let reduced = Settings::new().keep_refusal().reduce(case, is_refused).unwrap().case;
    assert_eq!(format!("{reduced:?}"), "document\npatch\n  rename #6 none");
}

/// It takes one entity to hold one reference to a missing token.
#[test]
fn an_invalid_result_keeps_its_codes_but_not_their_number() {
    let dangle = |id| Operation::SetValue {
        entity: EntityId(id),
        key: "k".into(),
        value: Value::Token(TokenId(id)),
    };
    let case = Case::new(tree(7), Patch::new([dangle(4), rename(2, "x"), dangle(5)]));
    let reduced =
        Settings::new().keep_refusal().reduce(case, Oracle::new(|_: &Case| true)).unwrap().case;
    let Some(ApplyError::InvalidResult { errors }) = refusal(&reduced) else {
        panic!("{reduced:?}")
    };
    assert_eq!(Vec::from_iter(errors.iter().map(|error| error.code)), [Code::ModelTokenMissing]);
    assert_eq!(reduced.document, tree(1));
}

#[test]
fn a_stale_base_revision_can_be_kept() {
    let mut patch = Patch::new([rename(2, "x")]);
    patch.base_revision = tree(2).canonical_hash().ok();
    let case = Case::new(tree(7), patch.clone());
    let reduced =
        Settings::new().keep_refusal().reduce(case, Oracle::new(|_: &Case| true)).unwrap().case;
    patch.transactions.clear();
    assert_eq!(reduced, Case::new(tree(0), patch));
}

#[test]
fn a_fixed_document_still_lets_the_arguments_shrink() {
    let case = Case::new(tree(7), Patch::new([rename(2, "first"), rename(5, "second")]));
    let renames_fifth = Oracle::new(|case: &Case| case.patch.to_string().contains("#5 \""));
    let reduced = Settings::new().keep_document().reduce(case, renames_fifth).unwrap().case;
    assert_eq!(reduced, Case::new(tree(7), Patch::new([rename(5, "")])));
}

#[test]
fn a_passing_base_leads_to_the_same_result_in_fewer_tests() {
    let run =
        |settings: Settings| settings.reduce(with_trigger(127, 100), Oracle::new(has_trigger));
    let (alone, based) =
        (run(Settings::new()).unwrap(), run(Settings::new().base(tree(127))).unwrap());
    assert_eq!(based.case, alone.case);
    assert!(based.counts.tests < alone.counts.tests, "{:?}\n{:?}", based.counts, alone.counts);

    let failing_base = Settings::new().base(with_trigger(1, 1).document);
    assert_eq!(run(failing_base).unwrap_err(), Refusal::DoesNotPass);
}

#[test]
fn the_fixture_lists_every_step_and_reads_back() {
    let case = with_trigger(15, 9);
    let reduced = reduce(case.clone(), has_trigger).unwrap();
    let fixture = reduced.fixture("has_trigger");
    let files = fixture.to_files().unwrap();
    assert_eq!(Fixture::from_files(|name| files.get(name)).unwrap(), fixture);

    let report = fixture.reduction;
    assert_eq!(report.original_hash, case.document.canonical_hash().unwrap().as_str());
    assert_eq!(report.minimized_hash, reduced.case.document.canonical_hash().unwrap().as_str());
    assert_eq!((report.original_entities, report.minimized_entities), (15, 1));
    assert_eq!(report.steps.len() as u64, reduced.counts.accepted);
    assert_eq!(
        report.predicate_evaluations,
        1 + reduced.counts.accepted + report.uninteresting_candidates
    );
}
