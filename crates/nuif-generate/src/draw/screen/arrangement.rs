//! Layouts, sizes and breakpoints that a designer would write.

use nuif_document::{Align, Direction, Entity, EntityId, Family, Grid, Kind, Layout, Override};
use nuif_document::{Padding, Placement, Point, Size, Track, grid_fits};
use nuif_property::prelude::*;

use crate::draw::scalar::{changes, word};
use crate::world::World;

const MOST_BREAKPOINTS: usize = 2;
const BREAKPOINTS: [f64; 5] = [480.0, 600.0, 768.0, 1024.0, 1280.0];

/// Gives `None` if the document has no tracks left for another grid.
pub(super) fn lay_out(
    src: &mut Source,
    world: &mut World,
    families: &[(Family, u32)],
    holder: &mut Entity,
) -> Option<()> {
    let weights = Vec::from_iter(families.iter().map(|(_, weight)| *weight));
    let mut layout = src.variant(&weights, |src, index| match families[index].0 {
        Family::Grid => Layout::grid(grid(src)),
        family => Layout::new(family),
    });
    layout.direction = word(src, Direction::ALL);
    layout.gap = space(src);
    layout.padding = padding(src);
    layout.align = Align::ALL[src.weighted_branch(&[2, 1, 1, 3])];
    changes(src, MOST_BREAKPOINTS, &[3, 2, 1], |src, index| {
        let mut rule = Override::default();
        match index {
            0 => rule.direction = Some(across(layout.direction)),
            1 => rule.gap = Some(other_space(src, layout.gap)),
            _ => {
                rule.direction = Some(across(layout.direction));
                rule.gap = Some(other_space(src, layout.gap));
            }
        }
        holder.authored.responsive.push(at_breakpoint(src, rule));
    });
    world.budget.spend_tracks(layout.grid.columns.len() + layout.grid.rows.len())?;
    holder.authored.layout = layout;
    Some(())
}

fn across(direction: Direction) -> Direction {
    if direction == Direction::Row { Direction::Column } else { Direction::Row }
}

fn at_breakpoint(src: &mut Source, mut rule: Override) -> Override {
    let width = Some(word(src, &BREAKPOINTS));
    // An upper bound is the simpler, since it holds in the smallest viewport.
    *[&mut rule.when.max_width, &mut rule.when.min_width][src.weighted_branch(&[3, 7])] = width;
    rule
}

/// A gap or a padding, on the usual scale of four.
fn space(src: &mut Source) -> f64 {
    4.0 * src.weighted_branch(&[2, 2, 4, 2, 3, 1, 1]) as f64
}

/// Another step of that scale, so that an override still changes something while `usual` shrinks.
fn other_space(src: &mut Source, usual: f64) -> f64 {
    (usual + 4.0 * (1 + src.branch(6)) as f64) % 28.0
}

fn padding(src: &mut Source) -> Padding {
    src.variant(&[5, 1], |src, index| {
        let first = space(src);
        let [right, bottom, left] =
            if index == 0 { [first; 3] } else { [(); 3].map(|()| space(src)) };
        Padding::new(first, right, bottom, left)
    })
}

fn grid(src: &mut Source) -> Grid {
    let tracks = from_fn(|src| {
        src.variant(&[4, 1], |src, index| match index {
            0 => Track::Fraction(1.0 + src.weighted_branch(&[6, 2, 1]) as f64),
            _ => Track::Fixed(length(src)),
        })
    });
    let (columns, rows) = (vecs(tracks).len(1..=4), vecs(tracks).len(1..=3));
    let mut grid = Grid::new(columns.generate(src), rows.generate(src));
    grid.auto_flow = Direction::ALL[src.weighted_branch(&[5, 1])];
    grid
}

/// A side of something small, on the usual scale of eight.
fn length(src: &mut Source) -> f64 {
    8.0 * (2 + src.branch(11)) as f64
}

/// Gives an entity its size, and what else its parent's layout asks of a child.
pub(super) fn place(src: &mut Source, world: &World, parent: EntityId, entity: &mut Entity) {
    let parent = world.entity(parent);
    let is_free = matches!(parent.authored.layout.family, Family::Freeform | Family::Constraint);
    let has_content = matches!(entity.kind, Kind::Text | Kind::Image);
    let weights = [1, if is_free { 2 } else { 16 }, if has_content { 6 } else { 0 }, 8, 2];
    let authored = &mut entity.authored;
    // The size along the parent's direction comes first, so shrinking can turn a column into a row.
    let (along, across) = (size(src, &weights), size(src, &weights));
    let is_row = narrowest_direction(parent) == Direction::Row;
    (authored.width, authored.height) = if is_row { (along, across) } else { (across, along) };
    let grid = &parent.authored.layout.grid;
    let siblings = parent.children.iter().map(|id| world.entity(*id).authored.grid_placement);
    let in_grid = u32::from(parent.authored.layout.family == Family::Grid);
    src.variant(&[12, 1, 96 * u32::from(is_free), 6 * in_grid], |src, index| match index {
        0 => {}
        1 => {
            let mut rule = Override::default();
            rule.width = Some(size(src, &weights));
            authored.responsive.push(at_breakpoint(src, rule));
        }
        2 => authored.position = Point::new(length(src), length(src)),
        _ => {
            let placement = placement(src, grid);
            if grid_fits(grid, siblings.chain([placement])) {
                authored.grid_placement = placement;
            }
        }
    });
}

/// A holder's direction in the smallest viewport, where only upper breakpoints hold.
fn narrowest_direction(Entity { authored, .. }: &Entity) -> Direction {
    let mut rules = authored.responsive.iter().filter(|rule| rule.when.max_width.is_some());
    rules.find_map(|rule| rule.direction).unwrap_or(authored.layout.direction)
}

fn size(src: &mut Source, weights: &[u32; 5]) -> Size {
    src.variant(weights, |src, index| match index {
        0 => Size::Auto,
        1 => Size::Fill,
        2 => Size::Intrinsic,
        3 => Size::Fixed(length(src)),
        _ => Size::Percentage(word(src, &[25.0, 50.0])),
    })
}

fn placement(src: &mut Source, grid: &Grid) -> Placement {
    let mut track = |tracks: &[Track]| src.branch(tracks.len().max(1)) as u32;
    let (column, row) = (track(&grid.columns), track(&grid.rows));
    if src.chance(0.5) {
        Placement::default().spanning(column + 1, row + 1)
    } else {
        Placement::at(column, row)
    }
}
