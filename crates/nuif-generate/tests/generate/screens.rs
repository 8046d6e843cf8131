//! Plausible user interfaces.

use nuif_generate::nuif_document::{Direction, Entity, Family, Kind, Size};
use nuif_generate::{Document, EntityKind, Package, edits, screens};

use crate::{assert_valid, for_all_sorts, minimum, percent, sample};

fn has_filling_siblings(screen: &Document) -> bool {
    screen.entities.values().any(|Entity { authored, children, .. }| {
        let children = children.iter().map(|id| &screen.entities[id].authored);
        let is_row = authored.layout.direction == Direction::Row;
        let filling = children.filter(|it| Size::Fill == if is_row { it.width } else { it.height });
        matches!(authored.layout.family, Family::Stack | Family::Flex) && filling.count() > 1
    })
}

#[test]
fn screens_are_valid_and_can_be_saved_and_edited() {
    for_all_sorts(screens(), |screen| _ = Package::new(screen.clone()).to_bytes().unwrap());
    for_all_sorts(edits().on(screens()), assert_valid);
}

#[test]
#[ignore = "slow"]
fn the_largest_screens_are_valid() {
    for screen in sample(screens().entities(8_192..), 5) {
        assert_eq!(screen.entities.len(), 8_192);
        screen.to_cbor().unwrap();
    }
}

#[test]
fn screens_have_what_interfaces_have() {
    let all = sample(screens(), 1_000);
    let with = |test: fn(&Entity) -> bool| percent(&all, |it| it.entities.values().any(test));
    let shares = [
        percent(&all, has_filling_siblings),
        with(|it| it.authored.layout.family == Family::Grid && it.children.len() > 1),
        with(|it| it.authored.responsive.iter().any(|rule| rule.direction.is_some())),
        with(|it| matches!(it.kind, Kind::Instance { .. })),
        with(|it| !it.authored.values.is_empty()),
        with(|it| it.semantics.role.is_some()),
        with(|it| it.authored.text.as_ref().is_some_and(|text| text.font == "Ahem")),
    ];
    assert!(shares.iter().all(|share| *share >= 15), "{shares:?}");
}

#[test]
fn two_filling_siblings_end_at_three_entities() {
    for seed in 0..10 {
        let (screen, _) = minimum(screens(), seed, has_filling_siblings);
        assert_eq!(screen.entities.len(), 3, "seed {seed}: {screen}");
    }
}

#[test]
fn only_supported_kinds_and_families_are_made() {
    let kinds = [EntityKind::Component, EntityKind::Instance];
    for_all_sorts(screens().kinds(kinds).families([Family::Grid]), |screen| {
        for entity in screen.entities.values() {
            let is_grid = entity.authored.layout.family == Family::Grid;
            let is_instance = matches!(entity.kind, Kind::Instance { .. });
            assert!(is_instance || (entity.kind == Kind::Component && is_grid), "{screen}");
        }
    });
    let bare = sample(screens().kinds([EntityKind::Surface]).entities(3..=3), 5);
    assert!(bare.iter().all(|screen| screen.roots.len() == 3));
}

#[test]
#[should_panic(expected = "a screen needs a surface, a container or a component")]
fn a_screen_needs_something_to_hold_the_rest() {
    _ = screens().kinds([EntityKind::Text]);
}
