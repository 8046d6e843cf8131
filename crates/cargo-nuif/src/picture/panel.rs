//! One state of a document: a title, a wireframe and a list of entities.

use std::fmt;

use nuif_document::{ApplyError, Document};

use super::camera::Camera;
use super::geometry::Rect;
use super::marks::Marks;
use super::svg::{self, ASIDE, LINE, Label};
use super::tree::{self, Node};
use super::viewport::Viewport;
use super::{layout, list, text, wireframe};

/// The space above and below the wireframe.
const GAP: f32 = 6.0;
const REFUSAL_COLOR: &str = "#cf222e";

pub(super) struct Panel<'a> {
    title: &'static str,
    /// Stands beside the title.
    pub(super) summary: String,
    pub(super) refusal: Option<&'a ApplyError>,
    pub(super) nodes: Vec<Node<'a>>,
    /// One for each node.
    pub(super) frames: Vec<Rect>,
    pub(super) marks: Marks,
}

impl<'a> Panel<'a> {
    pub(super) fn new(
        title: &'static str,
        document: &'a Document,
        marks: Marks,
        viewport: &Viewport,
    ) -> Self {
        let nodes = tree::nodes(document);
        let frames = layout::frames(&nodes, viewport);
        Self { title, summary: String::new(), refusal: None, nodes, frames, marks }
    }

    /// The document's own entities with their frames, without the copies inside instances.
    pub(super) fn entities(&self) -> impl Iterator<Item = (&Node<'a>, Rect)> {
        self.nodes.iter().zip(self.frames.iter().copied()).filter(|(node, _)| !node.is_copy)
    }

    pub(super) fn height(&self, camera: &Camera) -> f32 {
        let lines = 1 + self.refusal_lines(camera).len() + self.entities().count().max(1);
        lines as f32 * LINE + camera.stage.height + 2.0 * GAP
    }

    pub(super) fn draw(&self, f: &mut fmt::Formatter<'_>, camera: &Camera) -> fmt::Result {
        let Self { title, summary, .. } = self;
        writeln!(f, r#"<g font-weight="bold">{}</g>"#, Label::new(0.0, 0.0, title))?;
        if !summary.is_empty() {
            let left = svg::width_of(title) + 2.0 * GAP;
            let summary = svg::cut(summary, svg::columns(camera.stage.width - left));
            writeln!(f, "{}", Label::new(left, 0.0, &summary).color(ASIDE))?;
        }

        let mut top = LINE + GAP;
        // A nested `svg` clips what it holds.
        writeln!(f, "<svg {}>", svg::placed(Rect { y: top, ..camera.stage }))?;
        wireframe::draw(f, self, camera)?;
        writeln!(f, "</svg>")?;
        top += camera.stage.height + GAP;

        for line in self.refusal_lines(camera) {
            writeln!(f, "{}", Label::new(0.0, top, &line).color(REFUSAL_COLOR))?;
            top += LINE;
        }
        list::draw(f, self, top, camera.stage.width)
    }

    fn refusal_lines(&self, camera: &Camera) -> Vec<String> {
        let Some(error) = self.refusal else { return Vec::new() };
        let columns = svg::columns(camera.stage.width);
        let reason = svg::cut(&format!("The patch is refused: {error}"), 8 * columns);
        let reason = Vec::from_iter(reason.chars());
        let lines = text::wrap(&reason, columns).into_iter();
        lines.flat_map(|line| line.chunks(columns)).map(String::from_iter).collect()
    }
}
