//! Variations of a case: random edits of its tape. Replay mends what does not fit, so every value is
//! one that the generators can make. Learning from a precondition, climbing a score and exploring
//! all use these.

mod order;

use self::order::Order;
use crate::supply::{Random, longest};
use crate::tape::{Draft, Kind, Node, Tree};

/// Probes for a node of the right sort before an edit gives up.
const PROBES: usize = 24;
/// Edits that may find nothing to work on before a variation gives up.
const ATTEMPTS: usize = 24;
/// Guesses at an order that a case is in.
const GUESSES: usize = 8;
/// So many pairs of numbers are hardly in order by chance.
const CONVINCING: usize = 5;

/// How long a list with no stated maximum may become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Growth {
    /// As long as in a fresh case, which is what the docs promise.
    WithinDefaults,
    /// A score or new coverage decides.
    Free,
}

pub(crate) struct Varier<'r> {
    pub(crate) random: &'r mut Random,
    pub(crate) growth: Growth,
}

/// Whether one generator is likely to have made both subtrees.
fn is_alike(tree: &Tree, index: usize, other_tree: &Tree, other: usize) -> bool {
    let (node, other_node) = (&tree[index], &other_tree[other]);
    node.kind == other_node.kind
        && node.type_tag.id() == other_node.type_tag.id()
        && tree.shape(index) == other_tree.shape(other)
}

/// Whether a node is more than a number: a span or a choice among alternatives.
fn is_part(node: &Node) -> bool {
    !node.kind.is_quantity() && node.kind != Kind::Target && node.depth > 0
}

fn is_number(node: &Node) -> bool {
    node.kind.is_quantity() && node.min < node.max
}

