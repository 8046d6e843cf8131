//! Lengths and rectangles.

/// No length in a picture is longer. A document may hold any finite `f64`, but taffy computes in
/// `f32`, and the sum of thousands of lengths must stay finite too.
pub(super) const LONGEST: f32 = 1e6;

/// A document's coordinate, brought within bounds.
pub(super) fn offset(number: f64) -> f32 {
    (number as f32).clamp(-LONGEST, LONGEST)
}

/// A document's size, gap or padding, brought within bounds. A negative one counts as zero.
pub(super) fn extent(number: f64) -> f32 {
    offset(number).max(0.0)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rect {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Rect {
    pub(super) fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    fn between(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub(super) fn right(self) -> f32 {
        self.x + self.width
    }

    pub(super) fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub(super) fn longer_side(self) -> f32 {
        self.width.max(self.height)
    }

    pub(super) fn grown(self, x: f32, y: f32) -> Self {
        Self::between(self.x - x, self.y - y, self.right() + x, self.bottom() + y)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// The part within `bounds`. A rectangle outside them is flattened against the nearest edge.
    pub(super) fn confined_to(self, bounds: Self) -> Self {
        let x = |x: f32| x.clamp(bounds.x, bounds.right());
        let y = |y: f32| y.clamp(bounds.y, bounds.bottom());
        Self::between(x(self.x), y(self.y), x(self.right()), y(self.bottom()))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.x < other.right() && other.x < self.right())
            && (self.y < other.bottom() && other.y < self.bottom())
    }

    pub(super) fn contains(self, other: Self) -> bool {
        (self.x <= other.x && other.right() <= self.right())
            && (self.y <= other.y && other.bottom() <= self.bottom())
    }
}
