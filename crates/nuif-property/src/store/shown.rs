//! Whether a replay gave the values that its case shows.
//!
//! The `Debug` texts are compared by their structure. Every word counts. Only the order within
//! braces does not, and a struct may have gained or lost fields.

use crate::supply::Changes;
use crate::text::{indented, next_word};

/// Brackets that nest deeper than this are read as words, which bounds the recursion.
const DEEPEST: usize = 128;
/// How the journal ends a text that it has cut short.
const CUT: &str = " more bytes)";

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term<'a> {
    Word(&'a str),
    Group(Group<'a>),
}

#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Group<'a> {
    opener: &'a str,
    /// What stands between the commas.
    items: Vec<Vec<Term<'a>>>,
    /// Whether the text ended inside it.
    is_cut: bool,
}

/// Which collections may have their members in another order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unordered {
    SetsAndMaps,
    /// For a value such as a list that is collected from a hash set.
    ListsToo,
}

pub(crate) struct Comparer<'a> {
    pub(crate) changes: &'a Changes,
    pub(crate) unordered: Unordered,
}

impl Comparer<'_> {
    /// The indexes of each input that both lists have, and that shows another value in `new`.
    pub(crate) fn differences(
        &self,
        old: &[(String, String)],
        new: &[(String, String)],
    ) -> Vec<(usize, usize)> {
        let (mut old_left, mut new_left) =
            (by_name(old, if self.changes.is_unnamed { new } else { &[] }), by_name(new, &[]));
        let mut pairs = Vec::new();
        let mut pair_off = |is_match: &dyn Fn(&str, &str) -> bool| {
            old_left.retain(|(name, olds)| {
                let found = new_left.iter().position(|(other, _)| is_match(name, other));
                found
                    .map(|at| pairs.extend(olds.iter().copied().zip(new_left.remove(at).1)))
                    .is_none()
            });
        };
        pair_off(&|old, new| old == new);
        pair_off(&|old, new| self.is_same_name(old, new));
        // A case of version 1 knows nothing of renames, and was replayed in order.
        pair_off(&|_, _| !self.changes.has_other_parts);
        pairs.retain(|(at_old, at_new)| !self.is_same_text(&old[*at_old].1, &new[*at_new].1));
        pairs
    }

    fn is_same_text(&self, old: &str, new: &str) -> bool {
        // As a case file holds them.
        let [old, new] = [old, new].map(|text| indented(text, ""));
        let [old, new] = [&old, &new].map(|text| text.trim());
        let is_same = |old: &str, new: &str| {
            old == new || self.is_same_group(&parse(old), &parse(new), false)
        };
        // The name of a rule may be any text, so it is compared apart from its arguments.
        let is_same_call = |((old_name, old), (new_name, new)): ((&str, &str), (&str, &str))| {
            !old_name.is_empty()
                && self.is_same_name(old_name, new_name)
                && is_same(&format!("f({old}"), &format!("f({new}"))
        };
        is_same(old, new)
            || old.split_once('(').zip(new.split_once('(')).is_some_and(is_same_call)
            || unwrapped(new, old).is_some_and(|new| is_same(old, new))
            || unwrapped(old, new).is_some_and(|old| is_same(old, new))
    }

    fn is_same_name(&self, old: &str, new: &str) -> bool {
        old == new || self.changes.renamed.iter().any(|it| it.0 == old && it.1 == new)
    }

    fn is_same_item(&self, old: &[Term], new: &[Term]) -> bool {
        // A unit struct or variant may have gained its first field, or lost its last.
        let ends_with_fields = |item: &[Term]| matches!(item, [.., Term::Word(name), Term::Group(_)] if name.starts_with(char::is_alphabetic));
        if self.changes.has_other_parts && old.len() != new.len() {
            let cut = |item: &[Term]| item.len() - usize::from(ends_with_fields(item));
            let shorter = old.len().min(new.len());
            return cut(old).max(cut(new)) == shorter
                && self.is_same_item(&old[..shorter], &new[..shorter]);
        }
        let mut is_after_name = false;
        old.len() == new.len()
            && old.iter().zip(new).all(|terms| match terms {
                (Term::Word(old), Term::Word(new)) => {
                    is_after_name = old.starts_with(char::is_alphabetic);
                    self.is_same_name(old, new) || (is_address(old) && is_address(new))
                }
                (Term::Group(old), Term::Group(new)) => {
                    self.is_same_group(old, new, std::mem::take(&mut is_after_name))
                }
                _ => false,
            })
    }

    fn is_same_group(&self, old: &Group, new: &Group, is_after_name: bool) -> bool {
        let is_cut = old.is_cut || new.is_cut;
        let has_fields = |group: &Group| group.items.iter().all(|item| key(item).is_some());
        let is_struct = is_after_name
            && (old.opener == "(" || (old.opener == "{" && has_fields(old) && has_fields(new)));
        let is_unordered =
            old.opener == "{" || (old.opener == "[" && self.unordered == Unordered::ListsToo);
        if is_struct {
            self.has_same_fields(old, new)
        } else if old.opener != new.opener {
            false
        } else if is_unordered {
            is_cut || self.has_same_members(old, new)
        } else {
            let mut items = old.items.iter().zip(&new.items);
            (is_cut || old.items.len() == new.items.len())
                && items.all(|(old, new)| self.is_same_item(old, new))
        }
    }

    /// The fields of a struct or a variant, or the arguments of a rule.
    fn has_same_fields(&self, old: &Group, new: &Group) -> bool {
        let (mut gone, mut added) = (Vec::new(), Vec::from_iter(&new.items));
        for field in &old.items {
            let is_it = |other: &&Vec<Term>| match (key(field), key(other)) {
                (Some(old), Some(new)) => self.is_same_name(old, new),
                (old, new) => old == new,
            };
            match added.iter().position(is_it).map(|at| added.remove(at)) {
                Some(other) if self.is_same_item(value(field), value(other)) => {}
                Some(_) => return false,
                None => gone.push(field),
            }
        }
        // If the replay saw no such change, as with a struct that is not derived, only fields with
        // names can have come or gone, and one in the place of another must have its value.
        let is_expected = self.changes.has_other_parts || old.is_cut || new.is_cut;
        is_expected
            || (gone.iter().zip(&added).all(|(old, new)| self.is_same_item(value(old), value(new)))
                && (gone.len() == added.len()
                    || gone.iter().chain(&added).all(|item| key(item).is_some())))
    }

    fn has_same_members(&self, old: &Group, new: &Group) -> bool {
        let [mut olds, mut news] = [old, new].map(|group| Vec::from_iter(&group.items));
        // Once sorted, the member that matches is nearly always the last one left.
        olds.sort();
        news.sort();
        olds.len() == news.len()
            && olds.iter().rev().all(|old| {
                let found = news.iter().rposition(|new| self.is_same_item(old, new));
                found.map(|at| news.remove(at)).is_some()
            })
    }
}

