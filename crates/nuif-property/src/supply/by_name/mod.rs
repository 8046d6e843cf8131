//! Replaying a stored case on code that may have changed since.
//!
//! The run says the name of each draw, field and variant before it makes the choices for it, and
//! those come from the part of the case that has the same name. A new name gets no choices, and so
//! its simplest value. Within a part, whatever has no name is read in order.

mod changes;
mod frame;
mod outline;

use std::collections::BTreeSet;

use self::changes::same_place;
pub(crate) use self::changes::{Changes, Rename};
use self::frame::{Frame, Name};
use self::outline::Outline;
use super::Fit;
use crate::tape::{Kind, Named, Role};

#[derive(Debug)]
pub(super) struct ByName {
    outline: Outline,
    renames: BTreeSet<Rename>,
    /// The open parts, outermost first. There is always the one around the whole case.
    frames: Vec<Frame>,
    /// The depths of the open spans of stored values, which the outline leaves out.
    stored_depths: Vec<u16>,
    /// Which values of the fixture have been handed out.
    used_values: Vec<bool>,
    /// The new index of the next branch, or `Some(None)` if its alternative is gone.
    alternative: Option<Option<usize>>,
    /// The kind of each choice that the run has asked for, and a group for each struct.
    choices: Vec<Kind>,
    fit: Fit,
    changes: Changes,
}

impl ByName {
    pub(super) fn new(case: Named, renames: BTreeSet<Rename>) -> Self {
        let outline = Outline::new(case);
        let frames = vec![Frame::default().holding(&outline, 0..outline.len())];
        let (stored_depths, used_values, choices, fit, changes) = Default::default();
        Self {
            outline,
            renames,
            frames,
            stored_depths,
            used_values,
            alternative: None,
            choices,
            fit,
            changes,
        }
    }

    fn top(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the outermost frame is never closed")
    }

    /// Closes the parts that have ended once the run is at this depth, and gives it without the
    /// spans of stored values.
    fn reach(&mut self, depth: u16) -> u16 {
        while self.stored_depths.pop_if(|open| *open >= depth).is_some() {}
        let depth = depth - self.stored_depths.len() as u16;
        while let Some(frame) =
            self.frames.pop_if(|it| it.depth > depth || (it.is_complete && it.depth == depth))
        {
            self.close(frame);
        }
        depth
    }

    /// A part inside the current one, which holds nothing yet.
    fn inner(&mut self, depth: u16, role: Option<Role>) -> Frame {
        let Frame { scope, is_in_bare_branch, .. } = *self.top();
        Frame { depth, role, scope, is_in_bare_branch, ..Frame::default() }
    }

    /// The stored value of the next node, or else what its absence does to the fit.
    pub(super) fn take(&mut self, kind: Kind, depth: u16) -> Result<i128, Fit> {
        if kind == Kind::Stored {
            self.reach(depth);
            self.stored_depths.push(depth);
            return Err(Fit::Exact);
        }
        // An addition to a pool that is no longer made only matters if something picks it.
        while self.take_mark(Kind::Target, depth).is_some() {}
        let depth = self.reach(depth);
        self.choices.extend(kind.is_choice().then_some(kind));
        let mut inner = self.inner(depth + 1, None);
        let frame = self.top();
        frame.is_complete = frame.role == Some(Role::Draw);
        let (next, missing) = (frame.unnamed.pop_front(), frame.missing);
        let taken = match (next, self.alternative.take()) {
            (None, _) => Err(missing),
            (Some(node), alternative)
                if self.outline[node].kind != kind || alternative == Some(None) =>
            {
                Err(Fit::Reshaped)
            }
            (Some(node), alternative) => {
                let (value, label) = (self.outline[node].value, self.outline.label_before(node));
                inner.scope = label.map(|(index, _)| (index, value)).or(inner.scope);
                inner.is_in_bare_branch |= kind == Kind::Branch && label.is_none();
                inner = inner.holding(&self.outline, self.outline.descendants(node));
                Ok(alternative.flatten().map_or(value, |index| index as i128))
            }
        };
        inner.missing = taken.err().unwrap_or(inner.missing);
        self.changes.has_new_choices |= taken.is_err() && kind.is_choice();
        self.frames.push(inner);
        taken
    }

    pub(super) fn take_mark(&mut self, kind: Kind, depth: u16) -> Option<i128> {
        self.reach(depth);
        let next = *self.top().unnamed.front()?;
        let mark = Some(self.outline[next]).filter(|node| node.kind == kind)?;
        self.top().unnamed.pop_front().map(|_| mark.value)
    }

    pub(super) fn has_element(&mut self, depth: u16) -> bool {
        self.reach(depth);
        !self.top().unnamed.is_empty()
    }

