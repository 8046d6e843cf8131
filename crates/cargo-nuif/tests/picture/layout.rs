//! Frames, each worked out by hand from the document.

use nuif_document::Direction::{Column, Row};
use nuif_document::Size::{Auto, Fill, Fixed, Percentage};
use nuif_document::{Align, Family, Grid, Kind, Layout, Override, Placement, Point, Track};

use nuif_generate::screens;
use nuif_property::Runner;

use crate::build::{Tree, container, document, entity, instance};
use crate::drawing::Drawing;

#[track_caller]
fn assert_frames(root: Tree, options: &[&str], frames: &[&str]) {
    assert_eq!(Drawing::of(&document([root]), &[], options).panels[0].facts(), frames);
}

#[test]
fn filling_siblings_share_what_padding_gaps_and_others_leave() {
    let row = container(1).sized(Fill, Fixed(100.0)).stack(Row).spaced(10.0, 20.0).holding([
        container(2).sized(Fill, Fill),
        container(3).sized(Percentage(25.0), Fixed(30.0)),
        container(4).sized(Fill, Percentage(50.0)),
    ]);
    let frames = ["440×100 at 0,0", "140×60 at 20,20", "100×30 at 170,20", "140×30 at 280,20"];
    assert_frames(row, &["--viewport=440x300"], &frames);
}

#[test]
fn children_shrink_in_a_flex_and_overflow_a_stack() {
    let row = |family| {
        let row = container(1)
            .fixed(100.0, 40.0)
            .holding([2, 3].map(|id| container(id).fixed(80.0, 10.0)));
        row.with(|it| (it.layout.family, it.layout.align) = (family, Align::End))
    };
    assert_frames(row(Family::Flex), &[], &["100×40 at 0,0", "50×10 at 0,30", "50×10 at 50,30"]);
    assert_frames(row(Family::Stack), &[], &["100×40 at 0,0", "80×10 at 0,30", "80×10 at 80,30"]);
}

#[test]
fn a_grid_places_children_and_lets_the_rest_flow() {
    let columns = vec![Track::Fixed(50.0), Track::Fraction(0.1), Track::Fraction(0.3)];
    let layout = Layout::grid(Grid::new(columns, vec![Track::Fraction(1.0); 2]));
    let cell =
        |id, placement| container(id).sized(Fill, Fill).with(|it| it.grid_placement = placement);
    let grid = container(1).fixed(270.0, 110.0).with(|it| it.layout = layout).spaced(10.0, 0.0);
    let grid = grid.holding([
        cell(2, Placement::default()),
        cell(3, Placement::at(0, 0).spanning(1, 2)),
        cell(4, Placement::default().spanning(2, 1)),
    ]);
    let frames = ["270×110 at 0,0", "50×50 at 60,0", "50×110 at 0,0", "210×50 at 60,60"];
    assert_frames(grid, &[], &frames);
}

#[test]
fn a_freeform_parent_grows_around_its_children() {
    let at = |id, x, y| container(id).fixed(20.0, 10.0).with(|it| it.position = Point::new(x, y));
    let parent = at(1, 5.0, 5.0).sized(Auto, Auto).holding([at(2, 100.0, 0.0), at(3, -8.0, 50.0)]);
    assert_frames(parent, &[], &["120×60 at 5,5", "20×10 at 105,5", "20×10 at -3,55"]);
}

#[test]
fn overrides_hold_from_their_width_and_in_their_theme() {
    let pair = || {
        let (mut wide, mut dark) = (Override::default(), Override::default());
        (wide.when.min_width, wide.direction, wide.gap) = (Some(768.0), Some(Row), Some(4.0));
        (dark.when.theme, dark.gap) = (Some("dark".into()), Some(8.0));
        let pair = container(1).stack(Column).with(|it| it.responsive = vec![wide, dark]);
        pair.holding([2, 3].map(|id| container(id).fixed(10.0, 10.0)))
    };
    let first = "10×10 at 0,0";
    assert_frames(pair(), &["--viewport=767x99"], &["10×20 at 0,0", first, "10×10 at 0,10"]);
    assert_frames(pair(), &["--viewport=768x99"], &["24×10 at 0,0", first, "10×10 at 14,0"]);
    assert_frames(pair(), &["--theme=dark"], &["28×10 at 0,0", first, "10×10 at 18,0"]);
}

#[test]
fn text_wraps_at_spaces_and_pushes_down_what_follows() {
    let column = container(1).sized(Fixed(100.0), Auto).stack(Column).holding([
        container(2).sized(Fill, Auto).saying("one two three four"),
        container(3).saying("five"),
    ]);
    let panel = &Drawing::of(&document([column]), &[], &[]).panels[0];
    assert_eq!(panel.facts(), ["100×60 at 0,0", "100×40 at 0,0", "36×20 at 0,40"]);
    assert_eq!(panel.labels[..3], ["one two", "three four", "five"]);
}

#[test]
fn an_instance_shows_its_component() {
    let button = entity(2, Kind::Component).spaced(0.0, 5.0).holding([container(3).saying("Save")]);
    let column = container(1).stack(Column).holding([button, instance(4, 2)]);
    let panel = &Drawing::of(&document([column]), &[], &[]).panels[0];
    assert_eq!(panel.facts(), ["46×60 at 0,0", "46×30 at 0,0", "36×20 at 5,5", "46×30 at 0,30"]);
    assert_eq!(panel.labels[..2], ["Save", "Save"]);
}

#[test]
fn most_boxes_of_a_generated_screen_have_an_area_and_are_on_it() {
    for (width, height) in [(375.0, 667.0), (1280.0, 800.0)] {
        let mut visible = Vec::new();
        let is_visible = |facts: &str| {
            let numbers = facts.split(['×', ' ', ',']).filter_map(|it| it.parse::<f64>().ok());
            let [w, h, x, y] = Vec::from_iter(numbers)[..] else { panic!("{facts}") };
            w > 0.0 && h > 0.0 && x + w > 0.0 && y + h > 0.0 && x < width && y < height
        };
        Runner::new().seed(1).cases(100).check_with(screens(), |screen| {
            let drawing = Drawing::of(&screen, &[], &[&format!("--viewport={width}x{height}")]);
            visible.extend(drawing.panels[0].facts().into_iter().map(is_visible));
        });
        let percent = 100 * visible.iter().filter(|it| **it).count() / visible.len();
        assert!(percent >= 75, "{percent}% at {width}");
    }
}
