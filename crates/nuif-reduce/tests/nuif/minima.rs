//! Cases whose minimum needs a particular pass.

use nuif_document::{
    Anchor, Document, EntityId, Kind, Operation, Patch, Payload, PayloadEncoding, Token, TokenId,
    Transaction, Unknown, Value,
};
use nuif_reduce::nuif::{Case, reduce};

use crate::{built, has_trigger, insert, outline, rename, tree};

fn reduced(case: impl Into<Case>, test: impl Fn(&Case) -> bool) -> Case {
    reduce(case.into(), test).unwrap().case
}

/// The least value that passes `test`, starting from `value`.
fn least(value: Value, test: impl Fn(&Value) -> bool) -> Value {
    let document = built([Operation::SetToken { token: Token::new(TokenId(77), "size", value) }]);
    let has_one = |case: &Case| case.document.tokens.values().any(|token| test(&token.value));
    reduced(document, has_one).document.tokens[&TokenId(1)].value.clone()
}

#[test]
fn numbers_end_at_their_thresholds() {
    use Value::{Integer, Real};

    assert_eq!(least(Integer(i64::MIN), |it| matches!(it, Integer(..-999))), Integer(-1000));
    assert_eq!(least(Integer(-12_345), |it| matches!(it, Integer(n) if n.abs() > 7)), Integer(8));
    assert_eq!(least(Real(8_765.432_1), |it| matches!(it, Real(99.5..))), Real(100.0));
    assert_eq!(least(Real(0.987_654), |it| matches!(it, Real(0.25..1.0))), Real(0.3));
    assert_eq!(least(Real(f64::MAX), |it| matches!(it, Real(1e100..))), Real(1e100));
    assert_eq!(least(Real(-5e-324), |it| matches!(it, Real(..0.0))), Real(-1.0));
}

#[test]
fn strings_and_lists_keep_what_matters() {
    let text = |text: &str| Value::String(text.to_owned());
    let is_wide =
        |it: &Value| matches!(it, Value::String(text) if text.len() > text.chars().count());
    assert_eq!(least(text("a naïve test"), is_wide), text("ï"));
    let is_long = |it: &Value| matches!(it, Value::String(text) if text.chars().count() > 2);
    assert_eq!(least(text("A naïve test"), is_long), text("aaa"));

    let list = Value::Array(vec![Value::Integer(4), Value::Array(vec![text("xyz")]), text("")]);
    let is_pair = |it: &Value| matches!(it, Value::Array(items) if items.len() > 1);
    assert_eq!(least(list.clone(), is_pair), Value::Array(vec![Value::Null; 2]));
    assert_eq!(least(list, |it| format!("{it:?}").contains('z')), text("z"));
}

#[test]
fn a_key_changes_together_with_the_operation_that_uses_it() {
    let (entity, key) = (EntityId(1), String::from("corner.radius"));
    let mut document = tree(1);
    let set = Operation::SetValue { entity, key: key.clone(), value: Value::Integer(8) };
    document.apply(&Patch::new([set])).unwrap();
    let case = Case::new(document, Patch::new([Operation::RemoveValue { entity, key }]));
    let has_effect = |case: &Case| {
        let mut after = case.document.clone();
        after.apply(&case.patch).is_ok() && after != case.document
    };
    assert_eq!(
        reduced(case, has_effect).patch,
        Patch::new([Operation::RemoveValue { entity, key: "a".into() }])
    );
}

/// An instance needs a component, and the test needs a parent, so one entity has to be both.
#[test]
fn a_reference_moves_to_an_entity_that_stays_anyway() {
    let document = built([
        insert(5, None, Kind::Component),
        insert(6, None, Kind::Container),
        insert(7, Some(6), Kind::Instance { component: EntityId(5) }),
    ]);
    let has_nested_instance = |Case { document, .. }: &Case| {
        let mut nested = document.entities.values().filter(|it| document.parent(it.id).is_some());
        nested.any(|entity| matches!(entity.kind, Kind::Instance { .. }))
    };
    assert_eq!(
        outline(&reduced(document, has_nested_instance).document),
        ["#1 component", "  #2 instance(#1)"]
    );
}

