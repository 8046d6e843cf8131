//! Which part of a layout a wireframe shows, and how large.

use std::ops::RangeInclusive;

use super::geometry::Rect;

/// The space around what is shown.
const MARGIN: f32 = 12.0;
const HEIGHTS: RangeInclusive<f32> = 72.0..=560.0;

pub(super) struct Camera {
    /// The wireframe's place in the picture.
    pub(super) stage: Rect,
    /// The viewport, in the document's units.
    pub(super) screen: Rect,
    /// What is shown, in the document's units.
    view: Rect,
    pub(super) scale: f32,
}

impl Camera {
    /// Shows the frames and the viewport's corner, at their real size if there is room. It follows
    /// frames only half a screen beyond the viewport, so that one far away does not dwarf the rest,
    /// unless all are far away.
    pub(super) fn showing(
        frames: impl Iterator<Item = Rect> + Clone,
        screen: Rect,
        widths: RangeInclusive<f32>,
    ) -> Self {
        // A shrunk viewport is often one unit wide, and its content should still be seen.
        let beyond = |side: f32| (side / 2.0).max(*widths.start());
        let reach = screen.grown(beyond(screen.width), beyond(screen.height));
        let near = frames.clone().filter(|frame| frame.overlaps(reach));
        let near = near.map(|frame| frame.confined_to(reach)).reduce(Rect::union);
        let view = near.or_else(|| frames.reduce(Rect::union)).unwrap_or_default();
        let view = view.union(Rect::default());

        let fitting = |side: f32, range: &RangeInclusive<f32>| (range.end() - 2.0 * MARGIN) / side;
        let scale = fitting(view.width, &widths).min(fitting(view.height, &HEIGHTS)).min(1.0);
        let staged = |side: f32, range: &RangeInclusive<f32>| {
            (side * scale + 2.0 * MARGIN).round().max(*range.start())
        };
        let stage = Rect::new(0.0, 0.0, staged(view.width, &widths), staged(view.height, &HEIGHTS));
        Self { stage, screen, view, scale }
    }

    /// Where a frame is in the picture. That may be off the stage.
    pub(super) fn project(&self, frame: Rect) -> Rect {
        let Self { view, scale, .. } = self;
        let (x, y) = ((frame.x - view.x) * scale, (frame.y - view.y) * scale);
        Rect::new(MARGIN + x, MARGIN + y, frame.width * scale, frame.height * scale)
    }

    /// The part of a frame that is on the stage, or else the nearest place at the stage's edge.
    pub(super) fn visible(&self, frame: Rect) -> Rect {
        self.project(frame).confined_to(self.stage.grown(-MARGIN / 4.0, -MARGIN / 4.0))
    }
}
