use nuif_document::*;

use crate::{A, B, C, chain, entity, sample};

fn errors(document: &Document) -> Vec<Code> {
    let errors = document.validate().into_iter().filter(Diagnostic::is_error);
    errors.map(|error| error.code).collect()
}

#[test]
fn a_broken_reference_is_reported() {
    let reports = |code: Code, damage: fn(&mut Document)| {
        let mut document = sample();
        damage(&mut document);
        assert_eq!(errors(&document), [code]);
    };
    reports(Code::ModelTokenMissing, |document| document.tokens.clear());
    reports(Code::ImageAssetMissing, |document| _ = document.assets.pop_first());
    reports(Code::TextFontBindingInvalid, |document| _ = document.assets.pop_last());
    reports(Code::UnknownNamespaceUndeclared, |document| {
        document.extension_declarations.used.clear()
    });
    reports(Code::ModelRelationTargetMissing, |document| {
        document.relations[0].target = EntityId(9)
    });
    reports(Code::ModelEntityUnreachable, |document| _ = entity(document, A).children.pop());
    reports(Code::ModelComponentMissing, |document| {
        entity(document, C).kind = Kind::Instance { component: B };
    });
    reports(Code::GridPlacementOverlap, |document| {
        entity(document, C).authored.grid_placement = Placement::at(0, 0).spanning(1, 2);
    });
}

#[test]
fn an_extension_is_noted_but_valid() {
    let [note] = &sample().validate()[..] else { panic!("expected one diagnostic") };
    assert_eq!((note.code, note.severity), (Code::ExtensionUnsupported, Severity::Information));
    assert!(sample().is_valid());
}

#[test]
fn a_grid_does_not_go_back_to_fill_a_gap() {
    let (one, wide) = (Placement::default(), Placement::default().spanning(2, 1));
    let mut grid = Grid::new(vec![Track::Fixed(1.0); 2], vec![Track::Fixed(1.0); 2]);
    assert!(grid_fits(&grid, [wide, one, one]));
    assert!(!grid_fits(&grid, [one, wide, one]));
    assert!(!grid_fits(&grid, [Placement::at(u32::MAX, 0).spanning(u32::MAX, 1)]));
    grid.auto_flow = Direction::Column;
    assert!(grid_fits(&grid, [one, wide, one]));
}

#[test]
fn depth_is_limited_in_chains_and_cycles() {
    assert_eq!(errors(&chain(128)), []);
    assert_eq!(errors(&chain(129)), [Code::ModelResourceLimitExceeded]);

    let mut ring = chain(5);
    entity(&mut ring, C).children.push(A);
    assert_eq!(ring.usage().containment_depth, 5);
    assert_eq!(errors(&ring), [Code::ModelRootHasParent, Code::ModelContainmentCycle]);
}

#[test]
fn diagnostics_are_capped() {
    let mut document = Document::default();
    document.roots = (0..2_000).map(EntityId).collect();
    assert_eq!(errors(&document)[limits::DIAGNOSTICS..], [Code::ValidationDiagnosticsTruncated]);
}