    /// Which value of a fixture belongs in the span that was just opened. Its choices are passed over.
    pub(super) fn take_value(&mut self, depth: u16) -> Option<usize> {
        let depth = self.reach(depth);
        let (frame, used) = (self.frames.last_mut()?, &mut self.used_values);
        let here = self.outline.values.iter().enumerate().find(|(index, (at, nodes))| {
            let is_inside = frame.nodes.start <= nodes.start && nodes.end <= frame.nodes.end;
            let is_next = frame.unnamed.front().is_none_or(|next| *next >= nodes.start);
            *at == depth && is_inside && is_next && used.get(*index) != Some(&true)
        });
        if let Some((_, (_, nodes))) = here {
            frame.unnamed.drain(..frame.unnamed.partition_point(|child| *child < nodes.end));
        }
        // Without names, and in a fixture from another tool, the values are taken in order.
        let index = if self.outline.has_names() { here?.0 } else { used.len() };
        used.resize(used.len().max(index + 1), false);
        used[index] = true;
        Some(index)
    }

    /// Follows a name. Returns false if the stored case chose an alternative that is gone.
    pub(super) fn follow(&mut self, role: Role, names: &[&str], depth: u16) -> bool {
        if !self.outline.has_names() {
            return true;
        }
        let depth = self.reach(depth);
        if matches!(role, Role::Draw | Role::Field) {
            self.enter(role, names[0], depth);
            return true;
        }
        self.choices.extend((role == Role::Type).then_some(Kind::Group));
        let Some(node) = self.frames.last().and_then(|it| it.next_choice(&self.outline)) else {
            return true;
        };
        let label = self.outline.label_before(node).filter(|(_, label)| label.role == role);
        let Some(old) = label.map(|(_, label)| &label.names) else { return true };
        let chosen = usize::try_from(self.outline[node].value).unwrap_or(usize::MAX);
        let Some(name) = old.get(chosen) else { return true };
        // Two rules may share a name, and then the one in the same place is meant.
        let same_name = [chosen]
            .into_iter()
            .chain(0..names.len())
            .find(|at| names.get(*at) == Some(&name.as_str()));
        let index = same_name
            .or_else(|| (0..names.len()).find(|at| same_place(old, names, *at) == Some(chosen)));
        if let (None, Some(index)) = (same_name, index) {
            // With more or fewer alternatives than before, another may have slid into this place.
            self.changes.is_ambiguous |= old.len() != names.len();
            self.note_rename(name.clone(), names[index]);
        }
        self.alternative = (role == Role::Alternatives).then_some(index);
        index.is_some()
    }

    fn note_rename(&mut self, old: String, new: &str) {
        self.changes.renamed.insert((old, new.to_owned()));
        self.changes.is_ambiguous |= self.top().is_in_bare_branch;
    }

    /// Opens a draw or a field.
    fn enter(&mut self, role: Role, text: &str, depth: u16) {
        let is_last_field =
            |it: &mut Frame| it.role == Some(role) && role == Role::Field && it.depth == depth;
        if let Some(last_field) = self.frames.pop_if(is_last_field) {
            self.close(last_field);
        }
        let (choices, mut inner) = (self.choices.len(), self.inner(depth, Some(role)));
        let scope = inner.scope;
        let is_stored = |it: &Name| it.text == text && !it.stored.is_empty();
        let mut stored_text = text.to_owned();
        if self.top().names.iter().any(is_stored) {
            self.changes.in_use.insert((scope, text.to_owned()));
        } else if let Some(rename) =
            self.renames.iter().find(|it| it.scope == scope && it.new == text)
        {
            stored_text.clone_from(&rename.old);
            self.changes.has_other_parts = true;
            self.note_rename(stored_text.clone(), text);
        }
        let frame = self.top();
        let index = frame.name(&stored_text);
        let name = &mut frame.names[index];
        name.is_renamed |= stored_text != text;
        frame.asked.extend(name.asked.is_empty().then_some(index));
        let stored = name.stored.get(name.asked.len()).cloned();
        name.asked.push(choices);
        if let Some((label, nodes)) = stored {
            inner = Frame { scope: Some((label, 0)), ..inner }.holding(&self.outline, nodes);
        }
        self.frames.push(inner);
    }

    /// Judges what a part has left unread.
    fn close(&mut self, frame: Frame) {
        if frame.next_choice(&self.outline).is_some() {
            // The branch that this was meant for may be among them.
            self.alternative = None;
            self.fit = Fit::Reshaped;
        }
        frame.compare_names(&self.outline, &self.choices, &mut self.changes);
    }

    pub(super) fn finish(mut self) -> (Fit, Changes) {
        while let Some(frame) = self.frames.pop() {
            self.close(frame);
        }
        // What was lost in one place may be what is new in another, as when a struct is extracted.
        self.changes.is_ambiguous |= self.changes.has_lost_values && self.changes.has_new_choices;
        self.changes.is_unnamed = !self.outline.has_names();
        (self.fit, self.changes)
    }
}
