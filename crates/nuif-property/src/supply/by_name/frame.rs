//! One open part of a stored case: what it holds, and what the run has asked of it.

use std::collections::VecDeque;
use std::ops::Range;

use super::changes::{Changes, Rename, Scope, same_place};
use super::outline::Outline;
use crate::supply::Fit;
use crate::tape::{Kind, Role};

#[derive(Debug, Default)]
pub(super) struct Frame {
    /// The depth at which the run makes the choices of this part.
    pub(super) depth: u16,
    /// `None` for a span. A field or a draw has no depth of its own.
    pub(super) role: Option<Role>,
    /// Whether a draw has had its one span.
    pub(super) is_complete: bool,
    pub(super) nodes: Range<usize>,
    pub(super) scope: Scope,
    /// Inside a branch without names, something that looks renamed may be another alternative.
    pub(super) is_in_bare_branch: bool,
    /// What it does to the fit if a choice is missing. In a part that is new, it does nothing.
    pub(super) missing: Fit,
    /// The children that have no name and are still unread.
    pub(super) unnamed: VecDeque<usize>,
    /// The stored names in their order, and then the new ones.
    pub(super) names: Vec<Name>,
    /// Indexes of `names`, in the order in which the run first asked for each.
    pub(super) asked: Vec<usize>,
}

/// A name may occur several times in a part, as a draw in a loop does.
#[derive(Debug, Default)]
pub(super) struct Name {
    pub(super) text: String,
    /// Whether the run knows it by another name.
    pub(super) is_renamed: bool,
    /// The label and the nodes of each stored occurrence.
    pub(super) stored: Vec<(usize, Range<usize>)>,
    /// For each time that the run asked for it, how many choices the run had made before.
    pub(super) asked: Vec<usize>,
}

impl Frame {
    /// Sorts the children among these nodes into named and unnamed ones.
    pub(super) fn holding(mut self, outline: &Outline, nodes: Range<usize>) -> Self {
        let children: Vec<usize> = outline.siblings(nodes.clone()).collect();
        let mut next = 0;
        while let Some(&child) = children.get(next) {
            next += 1;
            let Some((index, label)) = outline.label(child) else {
                self.unnamed.push_back(child);
                continue;
            };
            let is_field =
                |at: &usize| outline.label(*at).is_some_and(|(_, it)| it.role == Role::Field);
            let start = next;
            match label.role {
                Role::Draw => next += 1,
                Role::Field => {
                    next += children[next..].iter().take_while(|at| !is_field(at)).count()
                }
                Role::Type | Role::Alternatives => continue,
            }
            let bound = |at: usize| children.get(at).copied().unwrap_or(nodes.end);
            let name = self.name(&label.names[0]);
            self.names[name].stored.push((index, bound(start)..bound(next)));
        }
        // Only the last part of a tape can have been cut short by the failure.
        self.missing = if nodes.end == outline.len() { Fit::Extended } else { Fit::Reshaped };
        Self { nodes, ..self }
    }

    /// The index of a name, which is added if it is new.
    pub(super) fn name(&mut self, text: &str) -> usize {
        self.names.iter().position(|name| name.text == text).unwrap_or_else(|| {
            self.names.push(Name { text: text.to_owned(), ..Name::default() });
            self.names.len() - 1
        })
    }

    /// Notes how the names that the run asked for differ from the stored ones. `choices` has the
    /// kind of each choice of the run.
    pub(super) fn compare_names(&self, outline: &Outline, choices: &[Kind], changes: &mut Changes) {
        let stored_kind = |name: &Name, nth: usize| outline.first_choice(&name.stored[nth].1);
        let asked_kind = |name: &Name, nth: usize| choices.get(name.asked[nth]).copied();
        // More draws at the very end are usual: the case goes on now that it is fixed.
        let may_go_on = |name: &Name| {
            self.missing == Fit::Extended && outline.role(name.stored[0].0) == Some(Role::Draw)
        };
        for name in &self.names {
            let (stored, asked) = (name.stored.len(), name.asked.len());
            changes.has_other_parts |= stored != asked;
            let mut unread = name.stored.iter().skip(asked);
            changes.has_lost_values |= unread.any(|(_, nodes)| outline.may_matter(nodes));
            // Of several alike under one name, there is no telling which one came or went.
            changes.is_ambiguous |= match stored.min(asked) {
                0 => false,
                both if both < stored => stored_kind(name, both) == stored_kind(name, both - 1),
                _ if may_go_on(name) => false,
                both => both < asked && asked_kind(name, both) == asked_kind(name, both - 1),
            };
        }

        // Beside a name of the same kind that came or went, a rename may be meant for that one.
        let kind = |name: &Name| {
            if name.stored.is_empty() { asked_kind(name, 0) } else { stored_kind(name, 0) }
        };
        let unmatched =
            self.names.iter().filter(|name| name.stored.is_empty() || name.asked.is_empty());
        for renamed in self.names.iter().filter(|name| name.is_renamed && !name.stored.is_empty()) {
            for other in unmatched.clone().filter(|other| kind(other) == kind(renamed)) {
                if may_go_on(renamed) && other.asked.first() > renamed.asked.first() {
                    let (old, new) = (renamed.text.clone(), other.text.clone());
                    changes.rivals.insert(Rename { scope: self.scope, old, new });
                } else {
                    changes.is_ambiguous = true;
                }
            }
        }

        let old: Vec<&Name> = self.names.iter().filter(|name| !name.stored.is_empty()).collect();
        let new: Vec<&Name> = self.asked.iter().map(|index| &self.names[*index]).collect();
        for (index, added) in new.iter().enumerate().filter(|(_, name)| name.stored.is_empty()) {
            let is_alike = |gone: &&&Name| {
                gone.asked.is_empty() && stored_kind(gone, 0) == asked_kind(added, 0)
            };
            if let Some(gone) = same_place(&old, &new, index).map(|at| &old[at]).filter(is_alike) {
                let (old, new) = (gone.text.clone(), added.text.clone());
                changes.guesses.insert(Rename { scope: self.scope, old, new });
            }
        }
    }

    /// The next unnamed child that is no addition to a pool.
    pub(super) fn next_choice(&self, outline: &Outline) -> Option<usize> {
        self.unnamed.iter().copied().find(|child| outline[*child].kind != Kind::Target)
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}
