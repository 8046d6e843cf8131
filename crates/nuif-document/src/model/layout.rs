//! Sizes, positions and the arrangement of children.

use serde::{Deserialize, Serialize};

use super::wire::{is_default, words};

/// An entity's extent along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Size {
    /// Left to the layout.
    #[default]
    Auto,
    /// All the room there is.
    Fill,
    /// The content's natural size.
    Intrinsic,
    /// The least that the content can take.
    MinContent,
    /// The most that the content can use.
    MaxContent,
    /// Exactly this length.
    Fixed(f64),
    /// A share of the parent.
    Percentage(f64),
    /// The content's size, up to this length.
    FitContent(f64),
}

/// An offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Point {
    /// Horizontal.
    pub x: f64,
    /// Vertical.
    pub y: f64,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// How an entity arranges its children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// The algorithm.
    pub family: Family,
    /// The main axis.
    pub direction: Direction,
    /// The space between children.
    pub gap: f64,
    /// The space around them.
    pub padding: Padding,
    /// Their place on the cross axis.
    pub align: Align,
    /// The tracks of [`Family::Grid`]. For other families it must be the default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: Grid,
}

impl Layout {
    /// A layout of this family, otherwise at its defaults.
    pub fn new(family: Family) -> Self {
        Self { family, ..Self::default() }
    }

    /// A layout of [`Family::Grid`] with these tracks.
    pub fn grid(grid: Grid) -> Self {
        Self { grid, ..Self::new(Family::Grid) }
    }
}

words! {
    /// A layout algorithm.
    #[derive(Default)]
    Family {
        #[default]
        Freeform = "freeform",
        Stack = "stack",
        Flex = "flex",
        Grid = "grid",
        Constraint = "constraint",
    }
}

words! {
    /// The way in which children follow one another.
    #[derive(Default)]
    Direction {
        #[default]
        Row = "row",
        Column = "column",
    }
}

words! {
    /// Where children sit on the cross axis.
    #[derive(Default)]
    Align {
        #[default]
        Start = "start",
        Center = "center",
        End = "end",
        Stretch = "stretch",
    }
}

/// The space inside each edge of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Padding {
    /// Above the children.
    pub top: f64,
    /// To their right.
    pub right: f64,
    /// Below them.
    pub bottom: f64,
    /// To their left.
    pub left: f64,
}

impl Padding {
    /// Padding given clockwise from the top.
    pub const fn new(top: f64, right: f64, bottom: f64, left: f64) -> Self {
        Self { top, right, bottom, left }
    }
}

/// The tracks of a grid. It never grows to fit its children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Grid {
    /// Column widths.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Track>,
    /// Row heights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Track>,
    /// The order in which children without a cell of their own fill the grid.
    #[serde(skip_serializing_if = "is_default")]
    pub auto_flow: Direction,
}

impl Grid {
    /// A grid that fills row by row.
    pub fn new(columns: Vec<Track>, rows: Vec<Track>) -> Self {
        Self { columns, rows, auto_flow: Direction::Row }
    }
}

/// The size of a column or row. It must be above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Track {
    /// Exactly this length.
    Fixed(f64),
    /// A share of what the fixed tracks leave.
    Fraction(f64),
}

/// The cells that a child takes in its parent's grid. The default is the next free cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// The first column, from zero. Set together with `row` or not at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The first row, from zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    /// How many columns.
    #[serde(skip_serializing_if = "is_one")]
    pub column_span: u32,
    /// How many rows.
    #[serde(skip_serializing_if = "is_one")]
    pub row_span: u32,
}

impl Placement {
    /// Exactly this cell.
    pub fn at(column: u32, row: u32) -> Self {
        Self { column: Some(column), row: Some(row), ..Self::default() }
    }

    /// The same placement with other spans.
    #[must_use]
    pub const fn spanning(self, column_span: u32, row_span: u32) -> Self {
        Self { column_span, row_span, ..self }
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self { column: None, row: None, column_span: 1, row_span: 1 }
    }
}

fn is_one(span: &u32) -> bool {
    *span == 1
}

/// Properties that replace the authored ones in some viewports.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Override {
    /// The viewports in which it holds.
    pub when: Condition,
    /// Replaces the layout's direction.
    pub direction: Option<Direction>,
    /// Replaces the layout's gap.
    pub gap: Option<f64>,
    /// Replaces the width.
    pub width: Option<Size>,
    /// Replaces the height.
    pub height: Option<Size>,
}

/// A set of viewports. The default holds them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Condition {
    /// The narrowest viewport; not above `max_width`.
    pub min_width: Option<f64>,
    /// The widest viewport.
    pub max_width: Option<f64>,
    /// The name of a theme.
    pub theme: Option<String>,
}
