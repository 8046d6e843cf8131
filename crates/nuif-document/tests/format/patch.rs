use std::collections::BTreeSet;

use nuif_document::Operation::*;
use nuif_document::*;

use crate::{A, B, C, built, chain, insert, sample};

#[test]
fn every_operation_changes_the_sample_and_is_undone_by_its_inverse() {
    let (new, key, namespace) = (EntityId(9), String::from("z"), String::from("charts"));
    let (parent, anchor) = (Some(B), Anchor::Start);
    let (payload, entities) = (Payload::default(), vec![Entity::new(new, Kind::Text)]);
    let mut asset = Asset::new(AssetId(9), AssetKind::Font(FontAsset::new("ttf")));
    asset.portability = Portability::Linked;
    let mut document = sample();
    let mut kinds = BTreeSet::new();
    for operation in [
        insert(new, None),
        Remove { entity: new },
        RestoreSubtree { parent, anchor, root: new, entities, relations: vec![] },
        Move { entity: C, new_parent: parent, anchor },
        Rename { entity: A, name: None },
        SetSize { entity: A, axis: Axis::Vertical, value: Size::Fill },
        SetGridPlacement { entity: B, value: Placement::default() },
        SetLayout { entity: A, value: Layout::new(Family::Flex) },
        SetPosition { entity: A, value: Point::new(1.0, 2.0) },
        SetFill { entity: A, value: None },
        SetText { entity: A, value: None },
        SetImage { entity: B, value: None },
        SetUnknownPayload { entity: C, payload: payload.clone() },
        SetExtensionDeclarations { value: Declarations::new(["charts", "maps"]) },
        SetValue { entity: A, key: key.clone(), value: Value::Null },
        RemoveValue { entity: A, key },
        SetExtension { entity: A, namespace: namespace.clone(), payload },
        RemoveExtension { entity: A, namespace },
        SetToken { token: Token::default() },
        RemoveToken { token: TokenId(1) },
        SetAsset { asset },
        BindAssetResource { asset: AssetId(9), digest: Some(format!("sha256:{:064}", 0)) },
        RemoveAsset { asset: AssetId(1) },
    ] {
        kinds.insert(operation.kind());
        assert_eq!(serde_json::json!(operation)["op"], operation.kind().name());
        let (before, patch) = (document.clone(), Patch::new([operation]));
        assert_eq!(Patch::read(patch.to_json().unwrap().as_bytes()).unwrap(), patch);

        let inverse = document.apply(&patch).unwrap();
        assert_ne!(document, before);
        let mut undone = document.clone();
        undone.apply(&inverse).unwrap();
        assert_eq!(undone, before, "{patch}");
    }
    assert!(kinds.iter().eq(OperationKind::ALL));
}

#[test]
fn a_refused_operation_changes_nothing() {
    let relocate = |new_parent, anchor| Move { entity: B, new_parent, anchor };
    for (operation, message) in [
        (insert(A, None), "entity #1 already exists"),
        (insert(C, Some(C)), "parent #3 does not exist"),
        (Remove { entity: C }, "entity #3 does not exist"),
        (relocate(Some(B), Anchor::Start), "moving #2 into #2 would put it inside itself"),
        (relocate(None, Anchor::After(C)), "there is no place after #3 among the roots"),
        (BindAssetResource { asset: AssetId(1), digest: None }, "asset #1 does not exist"),
    ] {
        let mut document = chain(2);
        let error = Stepper::new().apply(&mut document, &operation).unwrap_err();
        assert_eq!((error.to_string(), document), (message.into(), chain(2)));
    }
}

#[test]
fn only_the_result_has_to_be_valid() {
    let bind = SetValue { entity: A, key: "a".into(), value: Value::Token(TokenId(0)) };
    let mut document = chain(1);
    let error = document.apply(&Patch::new([bind.clone()])).unwrap_err();
    assert!(error.to_string().contains("entity #1: there is no token #0"));
    assert_eq!(document, chain(1));
    assert!(document.apply(&Patch::new([bind, SetToken { token: Token::default() }])).is_ok());
}

#[test]
fn an_inverse_applies_only_to_the_result() {
    let inverse = Document::default().apply(&Patch::new([insert(A, None)])).unwrap();
    assert!(matches!(chain(2).apply(&inverse), Err(ApplyError::BaseRevisionMismatch { .. })));
}

#[test]
fn the_stepper_knows_that_an_anchor_now_means_the_moved_entity() {
    let (mut document, mut stepper) = (built([insert(A, None), insert(B, None)]), Stepper::new());
    assert!(stepper.can_move(&document, A, None, Anchor::Start));
    stepper
        .apply(&mut document, &Move { entity: A, new_parent: None, anchor: Anchor::Start })
        .unwrap();
    assert_eq!(stepper.resolve(None, Anchor::Start), Anchor::After(A));
    assert!(!stepper.can_move(&document, A, None, Anchor::Start));
    assert!(stepper.can_move(&document, B, None, Anchor::Start));
}

#[test]
fn the_inverse_removes_a_component_before_its_older_instance() {
    let add =
        |id, kind| Insert { parent: None, anchor: Anchor::Start, entity: Entity::new(id, kind) };
    let patch = Patch::new([add(A, Kind::Instance { component: B }), add(B, Kind::Component)]);
    let mut document = Document::default();
    let inverse = document.apply(&patch).unwrap();
    assert_eq!(document.apply(&inverse), Err(ApplyError::ReferencedEntity { entity: B }));
}

#[test]
fn removing_a_restored_cycle_ends() {
    let mut entities: Vec<_> = chain(3).entities.into_values().collect();
    entities[2].children.push(B);
    let restore = RestoreSubtree {
        parent: None,
        anchor: Anchor::Start,
        root: A,
        entities,
        relations: vec![],
    };
    assert_eq!(built([restore, Remove { entity: A }]), Document::default());
}
