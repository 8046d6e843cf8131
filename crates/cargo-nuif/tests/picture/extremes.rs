//! Documents at the edges of what is valid, and beyond them.

use nuif_document::Direction::{Column, Row};
use nuif_document::limits::{CONTAINMENT_DEPTH, ENTITIES};
use nuif_document::{
    Align, Document, EntityId, Family, Grid, Kind, Layout, Placement, Point, Size, Track,
};

use crate::build::{Tree, container, document, entity, instance};
use crate::drawing::{Drawing, Panel};

#[track_caller]
fn drawn_whole(document: &Document) -> Panel {
    let panel = Drawing::of(document, &[], &[]).panels.swap_remove(0);
    panel.assert_lists(document);
    panel
}

fn chain(length: usize, link: impl Fn(u128) -> Tree) -> Tree {
    (1..=length as u128).map(link).reduce(|inner, outer| outer.holding([inner])).unwrap()
}

#[test]
fn entities_without_area_each_get_a_tag() {
    let panel = drawn_whole(&document([container(1).holding([container(2)]), container(3)]));
    assert_eq!(panel.labels, ["#1", "#2", "#3"]);
}

#[test]
fn an_empty_document_says_so() {
    assert!(Drawing::of(&Document::default(), &[], &[]).text.contains("no entities"));
}

#[test]
fn an_entity_far_away_is_tagged_and_does_not_dwarf_the_rest() {
    let far = container(2).fixed(1e308, -1.0).with(|it| it.position = Point::new(-1e308, 1e308));
    let panel = drawn_whole(&document([container(1).saying("near"), far]));
    assert_eq!(panel.facts(), ["36×20 at 0,0", "huge×0 at -huge,huge"]);
    assert_eq!(panel.labels, ["near", "#1", "#2"]);
}

#[test]
fn absurd_numbers_do_not_compound_with_depth() {
    let link = |id| {
        let link = container(id).sized(Size::Percentage(1e308), Size::Fill).spaced(-1e308, 1e308);
        if id % 2 == 0 { link.stack(Row) } else { link }
    };
    let deepest = document([chain(CONTAINMENT_DEPTH, link)]);
    assert!(deepest.is_valid());
    drawn_whole(&deepest);
}

/// In one piece, taffy would not finish this.
#[test]
fn boxes_that_depend_on_both_parent_and_child_are_laid_out_at_any_depth() {
    let wrap = |inner, id: u128| {
        let (width, height, direction, align) = match id % 2 {
            0 => (Size::Percentage(300.0), Size::Auto, Row, Align::Center),
            _ => (Size::Intrinsic, Size::Intrinsic, Column, Align::Stretch),
        };
        let link = container(id).sized(width, height).stack(direction).spaced(0.0, 3.0);
        let link = link.with(|it| (it.layout.family, it.layout.align) = (Family::Flex, align));
        link.holding([inner, container(1_000 + id).saying("a b c dd")])
    };
    let innermost = container(0).saying("three short words");
    drawn_whole(&document([(1..CONTAINMENT_DEPTH as u128).fold(innermost, wrap)]));
}

#[test]
fn sizes_pass_both_up_and_down_a_deep_tree() {
    let link = |size| move |id| container(id).sized(size, size).stack(Row).spaced(0.0, 1.0);
    let hugging = drawn_whole(&document([chain(40, link(Size::Auto))]));
    assert_eq!([hugging.facts()[0], hugging.facts()[39]], ["80×80 at 0,0", "2×2 at 39,39"]);
    let filling = drawn_whole(&document([chain(40, link(Size::Fill))]));
    assert_eq!(filling.facts()[39], "946×690 at 39,39");
}

#[test]
fn the_most_entities_are_all_listed() {
    let children = (2..=ENTITIES as u128).map(|id| container(id).fixed(1.0, 1.0));
    drawn_whole(&document([container(1).stack(Row).holding(children)]));
}

#[test]
fn instances_end_in_their_own_component_and_where_they_multiply() {
    let own = entity(1, Kind::Component).holding([instance(2, 1), container(3).saying("once")]);
    assert_eq!(drawn_whole(&document([own])).labels.iter().filter(|it| *it == "once").count(), 1);

    // In full, the first would hold 2^60 copies of the last.
    let doubling = (1..=60).map(|id| {
        let next = id % 60 + 1;
        entity(id, Kind::Component).holding([instance(100 + id, next), instance(200 + id, next)])
    });
    drawn_whole(&document(doubling));
}

#[test]
fn an_invalid_document_is_drawn_whole() {
    let mut tangled =
        document([container(1).holding([container(2)]), container(3), instance(4, 9)]);
    tangled.entities.get_mut(&EntityId(2)).unwrap().children = [1, 2, 9].map(EntityId).into();
    tangled.roots = [1, 1, 9].map(EntityId).into();
    drawn_whole(&tangled);

    let one_cell = Layout::grid(Grid::new(vec![Track::Fixed(1.0)], vec![Track::Fixed(1.0)]));
    let placement = Placement::at(u32::MAX, 40_000).spanning(0, u32::MAX);
    let misfit = container(2).with(|it| it.grid_placement = placement);
    drawn_whole(&document([container(1).with(|it| it.layout = one_cell).holding([misfit])]));
}

#[test]
fn names_text_and_themes_stay_text() {
    let odd = "<a>&]]>\0\x1b\u{ffff}";
    let labelled = document([container(1).fixed(600.0, 90.0).named(odd).saying(odd)]);
    let drawing = Drawing::of(&labelled, &[], &["--theme", "</text><b>"]);
    let shown = r"<a>&]]>\u{0}\u{1b}\u{ffff}";
    assert_eq!(drawing.panels[0].labels, [shown, &format!("#1 {shown}")]);
    assert_eq!(drawing.panels[0].entities[0].0, format!("#1 container {odd:?}"));
    assert!(drawing.text.ends_with(r#"in the theme "</text><b>""#));
}
