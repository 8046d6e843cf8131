//! The generators reach every kind, operation and field, and what is valid although odd.

use std::collections::BTreeSet;

use nuif_generate::nuif_document::{
    Anchor, AssetKind, Entity, EntityId, Kind, Operation, Size, Stepper, Value,
};
use nuif_generate::{Document, Edit, OperationKind, edits, viewports};
use nuif_property::Runner;

pub(crate) const KINDS: [&str; 8] =
    ["surface", "container", "text", "image", "component", "shape", "instance", "unknown"];

#[test]
fn each_kind_and_operation_is_in_one_edit_of_a_hundred() {
    let labels = KINDS.into_iter().chain(OperationKind::ALL.iter().map(|kind| kind.name()));
    let runner = labels.fold(Runner::new(), |runner, label| runner.cover(label, 0.01));
    runner.seed(1).cases(2_000).check(|src| {
        let edit = src.draw(edits());
        for entity in edit.document.entities.values() {
            let kind = serde_json::to_value(&entity.kind).unwrap();
            src.label(kind["type"].as_str().unwrap().to_owned());
        }
        edit.patch.operations().for_each(|operation| src.label(operation.kind().name()));
    });
}

/// What a report shows only if it is not the default.
pub(crate) const SETTINGS: &str = "id schema_version required fallback_kind extensions name resource \
    portability portable private_authoring linked substituted face_index names axes features \
    coverage policy_evidence width height intrinsic min_content max_content fixed percentage \
    fit_content position stack flex constraint direction gap padding center end stretch fraction \
    auto_flow column row column_span row_span fill font font_sha256 font_asset size line_height \
    contain cover crop transform sampling opacity color_conversion responsive min_width max_width \
    theme values bytes token role accessible_name states ellipse path payload octets relation \
    transaction base_revision";

pub(crate) fn words(report: &str) -> impl Iterator<Item = &str> {
    report.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[test]
fn every_field_is_set_somewhere() {
    let mut unseen: BTreeSet<&str> = SETTINGS.split(' ').collect();
    Runner::new().seed(2).cases(400).check_with(edits(), |edit| {
        words(&format!("{edit:?}")).for_each(|word| _ = unseen.remove(word));
    });
    assert!(unseen.is_empty(), "never generated: {unseen:?}");
}

fn any_entity(edit: &Edit, test: impl Fn(&Entity) -> bool) -> bool {
    edit.document.entities.values().any(test)
}

/// Whether `test` holds for some operation, given the state before it and the document after it.
fn any_step(
    edit: &Edit,
    test: impl Fn(&Operation, &Stepper, &Document, &Document) -> bool,
) -> bool {
    let (mut document, mut stepper) = (edit.document.clone(), Stepper::new());
    edit.patch.operations().any(|operation| {
        let (before, table) = (document.clone(), stepper.clone());
        stepper.apply(&mut document, operation).unwrap();
        test(operation, &table, &before, &document)
    })
}

fn component_of(entity: &Entity) -> Option<EntityId> {
    if let Kind::Instance { component } = entity.kind { Some(component) } else { None }
}

fn has_token_cycle(Document { tokens, .. }: &Document, length: usize) -> bool {
    tokens.keys().any(|start| {
        let chain = std::iter::successors(Some(*start), |id| match tokens[id].value {
            Value::Token(next) => Some(next),
            _ => None,
        });
        chain.skip(1).take(length).position(|id| id == *start) == Some(length - 1)
    })
}

type Oddity = (&'static str, fn(&Edit) -> bool);

const ODDITIES: &[Oddity] = &[
    ("no entities", |edit| edit.document.entities.is_empty()),
    ("schema version 0", |edit| edit.document.schema_version == 0),
    ("children of text", |edit| {
        any_entity(edit, |e| e.kind == Kind::Text && !e.children.is_empty())
    }),
    ("text on an image", |edit| {
        any_entity(edit, |e| e.kind == Kind::Image && e.authored.text.is_some())
    }),
    ("a negative gap", |edit| any_entity(edit, |e| e.authored.layout.gap < 0.0)),
    ("a negative size", |edit| {
        any_entity(edit, |e| matches!(e.authored.width, Size::Fixed(..0.0)))
    }),
    ("a huge id", |edit| any_entity(edit, |e| e.id.0 > u128::from(u64::MAX))),
    ("a child with a lower id", |edit| {
        any_entity(edit, |e| e.children.iter().any(|id| *id < e.id))
    }),
    ("an instance inside its component", |edit| {
        any_entity(edit, |e| {
            component_of(e).is_some_and(|c| edit.document.subtree(c).contains(&e.id))
        })
    }),
    ("a component inside its instance", |edit| {
        any_entity(edit, |e| {
            component_of(e).is_some_and(|c| edit.document.subtree(e.id).contains(&c))
        })
    }),
    ("a token bound to itself", |edit| has_token_cycle(&edit.document, 1)),
    ("two tokens bound to each other", |edit| {
        any_step(edit, |_, _, _, after| has_token_cycle(after, 2))
    }),
    ("a self relation", |edit| edit.document.relations.iter().any(|r| r.source == r.target)),
    ("a repeated relation", |edit| edit.document.relations.windows(2).any(|r| r[0] == r[1])),
    ("an unknown asset in an undeclared namespace", |Edit { document, .. }| {
        let used = &document.extension_declarations.used;
        let mut kinds = document.assets.values().map(|asset| &asset.kind);
        kinds.any(|kind| matches!(kind, AssetKind::Unknown(u) if !used.contains(&u.namespace)))
    }),
    ("an empty transaction", |edit| {
        edit.patch.transactions.iter().any(|t| t.operations.is_empty())
    }),
    ("a move that changes nothing", |edit| {
        any_step(edit, |op, _, before, after| op.kind() == OperationKind::Move && before == after)
    }),
    ("an anchor that the same-anchor rule replaces", |edit| {
        any_step(edit, |op, table, _, _| {
            matches!(op, Operation::Insert { parent, anchor: Anchor::Start, .. }
                if table.resolve(*parent, Anchor::Start) != Anchor::Start)
        })
    }),
];

#[test]
fn what_is_valid_although_odd_occurs() {
    let mut unseen = ODDITIES.to_vec();
    Runner::new().seed(3).cases(2_000).check_with(edits().entities(0..=8), |edit| {
        unseen.retain(|(_, occurs_in)| !occurs_in(&edit));
    });
    assert_eq!(Vec::from_iter(unseen.iter().map(|(name, _)| *name)), [""; 0]);
}

#[test]
fn viewports_meet_the_themes_of_overrides() {
    Runner::new().seed(4).cover("themed", 0.05).check(|src| {
        let (edit, viewport) = src.draw((edits().operations(0..=0), viewports()));
        assert!(viewport.width >= 1.0 && viewport.height >= 1.0);
        let mut overrides = edit.document.entities.values().flat_map(|e| &e.authored.responsive);
        if viewport.theme.is_some() && overrides.any(|rule| rule.when.theme == viewport.theme) {
            src.label("themed");
        }
    });
}
