//! The properties of a map.

use std::collections::BTreeMap;
use std::fmt::Debug;

use super::maps::{Bst, Bug, Map};

/// The inputs of a law.
#[derive(Clone, Debug)]
pub(super) struct Arguments<T> {
    pub(super) trees: Vec<T>,
    /// The keys, and then the values.
    pub(super) numbers: Vec<i32>,
}

/// How many inputs of each kind a law takes.
#[derive(Clone, Copy)]
pub(super) struct Arity {
    pub(super) trees: usize,
    pub(super) keys: usize,
    pub(super) values: usize,
}

pub(super) trait Law<T>: Copy + Debug + 'static {
    fn arity(self) -> Arity;

    /// `None` if an operation met a broken invariant.
    fn evaluate(self, bug: Option<Bug>, arguments: &Arguments<T>) -> Option<bool>;

    /// The trees must be valid.
    fn holds(self, bug: Option<Bug>, arguments: &Arguments<T>) -> bool {
        self.evaluate(bug, arguments) == Some(true)
    }
}

/// An operation keeps the tree valid, meets its postcondition, agrees with a model, or commutes
/// with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MapLaw {
    InsertValid,
    DeleteValid,
    InsertPost,
    DeletePost,
    InsertModel,
    DeleteModel,
    InsertInsert,
    InsertDelete,
    DeleteInsert,
    DeleteDelete,
}

impl<T: Map> Law<T> for MapLaw {
    fn arity(self) -> Arity {
        let (keys, values) = match self {
            Self::DeleteValid | Self::DeleteModel => (1, 0),
            Self::InsertValid | Self::InsertModel => (1, 1),
            Self::DeletePost | Self::DeleteDelete => (2, 0),
            Self::InsertPost | Self::InsertDelete | Self::DeleteInsert => (2, 1),
            Self::InsertInsert => (2, 2),
        };
        Arity { trees: 1, keys, values }
    }

    fn evaluate(self, bug: Option<Bug>, arguments: &Arguments<T>) -> Option<bool> {
        let tree = &arguments.trees[0];
        let insert = |key, value| tree.clone().insert(bug, (key, value));
        let delete = |key| tree.clone().delete(bug, key);
        Some(match (self, &arguments.numbers[..]) {
            (Self::InsertValid, &[key, value]) => insert(key, value)?.is_valid(),
            (Self::DeleteValid, &[key]) => delete(key)?.is_valid(),
            (Self::InsertPost, &[key, other, value]) => {
                let expected = if key == other { Some(value) } else { tree.get(other) };
                insert(key, value)?.get(other) == expected
            }
            (Self::DeletePost, &[key, other]) => {
                delete(key)?.get(other) == tree.get(other).filter(|_| key != other)
            }
            (Self::InsertModel, &[key, value]) => {
                let mut model = BTreeMap::from_iter(tree.entries());
                model.insert(key, value);
                insert(key, value)?.entries().into_iter().eq(model)
            }
            (Self::DeleteModel, &[key]) => {
                let mut model = BTreeMap::from_iter(tree.entries());
                model.remove(&key);
                delete(key)?.entries().into_iter().eq(model)
            }
            (Self::InsertInsert, &[key, other, value, second]) => {
                let one = insert(key, value)?;
                let both = if key == other { one } else { one.insert(bug, (other, second))? };
                agree(insert(other, second)?.insert(bug, (key, value))?, both)
            }
            (Self::InsertDelete, &[key, other, value]) => {
                let one = insert(key, value)?;
                let both = if key == other { one } else { one.delete(bug, other)? };
                agree(delete(other)?.insert(bug, (key, value))?, both)
            }
            (Self::DeleteInsert, &[key, other, value]) => {
                let one = delete(key)?;
                let both = if key == other { one } else { one.insert(bug, (other, value))? };
                agree(insert(other, value)?.delete(bug, key)?, both)
            }
            (Self::DeleteDelete, &[key, other]) => {
                agree(delete(other)?.delete(bug, key)?, delete(key)?.delete(bug, other)?)
            }
            _ => unreachable!("the arguments have the law's arity"),
        })
    }
}

/// The same kinds of law for `union`, which only [`Bst`] has.
#[derive(Clone, Copy, Debug)]
pub(super) enum UnionLaw {
    UnionValid,
    UnionPost,
    UnionModel,
    InsertUnion,
    DeleteUnion,
    UnionDeleteInsert,
    UnionIdempotent,
    UnionAssociative,
}

impl Law<Bst> for UnionLaw {
    fn arity(self) -> Arity {
        let (trees, keys, values) = match self {
            Self::UnionIdempotent => (1, 0, 0),
            Self::UnionValid | Self::UnionModel => (2, 0, 0),
            Self::UnionPost | Self::DeleteUnion => (2, 1, 0),
            Self::InsertUnion | Self::UnionDeleteInsert => (2, 1, 1),
            Self::UnionAssociative => (3, 0, 0),
        };
        Arity { trees, keys, values }
    }

    fn evaluate(self, bug: Option<Bug>, arguments: &Arguments<Bst>) -> Option<bool> {
        let union = |a: &Bst, b: &Bst| a.clone().union(bug, b.clone());
        let insert = |tree: &Bst, key, value| tree.clone().insert(bug, (key, value));
        let delete = |tree: &Bst, key| tree.clone().delete(bug, key);
        Some(match (self, &arguments.trees[..], &arguments.numbers[..]) {
            (Self::UnionValid, [a, b], []) => union(a, b).is_valid(),
            (Self::UnionPost, [a, b], &[key]) => union(a, b).get(key) == a.get(key).or(b.get(key)),
            (Self::UnionModel, [a, b], []) => {
                let mut model = BTreeMap::from_iter(b.entries());
                model.extend(a.entries());
                union(a, b).entries().into_iter().eq(model)
            }
            (Self::InsertUnion, [a, b], &[key, value]) => {
                agree(insert(&union(a, b), key, value)?, union(&insert(a, key, value)?, b))
            }
            (Self::DeleteUnion, [a, b], &[key]) => {
                agree(delete(&union(a, b), key)?, union(&delete(a, key)?, &delete(b, key)?))
            }
            (Self::UnionDeleteInsert, [a, b], &[key, value]) => agree(
                union(&delete(a, key)?, &insert(b, key, value)?),
                insert(&union(a, b), key, value)?,
            ),
            (Self::UnionIdempotent, [a], []) => agree(union(a, a), a.clone()),
            (Self::UnionAssociative, [a, b, c], []) => {
                union(&union(a, b), c) == union(a, &union(b, c))
            }
            _ => unreachable!("the arguments have the law's arity"),
        })
    }
}

/// Whether two trees are the same map.
fn agree<T: Map>(one: T, other: T) -> bool {
    one.entries() == other.entries()
}
