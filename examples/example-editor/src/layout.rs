//! Gives each layer a frame. It knows stacks and grids, places the children of any other family at
//! their positions, and does not measure text.

use std::collections::{BTreeMap, BTreeSet};

use nuif_document::{
    Align, Authored, Condition, Direction, EntityId, Family, Grid, Padding, Size, Track,
};
use nuif_generate::Viewport;

use crate::FeatureFault;
use crate::scene::Scene;

/// Where a layer starts and ends along one axis, measured from the viewport's corner.
pub type Span = [f64; 2];

/// A layer's horizontal and vertical [`Span`].
pub type Frame = [Span; 2];

/// The index of a span in a frame. The two axes are laid out alike, and one after the other.
type Axis = usize;

pub(crate) fn frames(
    scene: &Scene,
    viewport: &Viewport,
    fault: Option<FeatureFault>,
) -> BTreeMap<EntityId, Frame> {
    let styles = scene.layers.iter().map(|(&id, layer)| (id, resolve(&layer.style, viewport)));
    let styles = &styles.collect();
    let mut frames = BTreeMap::new();
    for (axis, room) in [viewport.width, viewport.height].into_iter().enumerate() {
        let pass = Pass { scene, styles, axis, fault };
        let roots = scene.stack(None).iter();
        let mut pending: Vec<_> =
            roots.map(|&root| (root, pass.fit(root, [0.0, room], Align::Stretch))).collect();
        while let Some((id, span)) = pending.pop() {
            frames.entry(id).or_insert(Frame::default())[axis] = span;
            pending.extend(pass.children(id).zip(pass.arrange(id, span)));
        }
    }
    frames
}

/// The style with the overrides that hold in `viewport`. Later ones win.
fn resolve(authored: &Authored, viewport: &Viewport) -> Authored {
    let holds = |when: &Condition| {
        when.min_width.is_none_or(|min| min <= viewport.width)
            && when.max_width.is_none_or(|max| viewport.width <= max)
            && (when.theme.is_none() || when.theme == viewport.theme)
    };
    let mut style = authored.clone();
    for rule in authored.responsive.iter().filter(|rule| holds(&rule.when)) {
        style.layout.direction = rule.direction.unwrap_or(style.layout.direction);
        style.layout.gap = rule.gap.unwrap_or(style.layout.gap);
        style.width = rule.width.unwrap_or(style.width);
        style.height = rule.height.unwrap_or(style.height);
    }
    style
}

/// The layout along one axis.
struct Pass<'a> {
    scene: &'a Scene,
    styles: &'a BTreeMap<EntityId, Authored>,
    axis: Axis,
    fault: Option<FeatureFault>,
}

