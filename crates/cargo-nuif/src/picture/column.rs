//! The parts of a panel, one below the other: its title, its wireframe and its list of entities.

use std::fmt;

use super::camera::Camera;
use super::geometry::Rect;
use super::panel::Panel;
use super::svg::{self, ASIDE, LINE, Label};
use super::{list, text, wireframe};

/// The space above and below the wireframe.
const GAP: f32 = 6.0;
const REFUSAL_COLOR: &str = "#cf222e";

pub(super) fn height(panel: &Panel, camera: &Camera) -> f32 {
    let lines = 1 + refusal_lines(panel, camera).len() + panel.entities().count().max(1);
    lines as f32 * LINE + camera.stage.height + 2.0 * GAP
}

pub(super) fn draw(f: &mut fmt::Formatter<'_>, panel: &Panel, camera: &Camera) -> fmt::Result {
    let Panel { title, summary, .. } = panel;
    writeln!(f, r#"<g font-weight="bold">{}</g>"#, Label::new(0.0, 0.0, title))?;
    if !summary.is_empty() {
        let left = svg::width_of(title) + 2.0 * GAP;
        let summary = svg::cut(summary, svg::columns(camera.stage.width - left));
        writeln!(f, "{}", Label::new(left, 0.0, &summary).color(ASIDE))?;
    }

    let mut top = LINE + GAP;
    // A nested `svg` clips what it holds.
    writeln!(f, "<svg {}>", svg::placed(Rect { y: top, ..camera.stage }))?;
    wireframe::draw(f, panel, camera)?;
    writeln!(f, "</svg>")?;
    top += camera.stage.height + GAP;

    for line in refusal_lines(panel, camera) {
        writeln!(f, "{}", Label::new(0.0, top, &line).color(REFUSAL_COLOR))?;
        top += LINE;
    }
    list::draw(f, panel, top, camera.stage.width)
}

fn refusal_lines(panel: &Panel, camera: &Camera) -> Vec<String> {
    let Some(error) = panel.refusal else { return Vec::new() };
    let columns = svg::columns(camera.stage.width);
    let reason = svg::cut(&format!("The patch is refused: {error}"), 8 * columns);
    let reason = Vec::from_iter(reason.chars());
    let lines = text::wrap(&reason, columns).into_iter();
    lines.flat_map(|line| line.chunks(columns)).map(String::from_iter).collect()
}
