//! Nested and dependent sizes, maps and trees.

use std::collections::{BTreeMap, BTreeSet};

use nuif_property::prelude::*;

use crate::Problem;
use crate::problems::is;

#[derive(Debug, PartialEq, Generate)]
enum Tree {
    Node(Vec<Tree>),
    Leaf(u8),
}

impl Tree {
    fn leaves(&self) -> Vec<u8> {
        match self {
            Self::Node(children) => children.iter().flat_map(Self::leaves).collect(),
            Self::Leaf(value) => vec![*value],
        }
    }
}

#[derive(Debug, PartialEq, Generate)]
struct Record {
    name: String,
    tags: Vec<u16>,
    limit: Option<u32>,
    is_hidden: bool,
}

pub(super) fn all() -> Vec<Problem> {
    let matrices = (ints(1..=8), ints(1..=8)).flat_map(|(rows, columns)| {
        vecs(vecs(ints(0..100u8)).len(columns..=columns)).len(rows..=rows)
    });
    let zipped = ints(0..=30).flat_map(|len| (bytes().len(len..=len), bytes().len(len..=len)));
    let indexed = bytes().len(1..).flat_map(|list| (ints(0..list.len()), just(list)));
    let graphs = ints(1..=10usize).flat_map(|nodes| vecs((ints(0..nodes), ints(0..nodes))));
    let has_repeat = |map: &BTreeMap<u8, i32>| BTreeSet::from_iter(map.values()).len() < map.len();
    vec![
        // One cell is enough.
        Problem::new(
            "matrix",
            matrices,
            |rows| rows.concat().iter().any(|cell| *cell >= 90),
            is([[90]]),
        ),
        // One position, where the first is above the second.
        Problem::new(
            "zipped",
            zipped,
            |(a, b)| a.iter().zip(b).any(|(a, b)| *a > 50 && a > b),
            is((vec![51], vec![0])),
        ),
        // One element, and the index of it.
        Problem::new("indexed", indexed, |(index, list)| list[*index] > 200, is((0, vec![201]))),
        // One position, in both lists.
        Problem::new(
            "equal lengths",
            (bytes(), bytes()),
            |(a, b)| a.len() == b.len() && a.iter().zip(b).any(|(a, b)| *a > 200 && *b > 200),
            is((vec![201], vec![201])),
        ),
        // Two elements, of which the first holds the index of the second.
        Problem::new(
            "forward index",
            vecs((any::<u8>(), ints(0..20usize))),
            |list| {
                let is_large = |at: usize| list.get(at).is_some_and(|(value, _)| *value > 200);
                (0..list.len()).any(|at| list[at].1 > at && is_large(at) && is_large(list[at].1))
            },
            is([(201, 1), (201, 0)]),
        ),
        // Two edges between the two first nodes.
        Problem::new(
            "graph cycle",
            graphs,
            |edges| edges.iter().any(|(from, to)| from != to && edges.contains(&(*to, *from))),
            is([(0, 1), (1, 0)]),
        ),
        // Two keys must differ, and their values be equal.
        Problem::new("map values", any(), has_repeat, is(BTreeMap::from([(0, 0), (1, 0)]))),
        // One common member, which can be 0.
        Problem::new(
            "set overlap",
            any::<(BTreeSet<i32>, BTreeSet<i32>)>(),
            |(a, b)| !a.is_disjoint(b),
            is((BTreeSet::from([0]), BTreeSet::from([0]))),
        ),
        // The first can be 0 if the second is below it.
        Problem::new("unsorted", any::<Vec<i32>>(), |list| !list.is_sorted(), is([0, -1])),
        // Two runs of two, of the two simplest values.
        Problem::new(
            "two runs",
            bytes(),
            |list| list.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).count() > 1,
            is([0, 0, 1, 1]),
        ),
        // Forty that are set, and no others.
        Problem::new(
            "many flags",
            vecs(any::<bool>()).len(..=200),
            |flags| flags.iter().filter(|flag| **flag).count() >= 40,
            is([true; 40]),
        ),
        // An even length takes a second element, and the simpler one goes first.
        Problem::new(
            "even length",
            bytes(),
            |list| list.len() % 2 == 0 && list.iter().any(|byte| *byte > 200),
            is([0, 201]),
        ),
        // The first list is simplest when the second holds everything.
        Problem::new(
            "total length",
            (bytes(), bytes()),
            |(a, b)| a.len() + b.len() >= 20,
            is((vec![], vec![0; 20])),
        ),
        // Any one cell will do, so it is the last.
        Problem::new(
            "any cell",
            any::<[[u8; 6]; 2]>(),
            |[a, b]| a[0] > 0 && a[1..].iter().chain(b).any(|cell| *cell > 200),
            is([[1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 201]]),
        ),
        // Two leaves under one node, out of order.
        Problem::new(
            "derived tree",
            any::<Tree>(),
            |tree| !tree.leaves().is_sorted(),
            is(Tree::Node(vec![Tree::Leaf(1), Tree::Leaf(0)])),
        ),
        // Three leaves need no inner node but the root.
        Problem::new(
            "flat tree",
            any::<Tree>(),
            |tree| tree.leaves().len() > 2,
            is(Tree::Node(vec![Tree::Leaf(0), Tree::Leaf(0), Tree::Leaf(0)])),
        ),
        // One hidden record with one tag over a limit of 0.
        Problem::new(
            "records",
            any::<Vec<Record>>(),
            |records| {
                records.iter().any(|record| {
                    record.is_hidden
                        && record.limit.is_some_and(|limit| record.tags.len() > limit as usize)
                })
            },
            is([Record { name: String::new(), tags: vec![0], limit: Some(0), is_hidden: true }]),
        ),
        // Identity as far as can be, with the last three in a cycle.
        Problem::new(
            "permutation",
            permutations(0..6usize),
            |order| order.iter().enumerate().any(|(index, next)| order[*next] != index),
            is([0, 1, 2, 4, 5, 3]),
        ),
    ]
}
