//! Sizes, layouts, grids and responsive overrides.

use nuif_document::{
    Align, Direction, Family, Grid, Layout, Override, Padding, Placement, Size, Track,
};
use nuif_property::prelude::*;

use super::scalar::{changes, extent, positive, real, theme, word};

const TRACKS: usize = 4;

pub(super) fn size(src: &mut Source) -> Size {
    src.variant(&[1, 1, 1, 1, 1, 4, 2, 1], |src, index| match index {
        0 => Size::Auto,
        1 => Size::Fill,
        2 => Size::Intrinsic,
        3 => Size::MinContent,
        4 => Size::MaxContent,
        5 => Size::Fixed(real(src)),
        6 => Size::Percentage(real(src)),
        _ => Size::FitContent(real(src)),
    })
}

pub(super) fn layout(src: &mut Source) -> Layout {
    let mut layout = src.variant(&[1, 2, 2, 1, 6], |src, index| match index {
        0 => Layout::new(Family::Freeform),
        1 => Layout::new(Family::Stack),
        2 => Layout::new(Family::Flex),
        3 => Layout::new(Family::Constraint),
        _ => Layout::grid(grid(src)),
    });
    changes(src, 4, &[1; 4], |src, index| match index {
        0 => layout.direction = Direction::Column,
        1 => layout.align = word(src, &Align::ALL[1..]),
        2 => layout.gap = real(src),
        _ => layout.padding = Padding::new(real(src), real(src), real(src), real(src)),
    });
    layout
}

fn grid(src: &mut Source) -> Grid {
    let tracks = vecs(from_fn(track)).len(1..=TRACKS);
    let mut grid = Grid::new(tracks.generate(src), tracks.generate(src));
    grid.auto_flow = word(src, Direction::ALL);
    grid
}

fn track(src: &mut Source) -> Track {
    const KINDS: &[fn(f64) -> Track] = &[Track::Fraction, Track::Fixed];
    word(src, KINDS)(positive(src))
}

/// A placement within the tracks of `grid`. It may still collide with a sibling.
pub(super) fn placement(src: &mut Source, grid: Option<&Grid>) -> Placement {
    let mut placement = Placement::default();
    let Some(grid) = grid else { return placement };
    let (columns, rows) = (grid.columns.len() as u32, grid.rows.len() as u32);
    changes(src, 2, &[2, 1], |src, index| match index {
        0 => {
            placement.column = Some(ints(0..columns).generate(src));
            placement.row = Some(ints(0..rows).generate(src));
        }
        _ => {
            placement.column_span = ints(1..=columns).generate(src);
            placement.row_span = ints(1..=rows).generate(src);
        }
    });
    placement
}

pub(super) fn responsive_override(src: &mut Source) -> Override {
    let mut rule = Override::default();
    changes(src, 6, &[3, 3, 2, 1, 1, 2, 1], |src, index| match index {
        0 => rule.when.min_width = Some(bound(src)),
        1 => rule.when.max_width = Some(bound(src)),
        2 => rule.when.theme = Some(theme(src)),
        3 => rule.direction = Some(word(src, Direction::ALL)),
        4 => rule.gap = Some(real(src)),
        5 => rule.width = Some(size(src)),
        _ => rule.height = Some(size(src)),
    });
    if let (Some(min), Some(max)) = (&mut rule.when.min_width, &mut rule.when.max_width)
        && min > max
    {
        std::mem::swap(min, max);
    }
    rule
}

fn bound(src: &mut Source) -> f64 {
    src.variant(&[7, 1], |src, index| if index == 0 { extent(src) } else { real(src) })
}
