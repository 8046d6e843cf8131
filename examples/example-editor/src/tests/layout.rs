//! Frames worked out by hand.

use nuif_document::*;
use nuif_generate::Viewport;

use super::{A, B, C, entity, forest};
use crate::{Editor, Frame, Undo};

fn two_children_in(layout: Layout) -> Document {
    let mut document = forest(&[(A, None), (B, Some(A)), (C, Some(A))]);
    entity(&mut document, A).authored.layout = layout;
    document
}

fn frames_of_children(document: &Document, width: f64) -> [Frame; 2] {
    let frames = Editor::open(document, Undo::Snapshots).lay_out(&Viewport::new(width, 100.0));
    [frames[&B], frames[&C]]
}

#[test]
fn a_row_becomes_a_column_up_to_its_breakpoint() {
    let mut layout = Layout::new(Family::Stack);
    (layout.gap, layout.padding, layout.align) =
        (10.0, Padding::new(5.0, 5.0, 5.0, 5.0), Align::Center);
    let mut narrow = Override::default();
    (narrow.when.max_width, narrow.direction) = (Some(200.0), Some(Direction::Column));

    let mut document = two_children_in(layout);
    entity(&mut document, A).authored.responsive.push(narrow);
    for (id, size) in [(B, Size::Fixed(20.0)), (C, Size::Fill)] {
        let style = &mut entity(&mut document, id).authored;
        (style.width, style.height) = (size, size);
    }
    let row = [[[5.0, 25.0], [40.0, 60.0]], [[35.0, 196.0], [5.0, 95.0]]];
    let column = [[[90.0, 110.0], [5.0, 25.0]], [[5.0, 195.0], [35.0, 95.0]]];
    assert_eq!(frames_of_children(&document, 201.0), row);
    assert_eq!(frames_of_children(&document, 200.0), column);
}

#[test]
fn a_child_of_a_grid_flows_past_one_that_names_its_cells() {
    let columns = vec![Track::Fixed(40.0), Track::Fraction(1.0), Track::Fraction(3.0)];
    let mut layout = Layout::grid(Grid::new(columns, vec![Track::Fixed(30.0)]));
    layout.gap = 10.0;
    let mut document = two_children_in(layout);
    entity(&mut document, C).authored.grid_placement = Placement::at(0, 0).spanning(2, 1);
    let expected = [[[80.0, 140.0], [0.0, 30.0]], [[0.0, 70.0], [0.0, 30.0]]];
    assert_eq!(frames_of_children(&document, 140.0), expected);
}