/// The indexes of the inputs under each name. Numbered draws count as one name, and so do steps.
/// A numbered draw takes the name at its index in `lender`, since a later release may know its name.
fn by_name<'a>(
    inputs: &'a [(String, String)],
    lender: &'a [(String, String)],
) -> Vec<(&'a str, Vec<usize>)> {
    let mut names: Vec<(&str, Vec<usize>)> = Vec::new();
    for (index, (name, _)) in inputs.iter().enumerate() {
        let lent = lender.get(index).filter(|_| *name == format!("draw {}", index + 1));
        let name = lent.map_or(name, |(name, _)| name);
        let name = match name.split_once(' ') {
            Some(("draw", number)) if number.parse::<usize>().is_ok() => "",
            Some(("step", number)) if number.parse::<usize>().is_ok() => "step ",
            _ => name,
        };
        match names.iter_mut().find(|(known, _)| *known == name) {
            Some((_, indexes)) => indexes.push(index),
            None => names.push((name, vec![index])),
        }
    }
    names
}

/// What a newtype such as `Id(7)` holds, unless it is a part of the `other` value's type.
fn unwrapped<'a>(text: &'a str, other: &str) -> Option<&'a str> {
    let (name, inner) = text.strip_suffix(')')?.split_once('(')?;
    let is_type = name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric);
    (is_type && !["Some", "Ok", "Err"].contains(&name) && !other.contains(name)).then_some(inner)
}

/// The name of a field. The keys of a map are values, and hardly ever look like this.
fn key<'a>(item: &[Term<'a>]) -> Option<&'a str> {
    match item {
        [Term::Word(name), Term::Word(":"), ..] | [Term::Word(name @ "..")] => Some(*name)
            .filter(|name| name.starts_with(|c: char| c.is_lowercase() || "_.".contains(c))),
        _ => None,
    }
}

fn value<'a, 't>(item: &'a [Term<'t>]) -> &'a [Term<'t>] {
    key(item).map_or(item, |_| item.get(2..).unwrap_or_default())
}

/// A pointer prints an address, which differs from one process to the next.
fn is_address(word: &str) -> bool {
    let number = word.strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
    number.is_some_and(|number| (1 << 32..1 << 48).contains(&number))
}

