//! The ids and names on a wireframe's boxes.

use std::fmt;

use nuif_property::__command::printable;

use super::camera::Camera;
use super::geometry::Rect;
use super::panel::Panel;
use super::svg::{self, ASIDE, DOT, LINE, Label};
use super::tree::Node;

/// More would not fit on a stage, and looking for a free place takes time.
const MOST_TAGS: usize = 200;
const LONGEST_QUEUE: usize = 12;
const LONGEST_NAME: usize = 24;
/// The space between a tag's edge and its text.
const PADDING: f32 = 2.0;

/// Tags each box that has a free place for it, starting with those that are marked. No tag covers
/// another, or anything that is `taken` already.
pub(super) fn draw(
    f: &mut fmt::Formatter<'_>,
    panel: &Panel,
    camera: &Camera,
    mut taken: Vec<Rect>,
) -> fmt::Result {
    let mut entities = Vec::from_iter(panel.entities());
    entities.sort_by_key(|(node, _)| panel.marks.color(node.id).is_none());
    for (node, frame) in entities.into_iter().take(MOST_TAGS) {
        let is_free = |tag: Rect| {
            camera.stage.contains(tag) && !taken.iter().any(|other| other.overlaps(tag))
        };
        let Some((text, at)) = find_place(node, camera.visible(frame), is_free) else { continue };
        let (paper, ink) = match panel.marks.color(node.id) {
            Some(color) => (color, "white"),
            None => ("#f0f2f5", ASIDE),
        };
        write!(f, r#"<rect {} rx="2" fill="{paper}" opacity="0.9"/>"#, svg::placed(at))?;
        writeln!(f, "{}", Label::new(at.x + PADDING, at.y, &text).color(ink))?;
        taken.push(at);
    }
    Ok(())
}

/// A tag inside its box is best, with the name if that fits. Otherwise the id goes beside the box.
fn find_place(node: &Node, frame: Rect, is_free: impl Fn(Rect) -> bool) -> Option<(String, Rect)> {
    let id = node.short_id();
    let name = node.entity.name.as_ref().map(|name| svg::cut(name, LONGEST_NAME));
    let named = name.map(|name| format!("{id} {}", printable(&name)));
    let width = |text: &str| svg::width_of(text) + 2.0 * PADDING;

    let inner = frame.grown(-1.0, -1.0);
    let inside = named.iter().chain([&id]).flat_map(|text| {
        let corners = corners(inner, width(text)).into_iter();
        corners.filter(|&tag| frame.contains(tag)).map(move |tag| (text, tag))
    });
    let beside = beside(frame, width(&id)).map(|tag| (&id, tag));
    inside.chain(beside).find(|&(_, tag)| is_free(tag)).map(|(text, tag)| (text.clone(), tag))
}

fn corners(frame: Rect, width: f32) -> [Rect; 4] {
    let (right, bottom) = (frame.right() - width, frame.bottom() - LINE);
    [(frame.x, frame.y), (right, frame.y), (frame.x, bottom), (right, bottom)]
        .map(|(x, y)| Rect::new(x, y, width, LINE))
}

/// Boxes without area often share a point, so their tags may queue up to its right.
fn beside(frame: Rect, width: f32) -> impl Iterator<Item = Rect> {
    let gap = DOT + PADDING;
    let (right, left) = (frame.right() + gap, frame.x - gap - width);
    let (above, below) = (frame.y - gap - LINE, frame.bottom() + gap);
    let level = frame.y + (frame.height - LINE).min(0.0) / 2.0;
    let queue_length = if frame.longer_side() < DOT { LONGEST_QUEUE } else { 1 };
    let queue = (0..queue_length).map(move |it| (right + it as f32 * (width + PADDING), level));
    let others = [(frame.x, below), (frame.x, above), (left, level), (left, above), (left, below)];
    queue.chain(others).map(move |(x, y)| Rect::new(x, y, width, LINE))
}
