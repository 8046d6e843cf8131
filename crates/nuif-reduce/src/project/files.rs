//! The files of a project.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use crate::Candidate;

/// Files by their relative paths. A clone shares their contents.
///
/// ```
/// use nuif_reduce::project::{Project, Role};
///
/// let mut project = Project::default();
/// project.insert("src/lib.rs", "mod parser;", Role::Required);
/// assert_eq!(project.get("src/lib.rs"), Some(&b"mod parser;"[..]));
/// assert_eq!(project.files().len(), 1);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Project {
    pub(super) entries: BTreeMap<Arc<Path>, Entry>,
}

/// What a reduction may do with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It may be reduced, inlined and deleted.
    Optional,
    /// It may be reduced and inlined, but it stays, if only as an empty file. Where no file is
    /// optional, each step changes a single file, so one rename can save it.
    Required,
    /// It stays as it is, but a copy may be inlined into a file that needs it.
    Companion,
}

#[derive(Clone)]
pub(super) struct Entry {
    /// With its hash, so that hashing a project does not read all of its files again.
    pub(super) content: Candidate<Vec<u8>>,
    pub(super) role: Role,
    /// A file that has to stay is inlined once at most, or a project could grow for ever.
    pub(super) is_inlined: bool,
}

impl Project {
    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>, role: Role) {
        let entry = Entry { content: Candidate::new(content.into()), role, is_inlined: false };
        self.entries.insert(path.as_ref().into(), entry);
    }

    /// The content of a file.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.entries.get(path.as_ref()).map(|entry| entry.content.as_slice())
    }

    /// Each path with its content, in the order of the paths.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&Path, &[u8])> {
        self.entries.iter().map(|(path, entry)| (&**path, entry.content.as_slice()))
    }

    pub(super) fn rewrite(&mut self, path: &Path, content: Candidate<Vec<u8>>) {
        if let Some(entry) = self.entries.get_mut(path) {
            entry.content = content;
        }
    }

    /// The number of files that have not been inlined, and the number of bytes.
    pub(super) fn weight(&self) -> (usize, usize) {
        let entries = self.entries.values();
        let files = entries.clone().filter(|entry| !entry.is_inlined).count();
        (files, entries.map(|entry| entry.content.len()).sum())
    }
}

/// Every file is [`Role::Optional`].
impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for Project {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let mut project = Self::default();
        files.into_iter().for_each(|(path, content)| project.insert(path, content, Role::Optional));
        project
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.files().map(|(path, content)| (path, String::from_utf8_lossy(content)));
        f.debug_map().entries(texts).finish()
    }
}

impl Entry {
    fn identity(&self) -> impl Hash + Eq + use<> {
        (self.content.content_hash(), self.role, self.is_inlined)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