/// Any text parses, since `Debug` may be written by hand.
fn parse(text: &str) -> Group<'_> {
    let cut = text.rsplit_once('…').filter(|_| text.ends_with(CUT));
    let mut rest = cut.map_or(text, |(kept, _)| kept);
    let open = |opener| Group { opener, items: vec![Vec::new()], is_cut: false };
    let (mut outer, mut group) = (Vec::new(), open(""));
    let mut is_over = false;
    loop {
        let term = match next_word(&mut rest) {
            Some(opener @ ("(" | "[" | "{")) if outer.len() < DEEPEST => {
                outer.push(std::mem::replace(&mut group, open(opener)));
                continue;
            }
            Some(",") => {
                group.items.push(Vec::new());
                continue;
            }
            Some(word) if !matches!((group.opener, word), ("(", ")") | ("[", "]") | ("{", "}")) => {
                Term::Word(word)
            }
            closer => {
                group.is_cut = closer.is_none() && cut.is_some();
                // The very last item of a text that was cut short is incomplete.
                if group.is_cut && !std::mem::replace(&mut is_over, true) && !outer.is_empty() {
                    group.items.pop();
                }
                group.items.retain(|item| !item.is_empty());
                let Some(parent) = outer.pop() else { return group };
                Term::Group(std::mem::replace(&mut group, parent))
            }
        };
        group.items.last_mut().expect("an open group has an item").push(term);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap, HashSet};

    use super::*;
    use crate::prelude::*;

    fn is_same(old: &str, new: &str) -> bool {
        Comparer { changes: &Changes::default(), unordered: Unordered::SetsAndMaps }
            .is_same_text(old, new)
    }

    #[test]
    fn any_other_value_differs() {
        for (old, new) in [
            ("12", "21"),
            ("'é'", "'ü'"),
            (r#""a b""#, r#""ab""#),
            (r#""{1, 2}""#, r#""{2, 1}""#),
            ("[1, 2]", "[2, 1]"),
            ("{1: 2, 3: 4}", "{1: 4, 3: 2}"),
            ("{1, 2}", "{1}"),
            ("P { x: 1, y: 2 }", "P { y: 1, x: 2 }"),
            ("P { x: 1 }", "P { y: 2 }"),
            ("Add(1)", "Mul(1)"),
            ("Some(1)", "Some(1, 2)"),
            ("[1, 2, 3… (9 more bytes)", "[1, 5, 3… (9 more bytes)"),
            (r#""ab… (9 more bytes)"#, r#""ba… (9 more bytes)"#),
        ] {
            assert!(!is_same(old, new), "{old} and {new}");
        }
    }

    #[test]
    fn layout_order_in_braces_and_other_fields_do_not_count() {
        for (old, new) in [
            ("P { x: 1, y: [2] }", "P {\n    y: [\n        2,\n    ],\n    z: 0,\n    x: 1,\n}"),
            ("{P { x: 1 }, P { x: 2 }}", "{P { new: 0, x: 2 }, P { new: 0, x: 1 }}"),
            ("{'}', ','}", "{',', '}'}"),
            ("(0x55d0c0de1230, 1)", "(0x5622aabbcc40, 1)"),
            ("(7, {1, 2, 3… (9 more bytes)", "(7, {8, 9, 1… (9 more bytes)"),
        ] {
            assert!(is_same(old, new), "{old} and {new}");
        }
    }

    #[test]
    fn texts_are_the_same_just_if_their_values_are() {
        type Value = (HashMap<String, HashSet<char>>, Vec<Option<i8>>, BTreeMap<bool, String>);
        Runner::new().seed(1).check(|src| {
            let (old, other): (Value, Value) = (src.draw(any()), src.draw(any()));
            let rehashed =
                old.0.iter().map(|(key, set)| (key.clone(), set.iter().copied().collect()));
            let mut new: Value = (rehashed.collect(), old.1.clone(), old.2.clone());
            match src.branch(4) {
                0 => new.0 = other.0,
                1 => new.1.reverse(),
                2 => new.2 = other.2,
                _ => {}
            }
            assert_eq!(is_same(&format!("{old:?}"), &format!("{new:#?}")), old == new);
        });
    }

    #[test]
    fn any_text_is_compared_without_a_panic() {
        let texts = strings().alphabet("([{}]),:\"'\\ aé…");
        Runner::new().seed(1).cases(2_000).check_with((&texts, any::<bool>()), |(text, is_cut)| {
            let text = text + if is_cut { "… (1 more bytes)" } else { "" };
            assert!(!is_same(&format!("1, [{text}"), &format!("2, [{text}")));
        });
    }
}