impl Varier<'_> {
    /// A few edits, some of which take a part of `donor`. `None` if the case stays as it was.
    pub(crate) fn variation(&mut self, parent: &Tree, donor: &Tree) -> Option<Vec<Node>> {
        let has_shape = parent.nodes().iter().any(|node| is_part(node) && node.kind.is_choice());
        let edits =
            if has_shape { self.random.one_of(&[0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3]) } else { 0 };
        let (mut tree, mut edited) = (parent.clone(), 0);
        for _ in 0..ATTEMPTS {
            if edited < edits
                && let Some(draft) = self.reshape(&tree, donor)
            {
                (tree, edited) = (Tree::new(draft.build()), edited + 1);
            }
        }
        let (sorts, renumbers) = match edited {
            0 => (self.random.below(4) == 0, self.random.below(4) > 0),
            _ => (self.random.below(8) > 0, false),
        };
        let relates = edited == 0 || self.random.below(2) == 0;
        let order = if sorts || relates { self.order_of(parent, &tree) } else { None };
        if sorts && let Some(order) = &order {
            tree = Tree::new(order.impose(&tree, self.random).build());
        }
        let mut draft = if renumbers { self.renumber(&tree) } else { None };
        if relates {
            draft = Some(self.relate_arguments(
                &tree,
                order.as_ref(),
                draft.unwrap_or(Draft::of(&tree)),
            ));
        }
        Some(draft.unwrap_or(Draft::of(&tree)).build()).filter(|tape| tape != parent.nodes())
    }

    /// An order that the parent is in, since that may be why it was accepted. A small parent is in
    /// many, and a large one bears out only those that matter. At times any order is tried.
    fn order_of(&mut self, parent: &Tree, child: &Tree) -> Option<Order> {
        let mut best: Option<(usize, Order)> = None;
        for _ in 0..GUESSES {
            let number = self.probe(child, |index| is_number(&child[index]))?;
            let order = Order::guess(child, number, self.random);
            if self.random.below(8 * GUESSES as u64) == 0 {
                return Some(order);
            } else if let Some(support) = order.support(parent)
                && best.as_ref().is_none_or(|best| support > best.0)
            {
                best = Some((support, order));
            }
            if best.as_ref().is_some_and(|best| best.0 >= CONVINCING) {
                break;
            }
        }
        Some(best?.1)
    }

    /// Sets numbers that lie outside every list and variant to others of the case, or anew. Such
    /// a number is often a key or an index, and few among many, so other edits would seldom reach it.
    fn relate_arguments<'a>(
        &mut self,
        tree: &'a Tree,
        order: Option<&Order>,
        mut draft: Draft<'a>,
    ) -> Draft<'a> {
        let mut index = 0;
        while index < tree.len() {
            if is_number(&tree[index])
                && self.random.below(4) > 0
                && let Some(value) = self.echo(tree, index, order)
            {
                draft = draft.set(index, value);
            } else if is_number(&tree[index]) && self.random.below(4) == 0 {
                draft = draft.randomize(index);
            }
            let is_structure = matches!(tree[index].kind, Kind::Branch | Kind::Sequence);
            index = if is_structure { tree.span(index).end } else { index + 1 };
        }
        draft
    }

    /// A small change at one choice.
    pub(super) fn small_step(&mut self, tree: &Tree) -> Option<Vec<Node>> {
        let choices = tree.find(|node| {
            node.kind.is_choice() && (node.min < node.max || node.kind == Kind::Element)
        });
        let index = *self.random.pick(&choices)?;
        let (node, draft) = (tree[index], Draft::of(tree));
        let end = tree.span(index).end;
        let draft = match (node.kind, self.random.below(4)) {
            (Kind::Sequence, more) => {
                (0..=more).fold(draft, |draft, _| draft.insert(Kind::Random, end, node.depth + 1))
            }
            (Kind::Element, _) if self.room(tree, tree.parent(index)) == 0 => {
                let siblings: Vec<usize> = tree.children(tree.parent(index)).collect();
                draft.replace(index, self.random.one_of(&siblings))
            }
            (Kind::Element, 0) => draft.cut(index),
            (Kind::Element, 1 | 2) => draft.copy(index, end, node.depth),
            (kind, 1..) if kind.is_quantity() => self.nudge(tree, index),
            _ => draft.randomize(index),
        };
        Some(draft.build())
    }

    fn reshape<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Option<Draft<'a>> {
        let draft = Draft::of(tree);
        Some(match self.random.below(18) {
            0 | 1 => self.run_of_elements(tree)?.into_iter().fold(draft, Draft::cut),
            2 => {
                let run = self.run_of_elements(tree)?;
                let list = tree.parent(run[0]);
                let (position, depth) = self.place_in(tree, list, run.len())?;
                run.into_iter().fold(draft, |draft, element| draft.copy(element, position, depth))
            }
            3..=5 => {
                let (list, count) = (self.list(tree)?, self.random.one_of(&[1, 1, 2, 4]));
                let (position, depth) = self.place_in(tree, list, count)?;
                let mut places = vec![(position, depth)];
                // Lists that are equally long may have to stay so.
                if self.random.below(3) == 0 {
                    let twins =
                        tree.find(|it| it.kind == Kind::Sequence && it.value == tree[list].value);
                    let twins = twins.into_iter().filter(|it| *it != list).take(PROBES);
                    places.extend(twins.filter_map(|twin| self.place_in(tree, twin, count)));
                }
                let places = places.repeat(count).into_iter();
                places.fold(draft, |draft, (position, depth)| {
                    draft.insert(Kind::Random, position, depth)
                })
            }
            6 => {
                let element = self.probe(tree, |index| tree[index].kind == Kind::Element)?;
                let (position, depth) = self.place_in(tree, tree.parent(element), 0)?;
                draft.copy(element, position, depth).cut(element)
            }
            7 => draft.randomize(self.probe(tree, |index| is_part(&tree[index]))?),
            8 | 9 => {
                let is_open = |node: &Node| node.kind.has_value() && node.min < node.max;
                let index = self.probe(tree, |it| is_part(&tree[it]) && is_open(&tree[it]))?;
                let Node { value, min, max, .. } = tree[index];
                let other = self.random.between(min, max - 1);
                draft.set(index, other + i128::from(other >= value))
            }
            10 | 11 => self.splice(tree, tree)?,
            12..=15 => self.splice(tree, donor)?,
            _ => self.wrap(tree, donor)?,
        })
    }

    fn renumber<'a>(&mut self, tree: &'a Tree) -> Option<Draft<'a>> {
        let index = self.probe(tree, |index| is_number(&tree[index]))?;
        let (node, draft) = (tree[index], Draft::of(tree));
        Some(match self.random.below(4) {
            0 => self.nudge(tree, index),
            1 => draft.set(index, self.echo(tree, index, None)?),
            2 => draft.randomize(index),
            // Nearly all characters are far beyond ASCII, where little code makes distinctions.
            _ if node.kind == Kind::Char => {
                draft.set(index, self.random.between(node.min, node.max.min(node.min + 127)))
            }
            _ => draft.set(index, self.random.between(node.min, node.max)),
        })
    }

    pub(crate) fn probe(&mut self, tree: &Tree, fits: impl Fn(usize) -> bool) -> Option<usize> {
        (0..PROBES.min(2 * tree.len()))
            .map(|_| self.random.below(tree.len() as u64) as usize)
            .find(|index| fits(*index))
    }

    /// Moves a number by a step of any magnitude, since the distance to go is unknown.
    fn nudge<'a>(&mut self, tree: &'a Tree, index: usize) -> Draft<'a> {
        let node = tree[index];
        let bits = node.max.abs_diff(node.min).ilog2().min(125) + 1;
        let size = 1i128 << self.random.below(u64::from(bits));
        let step =
            (size + (i128::from(self.random.bits()) & (size - 1))) * self.random.one_of(&[1, -1]);
        Draft::of(tree).set(index, node.value.saturating_add(step).clamp(node.min, node.max))
    }

    /// Another number of the case, or one next to it, that this one can take. Those that are kept in
    /// order are likeliest to be keys.
    fn echo(&mut self, tree: &Tree, index: usize, order: Option<&Order>) -> Option<i128> {
        let order = order.filter(|_| self.random.below(4) > 0);
        let is_alike = |it: usize| it != index && tree[it].kind == tree[index].kind;
        let other = self
            .probe(tree, |it| is_alike(it) && order.is_none_or(|order| order.covers(tree, it)))?;
        let value = tree[other].value.saturating_add(self.random.one_of(&[0, 0, 1, -1]));
        tree[index].allows(value).then_some(value)
    }

    /// Half of the time, the odds of a list follow how much of the tape it holds.
    fn list(&mut self, tree: &Tree) -> Option<usize> {
        let is_list = |index: usize| tree[index].kind == Kind::Sequence;
        if self.random.below(2) == 0 {
            return self.probe(tree, is_list);
        }
        let inside = self.random.below(tree.len() as u64) as usize;
        let around: Vec<usize> = tree.ancestors(inside).filter(|index| is_list(*index)).collect();
        self.random.pick(&around).copied()
    }

    fn run_of_elements(&mut self, tree: &Tree) -> Option<Vec<usize>> {
        let first = self.probe(tree, |index| tree[index].kind == Kind::Element)?;
        let more = self.random.one_of(&[0, 0, 0, 1, 1, 3, 7, usize::MAX]);
        Some([first].into_iter().chain(tree.later_siblings(first).take(more)).collect())
    }

    /// How many more elements a list may take.
    fn room(&self, tree: &Tree, list: usize) -> usize {
        let (min, max) = (tree[list].min as usize, tree[list].max as usize);
        let most = if self.growth == Growth::Free { max } else { longest(min, max) };
        most.saturating_sub(tree.children(list).count())
    }

    /// Where to put so many new elements. The end is favoured, since steps build on those before.
    fn place_in(&mut self, tree: &Tree, list: usize, count: usize) -> Option<(usize, u16)> {
        let before =
            tree.children(list).nth(self.random.below(2 * tree[list].value as u64) as usize);
        let place = (before.unwrap_or(tree.span(list).end), tree[list].depth + 1);
        (self.room(tree, list) >= count).then_some(place)
    }

    /// Takes a subtree of `donor`, in the place of one that is alike or as a new element beside it.
    fn splice<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Option<Draft<'a>> {
        let index = self.probe(tree, |index| is_part(&tree[index]))?;
        // Half of a tree is leaves, and one in the place of another changes nothing.
        let is_other = |other: usize| {
            is_alike(tree, index, donor, other)
                && donor.span(other).len() + tree.span(index).len() > 2
        };
        let subtree = donor.subtree(self.probe(donor, is_other)?);
        let draft = Draft::of(tree);
        if tree[index].kind == Kind::Element && self.random.below(3) > 0 {
            let (position, depth) = self.place_in(tree, tree.parent(index), 1)?;
            return Some(draft.graft(subtree, position, depth));
        }
        Some(draft.graft(subtree, index, tree[index].depth).cut(index))
    }

    /// Puts a recursive value inside a node that `donor` has, in the place of one of its children.
    fn wrap<'a>(&mut self, tree: &'a Tree, donor: &Tree) -> Option<Draft<'a>> {
        let is_value = |node: &Node| node.kind == Kind::Branch || node.type_tag.id().is_some();
        let index = self.probe(tree, |index| is_value(&tree[index]))?;
        let parent_of =
            |child: usize| donor.ancestors(child).find(|it| is_alike(tree, index, donor, *it));
        let child =
            self.probe(donor, |it| is_alike(tree, index, donor, it) && parent_of(it).is_some())?;
        let parent = parent_of(child)?;
        let depth = tree[index].depth;
        let inner_depth = depth.checked_add(donor[child].depth - donor[parent].depth)?;
        let nodes = donor.nodes();
        let after = &nodes[donor.span(child).end..donor.span(parent).end];
        let after_depth = after.first().map_or(0, |it| depth + (it.depth - donor[parent].depth));
        let draft = Draft::of(tree).graft(&nodes[parent..child], index, depth);
        Some(draft.copy(index, index, inner_depth).graft(after, index, after_depth).cut(index))
    }
}