impl Pass<'_> {
    fn children(&self, id: EntityId) -> impl ExactSizeIterator<Item = EntityId> {
        self.scene.stack(Some(id)).iter().copied()
    }

    fn size(&self, id: EntityId) -> Size {
        [self.styles[&id].width, self.styles[&id].height][self.axis]
    }

    fn padding(&self, id: EntityId) -> [f64; 2] {
        let Padding { top, right, bottom, left, .. } = self.styles[&id].layout.padding;
        [[left, right], [top, bottom]][self.axis]
    }

    fn tracks(&self, id: EntityId) -> &[Track] {
        let grid = &self.styles[&id].layout.grid;
        [&grid.columns, &grid.rows][self.axis]
    }

    fn gap(&self, id: EntityId) -> f64 {
        let layout = &self.styles[&id].layout;
        if self.fault == Some(FeatureFault::GridIgnoresResponsiveGap)
            && layout.family == Family::Grid
        {
            return self.scene.layers[&id].style.layout.gap;
        }
        layout.gap
    }

    fn stacks_along_axis(&self, id: EntityId) -> bool {
        let layout = &self.styles[&id].layout;
        layout.family == Family::Stack
            && layout.direction == [Direction::Row, Direction::Column][self.axis]
    }

    /// The length of a layer that is neither stretched nor told to fill `room`.
    fn length(&self, id: EntityId, room: f64) -> f64 {
        match self.size(id) {
            Size::Fixed(length) => length,
            Size::Percentage(share) => room * share / 100.0,
            _ => self.content_length(id) + self.padding(id).iter().sum::<f64>(),
        }
    }

    fn content_length(&self, id: EntityId) -> f64 {
        let lengths = self.children(id).map(|child| self.length(child, 0.0));
        if self.stacks_along_axis(id) {
            taken(&lengths.map(Track::Fixed).collect::<Vec<_>>(), self.gap(id))
        } else {
            lengths.fold(taken(self.tracks(id), self.gap(id)), f64::max)
        }
    }

    /// The span of a layer that has `cell` to itself.
    fn fit(&self, id: EntityId, cell @ [start, end]: Span, align: Align) -> Span {
        let length = match (self.size(id), align) {
            (Size::Fill, _) | (Size::Auto, Align::Stretch) => return cell,
            _ => self.length(id, end - start),
        };
        match align {
            Align::Center => [(start + end - length) / 2.0, (start + end + length) / 2.0],
            Align::End => [end - length, end],
            _ => [start, start + length],
        }
    }

    /// The spans of a layer's children, given its own.
    fn arrange(&self, id: EntityId, [start, end]: Span) -> Vec<Span> {
        let [before, after] = self.padding(id);
        let inner @ [start, end] = [start + before, (end - after).max(start + before)];
        let (layout, children) = (&self.styles[&id].layout, self.children(id));
        match layout.family {
            Family::Stack if self.stacks_along_axis(id) => {
                let track = |child| match self.size(child) {
                    Size::Fill => Track::Fraction(1.0),
                    _ => Track::Fixed(self.length(child, end - start)),
                };
                let shares = self.fault != Some(FeatureFault::FillIsNotShared);
                divide(inner, &children.map(track).collect::<Vec<_>>(), self.gap(id), shares)
            }
            Family::Stack => children.map(|child| self.fit(child, inner, layout.align)).collect(),
            Family::Grid => {
                let tracks = divide(inner, self.tracks(id), self.gap(id), true);
                let areas = areas(&layout.grid, self.children(id).map(|it| &self.styles[&it]));
                let place = |(child, area): (_, Area)| {
                    let [first, count] = area[self.axis];
                    let cell = [tracks[first][0], tracks[first + count - 1][1]];
                    self.fit(child, cell, Align::Stretch)
                };
                children.zip(areas).map(place).collect()
            }
            _ => {
                let place = |child| {
                    let position = self.styles[&child].position;
                    let offset = [position.x, position.y][self.axis];
                    self.fit(child, [start + offset, end + offset], Align::Start)
                };
                children.map(place).collect()
            }
        }
    }
}

/// The room that fixed tracks and gaps take.
fn taken(tracks: &[Track], gap: f64) -> f64 {
    let fixed = tracks.iter().map(|track| if let Track::Fixed(it) = track { *it } else { 0.0 });
    fixed.sum::<f64>() + gap * tracks.len().saturating_sub(1) as f64
}

/// Lines tracks up in a span. The fractional ones share what the others leave.
fn divide([start, end]: Span, tracks: &[Track], gap: f64, shares: bool) -> Vec<Span> {
    let spare = (end - start - taken(tracks, gap)).max(0.0);
    let weight = |track: &Track| if let Track::Fraction(it) = track { *it } else { 0.0 };
    let weights = if shares { tracks.iter().map(weight).sum() } else { 1.0 };
    let mut next = start;
    let place = |track: &Track| {
        let length = match track {
            Track::Fixed(length) => *length,
            _ => spare * weight(track) / weights,
        };
        let span = [next, next + length];
        next += length + gap;
        span
    };
    tracks.iter().map(place).collect()
}

/// For each axis, the first track that a child takes and how many.
type Area = [[usize; 2]; 2];

/// Children that name a cell get it, and the others flow into the free ones.
fn areas<'a>(grid: &Grid, children: impl Iterator<Item = &'a Authored>) -> Vec<Area> {
    let (columns, rows) = (grid.columns.len(), grid.rows.len());
    let area = |child: &Authored, (column, row): (usize, usize)| {
        let placement = child.grid_placement;
        [[column, placement.column_span as usize], [row, placement.row_span as usize]]
    };
    let named = |child: &Authored| {
        Some((child.grid_placement.column? as usize, child.grid_placement.row? as usize))
    };
    let cells = |[[column, width], [row, height]]: Area| {
        (column..column + width).flat_map(move |x| (row..row + height).map(move |y| (x, y)))
    };

    let children: Vec<_> = children.collect();
    let mut used: BTreeSet<_> =
        children.iter().filter_map(|it| Some(area(it, named(it)?))).flat_map(cells).collect();
    let mut flow = (0..columns * rows).map(|index| match grid.auto_flow {
        Direction::Column => (index / rows, index % rows),
        _ => (index % columns, index / columns),
    });
    let place = |child| {
        let is_free = |(x, y)| x < columns && y < rows && !used.contains(&(x, y));
        let cell = named(child).or_else(|| flow.find(|&it| cells(area(child, it)).all(is_free)));
        let area = area(child, cell.expect("the children of a valid grid fit in it"));
        used.extend(cells(area));
        area
    };
    children.into_iter().map(place).collect()
}
