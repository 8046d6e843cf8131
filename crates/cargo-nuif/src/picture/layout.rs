//! Finds where each node lies, with taffy.

use taffy::prelude::{AvailableSpace, NodeId, Size, TaffyMaxContent as _, TaffyTree};
use taffy::{TaffyResult, compute_leaf_layout};

use super::geometry::Rect;
use super::style::Resolved;
use super::text::Paragraph;
use super::tree::Node;
use super::viewport::Viewport;

/// The frame of each node, measured from the top left corner of the viewport.
pub(super) fn frames(nodes: &[Node], viewport: &Viewport) -> Vec<Rect> {
    lay_out(nodes, viewport).expect("taffy fails only for nodes that it did not make")
}

fn lay_out(nodes: &[Node], viewport: &Viewport) -> TaffyResult<Vec<Rect>> {
    let mut taffy = TaffyTree::<Paragraph>::new();
    taffy.disable_rounding();
    let screen = Resolved::screen(viewport);
    let root = taffy.new_leaf(screen.style(&screen))?;
    let resolved = resolve(nodes, viewport);
    let mut ids = Vec::<NodeId>::new();
    for (node, own) in nodes.iter().zip(&resolved) {
        let (parent_id, parent) =
            node.parent.map_or((root, &screen), |it| (ids[it], &resolved[it]));
        let id = taffy.new_leaf(own.style(parent))?;
        taffy.set_node_context(id, Paragraph::of(node))?;
        taffy.add_child(parent_id, id)?;
        ids.push(id);
    }

    taffy.compute_layout_with_measure(root, Size::MAX_CONTENT, |inputs, _, text, style| {
        let measure = |_, room: Size<AvailableSpace>| {
            text.map_or(Size::ZERO, |text| text.measure(room.width))
        };
        compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    })?;

    let mut frames = Vec::<Rect>::new();
    for (node, id) in nodes.iter().zip(ids) {
        let parent = node.parent.map(|parent| frames[parent]).unwrap_or_default();
        let taffy::Layout { location, size, .. } = taffy.layout(id)?;
        frames.push(Rect::new(
            parent.x + location.x,
            parent.y + location.y,
            size.width,
            size.height,
        ));
    }
    Ok(frames)
}

fn resolve(nodes: &[Node], viewport: &Viewport) -> Vec<Resolved> {
    let mut placements = vec![Vec::new(); nodes.len()];
    for node in nodes {
        if let Some(parent) = node.parent {
            placements[parent].push(node.entity.authored.grid_placement);
        }
    }
    let resolved = nodes.iter().zip(placements).map(|(node, of_children)| {
        let mut resolved = Resolved::of(node, viewport);
        resolved.abandon_grid_unless_it_holds(&of_children);
        resolved
    });
    resolved.collect()
}