#[test]
fn a_reference_goes_together_with_its_target() {
    let instance = Kind::Instance { component: EntityId(5) };
    let document = built([
        insert(5, None, Kind::Component),
        insert(6, Some(5), instance),
        rename(6, "trigger"),
    ]);
    assert_eq!(outline(&reduced(document, has_trigger).document), ["#1 container \"trigger\""]);
}

/// The test looks at the result, which the document can be by itself.
#[test]
fn operations_that_only_prepare_are_folded() {
    let steps =
        [insert(8, Some(3), Kind::Text), insert(9, Some(8), Kind::Text), rename(9, "trigger")];
    let mut patch = Patch::from_transactions(steps.map(|step| Transaction::new(4, [step])));
    patch.base_revision = tree(7).canonical_hash().ok();
    let ends_with_trigger = |case: &Case| {
        let mut after = case.clone();
        after.document.apply(&case.patch).is_ok() && has_trigger(&after)
    };
    let expected = built([insert(1, None, Kind::Container), rename(1, "trigger")]);
    assert_eq!(reduced(Case::new(tree(7), patch), ends_with_trigger), expected.into());
}

#[test]
fn an_operation_outlives_its_anchor_and_keeps_a_base_revision_that_matters() {
    let (parent, anchor) = (Some(EntityId(1)), Anchor::After(EntityId(3)));
    let mut patch =
        Patch::new([Operation::Move { entity: EntityId(7), new_parent: parent, anchor }]);
    patch.base_revision = tree(7).canonical_hash().ok();
    let is_pinned_move = |Case { patch, .. }: &Case| {
        patch.base_revision.is_some()
            && patch.operations().any(|it| matches!(it, Operation::Move { .. }))
    };
    let Case { document, patch, .. } = reduced(Case::new(tree(7), patch), is_pinned_move);
    assert_eq!(patch.base_revision, document.canonical_hash().ok());
    assert_eq!(document, tree(1));
}

#[test]
fn a_removal_and_an_insertion_become_a_move() {
    use Operation::{Insert, Move, Remove};

    // One move both takes an entity away and puts one somewhere, and it needs one entity.
    let leaves_and_arrives = |Case { patch, .. }: &Case| {
        patch.operations().any(|it| matches!(it, Remove { .. } | Move { .. }))
            && patch.operations().any(|it| matches!(it, Insert { .. } | Move { .. }))
    };
    let patch = Patch::new([Remove { entity: EntityId(3) }, insert(9, Some(2), Kind::Text)]);
    let case = reduced(Case::new(tree(7), patch), leaves_and_arrives);
    assert_eq!(
        format!("{case:?}"),
        "document\n  #1 container\npatch\n  move #1 into roots at start"
    );
}

#[test]
fn an_unknown_kind_keeps_its_payload_and_its_declaration() {
    let with = |id, namespace: &str, kind: &str| -> Document {
        let mut unknown = Unknown::new(namespace, kind);
        unknown.payload = Payload::new(PayloadEncoding::Octets, [3, 1, 4]);
        let value = nuif_document::Declarations::new([namespace]);
        built([
            Operation::SetExtensionDeclarations { value },
            insert(id, None, Kind::Unknown(unknown)),
        ])
    };
    let has_unknown =
        |case: &Case| case.document.entities.values().any(|it| matches!(it.kind, Kind::Unknown(_)));
    assert_eq!(reduced(with(9, "vendor.charts", "pie"), has_unknown).document, with(1, "a", "a"));
}

#[test]
fn an_id_that_matters_ends_at_its_threshold() {
    let document = built([insert(u128::MAX, None, Kind::Surface)]);
    let has_wide_id = |case: &Case| case.document.entities.keys().any(|id| id.0 > u64::MAX.into());
    assert_eq!(reduced(document, has_wide_id).document.roots, [EntityId(1 << 64)]);
}
