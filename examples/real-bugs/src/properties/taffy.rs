use std::iter::successors;

use nuif_property::prelude::*;
use taffy::prelude::{Display, FlexDirection, NodeId, Size, Style, TaffyTree};
use taffy::prelude::{TaffyMaxContent as _, length};

#[derive(Debug, Generate)]
enum Setting {
    Width(u8),
    Height(u8),
    Margin(u8),
    Padding(u8),
    Gap(u8),
    Grow(u8),
    Column,
    Block,
    Grid,
    Hidden,
}

fn style(settings: Vec<Setting>) -> Style {
    let mut style = Style::default();
    for setting in settings {
        match setting {
            Setting::Width(width) => style.size.width = length(width),
            Setting::Height(height) => style.size.height = length(height),
            Setting::Margin(margin) => style.margin = length(margin),
            Setting::Padding(padding) => style.padding = length(padding),
            Setting::Gap(gap) => style.gap = length(gap),
            Setting::Grow(factor) => style.flex_grow = factor.into(),
            Setting::Column => style.flex_direction = FlexDirection::Column,
            Setting::Block => style.display = Display::Block,
            Setting::Grid => style.display = Display::Grid,
            Setting::Hidden => style.display = Display::None,
        }
    }
    style
}

#[derive(Default)]
struct State {
    tree: TaffyTree,
    nodes: Pool<NodeId>,
}

pub(crate) fn layout_equals_a_fresh_one(src: &mut Source) {
    let mut machine = Machine::<State>::new();
    machine.rule("create", |State { tree, nodes }, src| {
        let node = tree.new_leaf(style(src.draw(any()))).unwrap();
        src.note(format_args!("  gives {node:?}"));
        nodes.add(src, node);
    });
    machine.rule("attach", |State { tree, nodes }, src| {
        let parent = src.draw(nodes.picks());
        let root = root_of(tree, parent);
        let is_other_root = |node: &NodeId| tree.parent(*node).is_none() && *node != root;
        let child = src.draw(nodes.picks_where(is_other_root));
        tree.add_child(parent, child).unwrap();
    });
    machine.rule("restyle", |State { tree, nodes }, src| {
        let node = src.draw(nodes.picks());
        tree.set_style(node, style(src.draw(any()))).unwrap();
    });
    machine.rule("remove", |State { tree, nodes }, src| {
        let node = src.draw(nodes.picks());
        nodes.retain(|other| *other != node);
        tree.remove(node).unwrap();
    });
    machine.rule("lay_out", |State { tree, nodes }, src| {
        let node = src.draw(nodes.picks());
        let (root, mut fresh) = (root_of(tree, node), TaffyTree::new());
        let fresh_root = copy(tree, root, &mut fresh);
        assert_eq!(lay_out(tree, root), lay_out(&mut fresh, fresh_root));
    });
    machine.run(src, &mut State::default());
}

fn root_of(tree: &TaffyTree, node: NodeId) -> NodeId {
    successors(Some(node), |node| tree.parent(*node)).last().unwrap()
}

fn copy(tree: &TaffyTree, node: NodeId, into: &mut TaffyTree) -> NodeId {
    let children = tree.children(node).unwrap().into_iter();
    let copies: Vec<NodeId> = children.map(|child| copy(tree, child, into)).collect();
    into.new_with_children(tree.style(node).unwrap().clone(), &copies).unwrap()
}

/// The position and size of each node that is displayed.
fn lay_out(tree: &mut TaffyTree, root: NodeId) -> Vec<[f32; 4]> {
    tree.compute_layout(root, Size::MAX_CONTENT).unwrap();
    let (mut boxes, mut unvisited) = (Vec::new(), vec![root]);
    while let Some(node) = unvisited.pop() {
        if tree.style(node).unwrap().display == Display::None {
            continue;
        }
        let taffy::Layout { location, size, .. } = tree.layout(node).unwrap();
        boxes.push([location.x, location.y, size.width, size.height]);
        unvisited.extend(tree.children(node).unwrap());
    }
    boxes
}
