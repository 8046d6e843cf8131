//! Recursive values that always end.

use std::any::type_name;
use std::cell::Cell;
use std::fmt;
use std::rc::{Rc, Weak};

use super::Boxed;
use crate::source::hints::{limit_dive, repeatable, with_max_depth};
use crate::source::{CannotMake, Choices, Written, usage_error};
use crate::supply::{Odds, Sort};
use crate::{Generator, Source};

const DEFAULT_MAX_DEPTH: u32 = 64;

/// Trees. `extend` gets a generator of subtrees and returns a generator of inner nodes. Trees vary
/// in size and shrink to a subtree or a leaf.
///
/// ```
/// # use nuif_property::prelude::*;
/// #[derive(Debug, PartialEq)]
/// enum Json {
///     Number(i32),
///     Array(Vec<Json>),
/// }
///
/// let json = recursive(any().map(Json::Number), |inner| vecs(inner).map(Json::Array));
/// let found = Runner::new().find(json, |json| matches!(json, Json::Array(items) if !items.is_empty()));
/// assert!(format!("{found:?}").starts_with("Some(Array(["));
/// ```
pub fn recursive<'a, T: 'a, G: Generator<Value = T> + 'a>(
    leaf: impl Generator<Value = T> + 'a,
    extend: impl FnOnce(Boxed<'a, T>) -> G,
) -> Recursive<'a, T> {
    let grammar = Rc::new_cyclic(|grammar| Grammar {
        leaf: leaf.boxed(),
        inner_node: extend(Subtrees(grammar.clone()).boxed()).boxed(),
        levels_left: Cell::new(0),
    });
    Recursive { grammar, max_depth: None }
}

/// See [`recursive`].
pub struct Recursive<'a, T> {
    grammar: Rc<Grammar<'a, T>>,
    max_depth: Option<u32>,
}

impl<T> Recursive<'_, T> {
    /// Sets how many inner nodes may lie above a leaf. Some trees then get that deep. The
    /// default is 64, which is only a limit.
    #[must_use]
    pub fn max_depth(self, max_depth: u32) -> Self {
        Self { max_depth: Some(max_depth), ..self }
    }
}

impl<T> Clone for Recursive<'_, T> {
    fn clone(&self) -> Self {
        Self { grammar: Rc::clone(&self.grammar), ..*self }
    }
}

impl<T> fmt::Debug for Recursive<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let max_depth = self.max_depth.unwrap_or(DEFAULT_MAX_DEPTH);
        f.debug_struct("Recursive").field("max_depth", &max_depth).finish_non_exhaustive()
    }
}

impl<T> Generator for Recursive<'_, T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        self.grammar.levels_left.set(self.max_depth.unwrap_or(DEFAULT_MAX_DEPTH));
        let build = |src: &mut Source| self.grammar.generate(src);
        match self.max_depth {
            Some(max_depth) => with_max_depth(src, type_name::<Grammar<T>>(), max_depth, build),
            None => build(src),
        }
    }

    fn write_choices(&self, tree: &T, choices: &mut Choices) -> Written {
        let outer = self.grammar.levels_left.replace(self.max_depth.unwrap_or(DEFAULT_MAX_DEPTH));
        let written = self.grammar.write_choices(tree, choices);
        self.grammar.levels_left.set(outer);
        written
    }
}

struct Grammar<'a, T> {
    leaf: Boxed<'a, T>,
    inner_node: Boxed<'a, T>,
    levels_left: Cell<u32>,
}

impl<T> Grammar<'_, T> {
    fn generate(&self, src: &mut Source) -> T {
        let levels = self.levels_left.get();
        // The deepest leaves record a branch too, so that any subtree fits at any level.
        let odds = Odds::Weighted(if levels == 0 { &[1, 0] } else { &[1, 3] });
        self.levels_left.set(levels.saturating_sub(1));
        src.name_alternatives(|| ["leaf", "node"]);
        limit_dive(src);
        let name = type_name::<Self>();
        let tree = repeatable(
            src,
            || Sort::Record(name),
            |src| {
                src.recursive(name, |src| {
                    src.choose_variant(odds, Some(|| 0), |src, variant| {
                        [&self.leaf, &self.inner_node][variant].generate(src)
                    })
                })
            },
        );
        self.levels_left.set(levels);
        tree
    }

    fn write_choices(&self, tree: &T, choices: &mut Choices) -> Written {
        let levels = self.levels_left.get();
        self.levels_left.set(levels.saturating_sub(1));
        let written = choices.one_of(Odds::Even(2), &|variant, choices| match variant {
            0 => self.leaf.write_choices(tree, choices),
            _ if levels > 0 => self.inner_node.write_choices(tree, choices),
            _ => Err(CannotMake::new("a tree is deeper than its `max_depth`")),
        });
        self.levels_left.set(levels);
        written
    }
}

/// Weak, since the grammar owns it.
struct Subtrees<'a, T>(Weak<Grammar<'a, T>>);

impl<T> Generator for Subtrees<'_, T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        match self.0.upgrade() {
            Some(grammar) => grammar.generate(src),
            None => usage_error("recursive", "the generator of subtrees was used outside its tree"),
        }
    }

    fn write_choices(&self, tree: &T, choices: &mut Choices) -> Written {
        self.0.upgrade().ok_or(CannotMake::no_inverse::<Self>())?.write_choices(tree, choices)
    }
}
