//! Simplifying fields and arguments.

use crate::nuif::Case;
use crate::nuif::rules::Rules;
use crate::nuif::walk::Slot;
use crate::{Reduction, Selection};

/// Resets fields to their defaults and deletes items of lists, from the outermost in.
pub(super) fn delete_parts(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    for level in 0.. {
        let best = reduction.best();
        let prune = |kept: &Selection| {
            let (mut case, mut count) = (Case::clone(&best), 0);
            rules.visit(&mut case, |slot| match slot {
                Slot::Part { depth, stays } if depth == level => {
                    *stays = kept.contains(count);
                    count += 1;
                }
                _ => {}
            });
            (case, count)
        };
        let (_, count) = prune(&Selection::default());
        if reduction.sweep(count, |kept| Some(rules.rebased(prune(kept).0))).is_empty() {
            return;
        }
    }
}

/// Tries simpler kinds and words, fewer decimals, and items in place of their lists.
pub(super) fn simplify_choices(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let lens: Lens<usize> = |slot| if let Slot::Choice(rank) = slot { Some(rank) } else { None };
    each_leaf(reduction, rules, lens, &[Reach::Alone], |reduction, leaf| {
        reduction.first(0..leaf.value, |&rank| leaf.set(rank));
    });
}

pub(super) fn lower_numbers(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let lens: Lens<u128> = |slot| if let Slot::Number(number) = slot { Some(number) } else { None };
    each_leaf(reduction, rules, lens, Reach::BOTH, |reduction, leaf| {
        reduction.lower(leaf.value, |number| leaf.set(number));
    });
}

pub(super) fn shorten_bytes(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let lens: Lens<Vec<u8>> = |slot| if let Slot::Bytes(bytes) = slot { Some(bytes) } else { None };
    each_leaf(reduction, rules, lens, Reach::BOTH, |reduction, leaf| {
        shorten(reduction, &leaf.value, 0, |&byte| byte == 0, |bytes| leaf.set(bytes));
    });
}

pub(super) fn shorten_text(reduction: &mut Reduction<'_, Case>, rules: &Rules) {
    let lens: Lens<String> = |slot| if let Slot::Text(text) = slot { Some(text) } else { None };
    each_leaf(reduction, rules, lens, Reach::BOTH, |reduction, leaf| {
        let text: Vec<char> = leaf.value.chars().collect();
        shorten(reduction, &text, 'a', char::is_ascii_lowercase, |text| {
            leaf.set(String::from_iter(text))
        });
    });
}

/// Deletes items, and then replaces by `blank` all that are left, or else some that are not plain.
fn shorten<T: Copy>(
    reduction: &mut Reduction<'_, Case>,
    items: &[T],
    blank: T,
    is_plain: fn(&T) -> bool,
    set: impl Fn(Vec<T>) -> Option<Case>,
) {
    let kept = reduction.sweep(items.len(), |kept| set(kept.of(items).copied().collect()));
    if reduction.first([kept.len()], |&len| set(vec![blank; len])).is_some() {
        return;
    }
    let items: Vec<T> = kept.of(items).copied().collect();
    let odd: Vec<usize> = (0..items.len()).filter(|&index| !is_plain(&items[index])).collect();
    reduction.sweep(odd.len(), |kept| {
        let mut items = items.clone();
        kept.complement(odd.len()).of(&odd).for_each(|&index| items[index] = blank);
        set(items)
    });
}

/// Picks out the slots of one type.
type Lens<T> = for<'a> fn(Slot<'a>) -> Option<&'a mut T>;

#[derive(Clone, Copy)]
enum Reach {
    /// Equal values change together, as a key must with the operations that use it.
    Twins,
    Alone,
}

impl Reach {
    const BOTH: &[Self] = &[Self::Twins, Self::Alone];
}

/// One of the values in a case.
struct Leaf<'a, T> {
    case: &'a Case,
    rules: &'a Rules,
    lens: Lens<T>,
    /// Where it occurs among the slots of its type, in order.
    positions: Vec<usize>,
    value: T,
}

impl<T: Clone> Leaf<'_, T> {
    fn set(&self, new: T) -> Option<Case> {
        let (mut case, mut position) = (self.case.clone(), 0);
        self.rules.visit(&mut case, |slot| {
            if let Some(value) = (self.lens)(slot) {
                if self.positions.binary_search(&position).is_ok() {
                    value.clone_from(&new);
                }
                position += 1;
            }
        });
        Some(self.rules.rebased(case))
    }
}

fn each_leaf<T: Clone + PartialEq>(
    reduction: &mut Reduction<'_, Case>,
    rules: &Rules,
    lens: Lens<T>,
    reaches: &[Reach],
    simplify: impl Fn(&mut Reduction<'_, Case>, Leaf<'_, T>),
) {
    for reach in reaches {
        for position in 0.. {
            let (best, mut values) = (reduction.best(), Vec::new());
            rules.visit(&mut Case::clone(&best), |slot| values.extend(lens(slot).cloned()));
            let Some(value) = values.get(position).filter(|_| !reduction.is_stopped()) else {
                break;
            };
            let positions = match reach {
                Reach::Alone => vec![position],
                Reach::Twins => {
                    match Vec::from_iter((0..values.len()).filter(|&it| values[it] == *value)) {
                        twins if twins.len() > 1 && twins[0] == position => twins,
                        _ => continue,
                    }
                }
            };
            simplify(reduction, Leaf { case: &best, rules, lens, positions, value: value.clone() });
        }
    }
}
