//! The smallest failing case of each fault.

use nuif_document::*;

use super::{A, B, C, entity, forest, remove};
use crate::{Editor, Fault, Undo};

/// Asserts that the edit is valid, and that of all faults only `fault` gets it wrong.
fn assert_exposes(fault: Fault, document: &Document, operation: Operation) {
    let patch = Patch::new([operation]);
    let mut expected = document.clone();
    assert!(document.is_valid());
    expected.apply(&patch).unwrap();

    let agrees = |mut editor: Editor| editor.apply(&patch).is_ok() && editor.export() == expected;
    let sound = Editor::open(document, Undo::Snapshots);
    assert!(agrees(sound.clone()));
    for planted in Fault::ALL {
        assert_eq!(agrees(sound.clone().with_fault(planted)), planted != fault, "{planted:?}");
    }
}

#[test]
fn nesting() {
    let document = forest(&[(A, None), (B, Some(A)), (C, Some(B))]);
    assert_exposes(Fault::RemovalSparesGrandchildren, &document, remove(A));
}

#[test]
fn moves() {
    let document = forest(&[(A, None), (B, None), (C, None)]);
    let operation = Operation::Move { entity: A, new_parent: None, anchor: Anchor::After(B) };
    assert_exposes(Fault::ForwardMoveOvershoots, &document, operation);
}

#[test]
fn instances() {
    let mut document = forest(&[(A, None), (B, Some(A))]);
    entity(&mut document, A).kind = Kind::Component;
    entity(&mut document, B).kind = Kind::Instance { component: A };
    assert_exposes(Fault::InnerInstanceBlocksRemoval, &document, remove(A));
}

#[test]
fn token_bindings() {
    let token = Token::default();
    let mut document = forest(&[(A, None)]);
    document.tokens.insert(token.id, token.clone());
    entity(&mut document, A).authored.values.insert("a".into(), Value::Token(token.id));
    assert_exposes(Fault::RedefinedTokenLosesBindings, &document, Operation::SetToken { token });
}

#[test]
fn grids() {
    let track = Track::Fixed(1.0);
    let mut document = forest(&[(A, None), (B, Some(A)), (C, Some(A))]);
    entity(&mut document, A).authored.layout = Layout::grid(Grid::new(vec![track; 2], vec![track]));
    entity(&mut document, B).authored.grid_placement = Placement::at(0, 0);
    assert_exposes(Fault::RemovalReflowsGrid, &document, remove(C));
}

#[test]
fn assets() {
    let asset = Asset::new(AssetId(1), AssetKind::Image(ImageAsset::new(1, 1, "png")));
    let mut document = forest(&[(A, None)]);
    entity(&mut document, A).kind = Kind::Image;
    entity(&mut document, A).authored.image = Some(ImagePaint::new(asset.id));
    document.assets.insert(asset.id, asset);
    let operation = Operation::SetImage { entity: A, value: None };
    assert_exposes(Fault::ReplacedImageFreesAsset, &document, operation);
}

#[test]
fn text() {
    let mut document = forest(&[(A, None)]);
    entity(&mut document, A).authored.text = Some(Text::new("a"));
    let operation = Operation::SetText { entity: A, value: Some(Text::new("")) };
    assert_exposes(Fault::ShorterTextKeepsTail, &document, operation);
}

#[test]
fn extensions() {
    let mut document = forest(&[(A, None), (B, None)]);
    document.extension_declarations = Declarations::new(["a"]);
    entity(&mut document, A).extensions.insert("a".into(), Payload::default());
    let payload = Payload::new(PayloadEncoding::Octets, []);
    let operation = Operation::SetExtension { entity: B, namespace: "a".into(), payload };
    assert_exposes(Fault::ExtensionLeaksAcrossLayers, &document, operation);
}
