//! One state of a document, laid out and ready to draw.

use nuif_document::{ApplyError, Document};

use super::geometry::Rect;
use super::layout;
use super::marks::Marks;
use super::tree::{self, Node};
use super::viewport::Viewport;

pub(super) struct Panel<'a> {
    pub(super) title: &'static str,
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
}
