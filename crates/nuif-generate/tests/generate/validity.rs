//! Whatever the choices are, they make a valid edit.

use std::time::Duration;

use nuif_generate::nuif_document::{
    Entity, EntityId, Grid, Kind, Layout, Token, TokenId, Track, Value, limits,
};
use nuif_generate::{Document, Edit, documents, edits, patches};
use nuif_property::fixture::{Files, Format, FormatError, Provenance};
use nuif_property::prelude::*;

use crate::assert_valid;

#[test]
fn generated_edits_are_valid() {
    Runner::new().seed(1).cases(1_000).check_with(edits(), |edit| assert_valid(&edit));
}

#[test]
#[ignore = "slow"]
fn a_hundred_thousand_edits_are_valid() {
    Runner::new().seed(2).cases(100_000).check_with(edits(), |edit| assert_valid(&edit));
}

#[test]
fn long_patches_of_small_documents_are_valid() {
    let crowded = edits().entities(0..=4).operations(30..=60);
    Runner::new().seed(3).cases(150).check_with(crowded, |edit| assert_valid(&edit));
}

#[test]
fn every_candidate_of_shrinking_is_valid() {
    for seed in 0..4 {
        let mut candidates = 0;
        // Only a long report passes, which keeps much of the edit in play to the end.
        let found = Runner::new().seed(seed).find(edits().entities(0..=6), |edit| {
            assert_valid(edit);
            candidates += 1;
            edit.patch.operations().count() >= 3 && format!("{edit:?}").lines().count() >= 10
        });
        assert!(found.is_some() && candidates > 50);
    }
}

/// Half of the cases of a run with a target are mutations of an earlier one's choices.
#[test]
fn mutated_choices_make_valid_edits() {
    for seed in 0..4 {
        let mut newest = 0.0;
        Runner::new().seed(seed).cases(150).check(|src| {
            assert_valid(&edits().entities(0..=10).generate(src));
            newest += 1.0;
            src.target(newest);
        });
    }
}

/// The choices of the first case from `generator` that has grown to full size.
fn choices<G: Generator>(generator: G, seed: u64) -> String {
    let mut cases = 0;
    let report = Runner::new().seed(seed).shrink_time(Duration::ZERO).run(|src| {
        src.draw(from_fn(|src| drop(generator.generate(src))));
        cases += 1;
        assert!(cases < 10);
    });
    report.failures()[0].token().unwrap().to_owned()
}

fn assert_valid_from(token: &str, generator: impl Generator<Value = Edit>) {
    let mut parsed = 0;
    let report = Runner::new().replay(token).run(|src| {
        src.draw(from_fn(|src| assert_valid(&generator.generate(src))));
        parsed += 1;
    });
    assert!(report.passed() && parsed == 1, "{report}");
}

#[test]
fn the_choices_of_other_settings_make_valid_edits() {
    use nuif_generate::OperationKind::{Insert, Move, Remove, SetValue};

    for seed in 0..20 {
        let token = choices(edits(), seed);
        assert_valid_from(&token, edits().entities(0..=2));
        assert_valid_from(&token, edits().entities(12..=12).operations(9..=9));
        assert_valid_from(&token, edits().only([Move, SetValue]));
        assert_valid_from(&token, edits().without([Insert, Remove]));
        assert_valid_from(&choices(documents(), seed), edits());
    }
}

/// Choices of every kind in any shape.
fn noise(src: &mut Source, pool: &mut Pool<()>, depth: u32) {
    src.repeat(0..=4, |src| match src.branch(if depth < 5 { 7 } else { 4 }) {
        0 => drop(src.draw(any::<(i64, f64, char)>())),
        1 => drop(src.chance(0.5)),
        2 => pool.add(src, ()),
        3 => drop(pool.pick(src)),
        4 => src.group(|src| noise(src, pool, depth + 1)),
        _ => src.variant(&[1; 12], |src, _| noise(src, pool, depth + 1)),
    });
}

/// Puts noise in the span from which an edit reads.
struct Unsaved;

impl Format<()> for Unsaved {
    fn save(&self, (): &(), _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new())
    }

    fn load(&self, _: &Files) -> Result<(), FormatError> {
        Ok(())
    }
}

#[test]
fn the_choices_of_another_grammar_make_valid_edits() {
    let lists = from_fn(|src| (0..9).for_each(|_| noise(src, &mut Pool::new(), 0)));
    let lists = lists.stored_as(Unsaved);
    for seed in 0..30 {
        assert_valid_from(&choices(&lists, seed), edits());
        assert_valid_from(&choices(any::<Vec<(u8, String)>>(), seed), edits().operations(1..));
    }
}

fn assert_valid_patches(document: &Document, cases: u64) {
    Runner::new().seed(4).cases(cases).check_with(patches(document).operations(8..), |patch| {
        document.clone().apply(&patch).map(drop)
    });
}

#[test]
fn patches_apply_to_a_given_document() {
    Runner::new().seed(5).cases(200).check(|src| {
        let document = src.draw(documents());
        let patch = src.draw(patches(&document));
        assert_valid(&Edit::new(document, patch));
    });
}

fn add(document: &mut Document, id: usize, parent: Option<usize>) -> &mut Entity {
    let id = EntityId(id as u128);
    match parent.and_then(|parent| document.entities.get_mut(&EntityId(parent as u128))) {
        Some(parent) => parent.children.push(id),
        None => document.roots.push(id),
    }
    document.entities.entry(id).or_insert(Entity::new(id, Kind::Container))
}

#[test]
fn patches_keep_to_the_depth_limit() {
    let mut document = Document::default();
    for id in 0..2 * limits::CONTAINMENT_DEPTH {
        add(&mut document, id, id.checked_sub(2));
    }
    assert_valid_patches(&document, 40);
}

#[test]
fn patches_keep_to_the_limits_on_tracks_and_values() {
    let mut document = Document::default();
    let tracks = vec![Track::Fixed(1.0); 64];
    for id in 0..limits::GRID_TRACKS / 128 {
        let grid = Grid::new(tracks.clone(), tracks.clone());
        add(&mut document, id, None).authored.layout = Layout::grid(grid);
    }
    assert_valid_patches(&document, 15);

    let values = Value::Array(vec![Value::Null; limits::PROPERTY_VALUES - 1]);
    document.tokens.insert(TokenId(1), Token::new(TokenId(1), "", values));
    assert_valid_patches(&document, 2);
}

#[test]
#[ignore = "slow"]
fn the_largest_documents_are_valid() {
    let largest = edits().entities(limits::ENTITIES..).operations(200..);
    Runner::new().seed(6).cases(10).check_with(largest, |mut edit| {
        assert_eq!(edit.document.entities.len(), limits::ENTITIES);
        edit.document.apply(&edit.patch).map(drop)
    });

    let mut document = Document::default();
    (0..limits::ROOTS).for_each(|id| _ = add(&mut document, id, None));
    assert_valid_patches(&document, 20);
}
