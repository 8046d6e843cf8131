//! A grid's tracks must be sound, and its children must fit in them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::forest::Parents;
use super::{Code, Subject, Validator};
use crate::limits::TRACKS_PER_AXIS;
use crate::{Direction, Entity, Family, Grid, Layout, Placement, Track};

/// Whether children with these placements, in this order, all find room in `grid`.
///
/// A grid with no tracks on an axis, or with too many, fits nothing.
///
/// ```
/// use nuif_document::{Grid, Placement, Track, grid_fits};
///
/// let grid = Grid::new(vec![Track::Fraction(1.0); 2], vec![Track::Fixed(40.0)]);
/// assert!(grid_fits(&grid, [Placement::default(), Placement::at(0, 0)]));
/// assert!(!grid_fits(&grid, [Placement::default(); 3]));
/// ```
pub fn grid_fits(grid: &Grid, placements: impl IntoIterator<Item = Placement>) -> bool {
    let children = placements.into_iter().map(|placement| ((), placement));
    has_usable_tracks(grid) && place_all(grid, children).is_ok()
}

impl Validator<'_> {
    pub(super) fn tracks(&mut self, layout: &Layout) {
        let Grid { columns, rows, .. } = &layout.grid;
        if layout.family != Family::Grid {
            if layout.grid != Grid::default() {
                let cause = format!("has grid settings but its family is {}", layout.family);
                self.report(Code::GridStyleWithoutGridFamily, cause);
            }
            return;
        }
        if columns.is_empty() || rows.is_empty() {
            self.report(Code::GridTracksRequired, "a grid needs a column and a row");
        }
        if columns.len().max(rows.len()) > TRACKS_PER_AXIS {
            let cause = format!("has over {TRACKS_PER_AXIS} columns or rows");
            self.report(Code::GridTrackLimitExceeded, cause);
        }
        let is_empty =
            |&(Track::Fixed(size) | Track::Fraction(size)): &Track| size.is_finite() && size <= 0.0;
        if columns.iter().chain(rows).any(is_empty) {
            self.report(Code::GridTrackInvalid, "has a track whose size is not above zero");
        }
    }

    pub(super) fn placements(&mut self, parents: &Parents) {
        let entities = &self.document.entities;
        let is_grid = |entity: &Entity| entity.authored.layout.family == Family::Grid;
        let mut reported = BTreeSet::new();
        for entity in entities.values() {
            if entity.authored.grid_placement != Placement::default()
                && !parents.get(&entity.id).is_some_and(|key| is_grid(&entities[key]))
            {
                self.subject = Subject::Entity(entity.id);
                let cause = "has a grid placement but its parent is not a grid";
                self.report(Code::GridPlacementWithoutGridParent, cause);
            }

            let grid = &entity.authored.layout.grid;
            if !is_grid(entity) || !has_usable_tracks(grid) {
                continue;
            }
            let children = entity.children.iter();
            let children =
                children.filter_map(|id| Some((*id, entities.get(id)?.authored.grid_placement)));
            if let Err((child, (code, cause))) = place_all(grid, children)
                && reported.insert((child, code))
            {
                let cause = format!("{cause} in grid {}", entity.id);
                self.report_on(Subject::Entity(child), code, cause);
            }
        }
    }
}

fn has_usable_tracks(grid: &Grid) -> bool {
    let usable = 1..=TRACKS_PER_AXIS;
    usable.contains(&grid.columns.len()) && usable.contains(&grid.rows.len())
}

type Misfit = (Code, &'static str);

/// Places the children that name a cell, then lets the others flow. Stops at the first misfit.
fn place_all<Child>(
    grid: &Grid,
    children: impl Iterator<Item = (Child, Placement)>,
) -> Result<(), (Child, Misfit)> {
    let mut cells = Cells::new(grid);
    let mut flowing = Vec::new();
    for (child, placement) in children {
        let span = along_flow(grid, placement.column_span as usize, placement.row_span as usize);
        let misfit = match (placement.column, placement.row) {
            (Some(_), None) | (None, Some(_)) => {
                (Code::GridPlacementPartial, "names only one of column and row")
            }
            _ if span.0 == 0 || span.1 == 0 => (Code::GridSpanInvalid, "spans no cells"),
            (None, None) => {
                flowing.push((child, span));
                continue;
            }
            (Some(column), Some(row)) => {
                match cells.take(along_flow(grid, column as usize, row as usize), span) {
                    Ok(()) => continue,
                    Err(misfit) => misfit,
                }
            }
        };
        return Err((child, misfit));
    }

    let mut cursor = 0;
    for (child, span) in flowing {
        let (width, count) = (cells.width, cells.taken.len());
        match (cursor..count).find(|cell| cells.take((cell % width, cell / width), span).is_ok()) {
            Some(cell) => cursor = cell + span.0,
            None => {
                return Err((child, (Code::GridExplicitAreaExhausted, "finds no free cells")));
            }
        }
    }
    Ok(())
}

/// Transposes a grid that flows by column, so that the rest can think in rows.
fn along_flow(grid: &Grid, column: usize, row: usize) -> (usize, usize) {
    match grid.auto_flow {
        Direction::Row => (column, row),
        Direction::Column => (row, column),
    }
}

struct Cells {
    width: usize,
    height: usize,
    taken: Vec<bool>,
}

impl Cells {
    fn new(grid: &Grid) -> Self {
        let (width, height) = along_flow(grid, grid.columns.len(), grid.rows.len());
        Self { width, height, taken: vec![false; width * height] }
    }

    fn take(&mut self, (x, y): (usize, usize), span: (usize, usize)) -> Result<(), Misfit> {
        let (right, bottom) = (x.saturating_add(span.0), y.saturating_add(span.1));
        if right > self.width || bottom > self.height {
            return Err((Code::GridPlacementOutOfBounds, "reaches past the last track"));
        }
        let width = self.width;
        let line = |y| -> Range<usize> { y * width + x..y * width + right };
        if (y..bottom).any(|y| self.taken[line(y)].contains(&true)) {
            return Err((Code::GridPlacementOverlap, "overlaps a sibling"));
        }
        (y..bottom).for_each(|y| self.taken[line(y)].fill(true));
        Ok(())
    }
}
