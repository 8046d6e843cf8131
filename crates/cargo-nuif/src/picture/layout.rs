//! Finds where each node lies, with taffy.
//!
//! For some nestings of flexible boxes, taffy's time grows exponentially with depth. A deep tree is
//! therefore cut into islands of a few levels. Each island is measured alone, stands in its parent
//! as a leaf of that size, and is then laid out in the room that the leaf got.

use taffy::prelude::{
    AvailableSpace, NodeId, Size, Style, TaffyMaxContent as _, TaffyTree, length, zero,
};
use taffy::{Layout, TaffyResult, compute_leaf_layout};

use super::geometry::Rect;
use super::style::Resolved;
use super::text::Paragraph;
use super::tree::Node;
use super::viewport::Viewport;

const ISLAND_DEPTH: usize = 12;

/// What gives a leaf its natural size.
enum Content {
    Text(Paragraph),
    Island(Size<f32>),
}

/// What stands for a node in taffy's tree.
struct Slot {
    id: NodeId,
    /// The root that holds its children, if they are cut off.
    island: Option<NodeId>,
}

/// The frame of each node, measured from the top left corner of the viewport.
pub(super) fn frames(nodes: &[Node], viewport: &Viewport) -> Vec<Rect> {
    lay_out(nodes, viewport).expect("taffy fails only for nodes that it did not make")
}

fn lay_out(nodes: &[Node], viewport: &Viewport) -> TaffyResult<Vec<Rect>> {
    let mut taffy = TaffyTree::new();
    taffy.disable_rounding();
    let (root, slots) = build(&mut taffy, nodes, viewport)?;
    for &Slot { id, island } in slots.iter().rev() {
        if let Some(island) = island {
            let size = compute(&mut taffy, island)?;
            taffy.set_node_context(id, Some(Content::Island(size)))?;
        }
    }
    compute(&mut taffy, root)?;

    let mut frames = Vec::<Rect>::new();
    for (node, Slot { id, island }) in nodes.iter().zip(slots) {
        let Layout { location, size, .. } = *taffy.layout(id)?;
        if let Some(island) = island {
            let style = Style { size: size.map(length), ..taffy.style(island)?.clone() };
            taffy.set_style(island, style)?;
            compute(&mut taffy, island)?;
        }
        let Rect { x, y, .. } = node.parent.map(|parent| frames[parent]).unwrap_or_default();
        frames.push(Rect::new(x + location.x, y + location.y, size.width, size.height));
    }
    Ok(frames)
}

/// Gives the root, which is the screen, and a slot for each node.
fn build(
    taffy: &mut TaffyTree<Content>,
    nodes: &[Node],
    viewport: &Viewport,
) -> TaffyResult<(NodeId, Vec<Slot>)> {
    let (screen, resolved) = (Resolved::screen(viewport), resolve(nodes, viewport));
    let root = taffy.new_leaf(screen.style(&screen))?;
    let mut slots = Vec::<Slot>::new();
    for (node, own) in nodes.iter().zip(&resolved) {
        let mut style = own.style(node.parent.map_or(&screen, |parent| &resolved[parent]));
        let mut island = None;
        if (node.depth + 1) % ISLAND_DEPTH == 0 && !node.content.children.is_empty() {
            island = Some(taffy.new_leaf(own.style_for_children())?);
            style.padding = zero();
        }
        let id = taffy.new_leaf(style)?;
        taffy.set_node_context(id, Paragraph::of(node).map(Content::Text))?;
        let parent = node.parent.map(|parent| &slots[parent]);
        taffy.add_child(parent.map_or(root, |it| it.island.unwrap_or(it.id)), id)?;
        slots.push(Slot { id, island });
    }
    Ok((root, slots))
}

/// Lays out all that is below a root, and gives the root's size.
fn compute(taffy: &mut TaffyTree<Content>, root: NodeId) -> TaffyResult<Size<f32>> {
    taffy.compute_layout_with_measure(root, Size::MAX_CONTENT, |inputs, _, content, style| {
        let measure = |_, room: Size<AvailableSpace>| match content {
            Some(Content::Text(text)) => text.measure(room.width),
            Some(Content::Island(size)) => *size,
            None => Size::ZERO,
        };
        compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
    })?;
    Ok(taffy.layout(root)?.size)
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
