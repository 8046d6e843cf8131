use nuif_property::prelude::*;
use nuif_reduce::{Oracle, Outcome, hdd};

use crate::{Erratic, runner};

#[derive(Clone, Debug, Hash, PartialEq)]
struct Node {
    label: u8,
    children: Vec<Node>,
}

impl Node {
    fn without_one_subtree(&self) -> Vec<Node> {
        let mut trees = Vec::new();
        for (index, child) in self.children.iter().enumerate() {
            for replacement in child.without_one_subtree().into_iter().map(Some).chain([None]) {
                let mut tree = self.clone();
                tree.children.splice(index..=index, replacement);
                trees.push(tree);
            }
        }
        trees
    }
}

fn node(src: &mut Source, depth: u8) -> Node {
    let children = vecs(from_fn(|src| node(src, depth - 1))).len(0..=depth.min(3).into());
    Node { label: any().generate(src), children: children.generate(src) }
}

#[test]
fn after_hdd_no_single_subtree_can_go() {
    runner().check_with((from_fn(|src| node(src, 4)), any::<Erratic>()), |(tree, erratic)| {
        let test = erratic.failing_on(tree.clone());
        let reduced = hdd(tree, |node| &mut node.children, Oracle::new(&test)).unwrap().value;
        assert_eq!(test(&reduced), Outcome::Fail);
        assert!(reduced.without_one_subtree().iter().all(|tree| test(tree) != Outcome::Fail));
    });
}
