//! What a replay by name learns of how the code has changed since its case was stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Where names are looked up: the index of the stored label around them, and the variant if it
/// has several. All values of one type share a scope, so a field is renamed at every depth at once.
pub(super) type Scope = Option<(usize, i128)>;

/// A stored name that the code no longer asks for, and the new name in its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rename {
    pub(in crate::supply) scope: Scope,
    pub(in crate::supply) old: String,
    pub(super) new: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// The old and the new name of each thing that was matched by its place.
    pub(crate) renamed: BTreeSet<(String, String)>,
    /// Whether the case is of version 1, and was replayed in order.
    pub(crate) is_unnamed: bool,
    /// Whether a field or a draw was added, removed or renamed.
    pub(crate) has_other_parts: bool,
    /// Whether the change can be read in two ways, so that a value may have gone astray.
    pub(crate) is_ambiguous: bool,
    /// Whether some choice was not on the tape.
    pub(crate) has_new_choices: bool,
    /// Whether a stored value that may have mattered went unread.
    pub(super) has_lost_values: bool,
    /// Other readings of a rename: the draw may have moved behind a new one.
    pub(crate) rivals: BTreeSet<Rename>,
    /// Renames that the next replay should try. Draws are only known as they are made, so a run
    /// cannot tell a renamed one from a new one until it has ended.
    pub(super) guesses: BTreeSet<Rename>,
    /// The stored names that the code still asks for, which rules out that they were renamed.
    pub(super) in_use: BTreeSet<(Scope, String)>,
}

impl Changes {
    /// Brings the renames of a script up to date, and says whether another replay would differ.
    /// One that has been `refuted` is never tried again.
    pub(in crate::supply) fn revise(
        &self,
        renames: &mut BTreeSet<Rename>,
        refuted: &mut BTreeSet<Rename>,
    ) -> bool {
        let before = renames.clone();
        renames.extend(self.guesses.iter().cloned());
        let is_in_use = |it: &&Rename| self.in_use.contains(&(it.scope, it.old.clone()));
        refuted.extend(renames.iter().filter(is_in_use).cloned());
        renames.retain(|rename| !refuted.contains(rename));
        *renames != before
    }
}

/// The index of the old name whose place the new one at `index` has taken, if that name is gone.
/// A place is the same position, or else the one after the same neighbour.
pub(super) fn same_place<A: AsRef<str>, B: AsRef<str>>(
    old: &[A],
    new: &[B],
    index: usize,
) -> Option<usize> {
    let in_old = |name: &B| old.iter().position(|it| it.as_ref() == name.as_ref());
    let is_gone = |at: &usize| {
        old.get(*at).is_some_and(|name| new.iter().all(|it| it.as_ref() != name.as_ref()))
    };
    // An old name whose own position holds a new name is that one's.
    let is_free = |at: &usize| *at == index || new.get(*at).is_none_or(|it| in_old(it).is_some());
    let after_neighbour = index.checked_sub(1).and_then(|before| Some(in_old(&new[before])? + 1));
    let places = [index].into_iter().chain(after_neighbour);
    places.filter(is_gone).find(is_free).filter(|_| in_old(&new[index]).is_none())
}
