//! NUIF's layout properties in taffy's terms, which are those of CSS.

use nuif_document::{
    Align, Authored, Direction, Family, Grid, Layout, Padding, Placement, Point, Size, Track,
    grid_fits,
};
use taffy::prelude::{
    AlignItems, AlignSelf, Dimension, Display, FlexDirection, GridAutoFlow, GridPlacement,
    GridTemplateComponent, Line, Rect, Style, auto, flex, length, line, percent, span, zero,
};

use super::geometry::{LONGEST, extent, offset};
use super::tree::Node;
use super::viewport::Viewport;

/// The properties of a node that hold in one viewport.
pub(super) struct Resolved {
    width: Size,
    height: Size,
    position: Point,
    placement: Placement,
    layout: Layout,
}

impl Resolved {
    /// The parent of the roots.
    pub(super) fn screen(viewport: &Viewport) -> Self {
        Self {
            width: Size::Fixed(viewport.width),
            height: Size::Fixed(viewport.height),
            position: Point::default(),
            placement: Placement::default(),
            layout: Layout::default(),
        }
    }

    /// Of two overrides that hold, the later wins. An instance takes an automatic size from its
    /// component.
    pub(super) fn of(node: &Node, viewport: &Viewport) -> Self {
        let (own, content) = (&node.entity.authored, &node.content.authored);
        let mut resolved = Self {
            width: content.width,
            height: content.height,
            position: own.position,
            placement: own.grid_placement,
            layout: content.layout.clone(),
        };
        resolved.respond(content, viewport);
        if node.entity.id != node.content.id {
            let own_or = |own, inherited| if own == Size::Auto { inherited } else { own };
            resolved.width = own_or(own.width, resolved.width);
            resolved.height = own_or(own.height, resolved.height);
            resolved.respond(own, viewport);
        }
        resolved
    }

    fn respond(&mut self, authored: &Authored, viewport: &Viewport) {
        for change in authored.responsive.iter().filter(|change| viewport.meets(&change.when)) {
            self.width = change.width.unwrap_or(self.width);
            self.height = change.height.unwrap_or(self.height);
            self.layout.gap = change.gap.unwrap_or(self.layout.gap);
            self.layout.direction = change.direction.unwrap_or(self.layout.direction);
        }
    }

    /// A grid whose children do not fit is invalid, and taffy would add tracks without end.
    pub(super) fn abandon_grid_unless_it_holds(&mut self, children: &[Placement]) {
        let Layout { family, grid, .. } = &mut self.layout;
        if *family == Family::Grid && !grid_fits(grid, children.iter().copied()) {
            *family = Family::Freeform;
        }
    }

    pub(super) fn style(&self, parent: &Self) -> Style {
        let size = taffy::Size { width: dimension(self.width), height: dimension(self.height) };
        let mut style = Style { size, ..self.style_for_children() };
        self.take_place_in(&parent.layout, &mut style);
        style
    }

    /// The part of the style that arranges the children.
    pub(super) fn style_for_children(&self) -> Style {
        let mut style = Style { max_size: length(LONGEST), ..Style::default() };
        let Layout { family, direction, gap, padding, align, grid, .. } = &self.layout;
        let Padding { top, right, bottom, left, .. } = *padding;
        style.padding = Rect { top, right, bottom, left }.map(|side| length(extent(side)));
        style.gap = length(extent(*gap));
        style.align_items = match align {
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Stretch => AlignItems::STRETCH,
            _ => AlignItems::START,
        };
        style.justify_items = style.align_items;
        match family {
            Family::Stack | Family::Flex => {
                style.display = Display::Flex;
                style.flex_direction = match direction {
                    Direction::Column => FlexDirection::Column,
                    _ => FlexDirection::Row,
                };
            }
            Family::Grid => {
                let Grid { columns, rows, auto_flow, .. } = grid;
                style.display = Display::Grid;
                style.grid_template_columns = tracks(columns);
                style.grid_template_rows = tracks(rows);
                style.grid_auto_flow = match auto_flow {
                    Direction::Column => GridAutoFlow::Column,
                    _ => GridAutoFlow::Row,
                };
            }
            // The children share one cell, and margins move them to their positions. Unlike
            // absolute positions, that lets a parent of automatic size grow around them.
            _ => {
                style.display = Display::Grid;
                style.grid_template_columns = vec![flex(1.0)];
                style.grid_template_rows = vec![flex(1.0)];
                (style.align_items, style.justify_items) = (AlignItems::START, AlignItems::START);
            }
        }
        style
    }

    fn take_place_in(&self, parent: &Layout, style: &mut Style) {
        let stretch_if_filling = |size| (size == Size::Fill).then_some(AlignSelf::STRETCH);
        style.justify_self = stretch_if_filling(self.width);
        style.align_self = stretch_if_filling(self.height);
        match parent.family {
            Family::Stack | Family::Flex => {
                let (along, across) = match parent.direction {
                    Direction::Column => (self.height, self.width),
                    _ => (self.width, self.height),
                };
                style.align_self = stretch_if_filling(across);
                style.flex_shrink = if parent.family == Family::Flex { 1.0 } else { 0.0 };
                if along == Size::Fill {
                    (style.flex_grow, style.flex_basis) = (1.0, zero());
                }
            }
            Family::Grid => {
                let Placement { column, row, column_span, row_span, .. } = self.placement;
                style.grid_column = cells(column, column_span);
                style.grid_row = cells(row, row_span);
            }
            _ => {
                style.grid_column = cells(Some(0), 1);
                style.grid_row = cells(Some(0), 1);
                style.margin.left = length(offset(self.position.x));
                style.margin.top = length(offset(self.position.y));
            }
        }
    }
}

fn dimension(size: Size) -> Dimension {
    match size {
        Size::Fixed(size) => length(extent(size)),
        Size::Percentage(share) => percent(extent(share) / 100.0),
        Size::MinContent => Dimension::min_content(),
        Size::MaxContent => Dimension::max_content(),
        Size::Intrinsic => Dimension::fit_content(),
        Size::FitContent(limit) => Dimension::fit_content_px(extent(limit)),
        _ => auto(),
    }
}

/// In CSS, fractions that add up to less than one leave room over, so the largest is made one.
fn tracks(tracks: &[Track]) -> Vec<GridTemplateComponent<String>> {
    let fraction = |track: &Track| if let Track::Fraction(it) = *track { it } else { 0.0 };
    let largest = tracks.iter().map(fraction).fold(f64::MIN_POSITIVE, f64::max);
    let sized = tracks.iter().map(|track| match *track {
        Track::Fixed(size) => length(extent(size)),
        _ => flex(extent(fraction(track) / largest)),
    });
    sized.collect()
}

/// The numbers are small, since the child is known to fit in its grid. CSS counts lines from one.
fn cells(first: Option<u32>, count: u32) -> Line<GridPlacement> {
    Line { start: first.map_or(auto(), |first| line(first as i16 + 1)), end: span(count as u16) }
}
