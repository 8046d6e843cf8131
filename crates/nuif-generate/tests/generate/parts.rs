//! Parts of the user's own documents, and edits of them.

use nuif_generate::{Document, Edit, documents, edits, parts_of, screens};
use nuif_property::prelude::*;

use crate::{assert_valid, for_all_sorts, minimum, percent, sample};

fn own_document(entities: usize) -> Document {
    sample(documents().entities(entities..=entities), 3).pop().unwrap()
}

fn loses_two(edit: &Edit) -> bool {
    let mut after = edit.document.clone();
    after.apply(&edit.patch).unwrap();
    after.entities.len() + 2 <= edit.document.entities.len()
}

/// Two entities cannot be lost from fewer than two.
fn assert_ends_at_two_entities(mine: &Document, seeds: u64) {
    for seed in 0..seeds {
        let (edit, evaluations) = minimum(edits().on(parts_of(mine)), seed, loses_two);
        assert_eq!(edit.document.entities.len(), 2, "seed {seed}: {edit:?}");
        assert!(evaluations <= 100, "seed {seed}: {evaluations}");
    }
}

#[test]
fn a_fresh_part_is_mostly_the_whole() {
    let mut mine = sample(documents(), 12);
    mine.extend(sample(screens(), 4));
    for whole in mine {
        let share = percent(&sample(parts_of(&whole), 100), |part| *part == whole);
        assert!(share >= 55 && (share < 100 || whole.entities.is_empty()), "{share}%: {whole}");
    }
}

#[test]
fn every_part_is_valid_and_has_only_what_the_whole_has() {
    for whole in sample(documents().entities(15..=25), 6) {
        for_all_sorts(parts_of(&whole), |part| {
            assert!(part.is_valid(), "{:?}\n{part}", part.validate());
            assert!(part.entities.keys().all(|id| whole.entities.contains_key(id)));
            assert!(part.tokens.iter().all(|(id, token)| whole.tokens[id] == *token));
        });
    }
}

#[test]
fn a_part_shrinks_to_nothing() {
    assert_eq!(minimum(parts_of(&own_document(40)), 1, |_| true).0, Document::default());
}

#[test]
fn a_part_keeps_the_one_field_that_matters() {
    let whole = own_document(40);
    let named = whole.entities.values().rfind(|entity| entity.name.is_some()).unwrap();
    let has_name =
        |part: &Document| part.entities.get(&named.id).is_some_and(|it| it.name.is_some());
    let (part, _) = minimum(parts_of(&whole), 1, has_name);
    let mut expected =
        nuif_generate::nuif_document::Entity::new(named.id, part.entities[&named.id].kind.clone());
    expected.name.clone_from(&named.name);
    assert_eq!(Vec::from_iter(part.entities.into_values()), [expected]);
}

#[test]
fn edits_of_any_generator_of_documents_are_valid() {
    let whole = own_document(20);
    for_all_sorts(edits().on(parts_of(&whole)), assert_valid);
    for_all_sorts(edits().on(just(whole)), assert_valid);
    for_all_sorts(edits().on(documents().filter(|it| it.roots.len() % 2 == 0)), assert_valid);
}

#[test]
fn the_document_shrinks_with_the_patch() {
    assert_ends_at_two_entities(&own_document(200), 4);
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn an_edit_of_320_entities_ends_at_two() {
    let path = std::env::var("NUIF_VECTORS").unwrap() + "/valid/random-320.nuif.json";
    assert_ends_at_two_entities(&Document::read(&std::fs::read(path).unwrap()).unwrap(), 20);
}

#[test]
#[should_panic(expected = "`entities` would have no effect")]
fn a_size_is_not_silently_dropped() {
    _ = edits().entities(1..=2).on(screens());
}
