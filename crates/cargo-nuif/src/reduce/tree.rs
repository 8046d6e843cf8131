//! Files, links and folders in memory, and the making of a directory that holds just those.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt as _, symlink};
use std::path::{Path, PathBuf};

/// What the owner must be allowed to do with a folder, for us to fill and to remove it.
const OWNER: u32 = 0o700;
/// For a folder that is only there to hold something else.
const PLAIN_FOLDER: Node<'static> = Node::Folder { mode: 0o755 };

/// Nodes by their relative paths. A folder comes before what it holds.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Tree<'a>(BTreeMap<PathBuf, Node<'a>>);

#[derive(Clone, PartialEq)]
pub(super) enum Node<'a> {
    File { bytes: Cow<'a, [u8]>, mode: u32 },
    Link { target: Cow<'a, Path> },
    Folder { mode: u32 },
}

impl<'a> Tree<'a> {
    /// Adds the folders above it too, where they are missing.
    pub(super) fn insert(&mut self, path: &Path, node: Node<'a>) {
        for folder in path.ancestors().skip(1).filter(|it| !it.as_os_str().is_empty()) {
            if self.0.contains_key(folder) {
                break;
            }
            self.0.insert(folder.to_owned(), PLAIN_FOLDER);
        }
        self.0.insert(path.to_owned(), node);
    }

    /// Adds all of another tree, below `folder`.
    pub(super) fn graft(&mut self, folder: &Path, other: &'a Tree<'_>) {
        other.nodes().for_each(|(path, node)| self.insert(&folder.join(path), node.borrowed()));
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Node<'a>> {
        self.0.get(path)
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (&Path, &Node<'a>)> {
        self.0.iter().map(|(path, node)| (path.as_path(), node))
    }

    pub(super) fn into_nodes(self) -> impl Iterator<Item = (PathBuf, Node<'a>)> {
        self.0.into_iter()
    }

    /// The nodes that hold no others.
    pub(super) fn leaves(&self) -> impl Iterator<Item = (&Path, &Node<'a>)> {
        let next_paths = self.0.keys().skip(1).map(Some).chain([None]);
        let pairs = self.nodes().zip(next_paths);
        pairs
            .filter(|((path, _), next)| !next.is_some_and(|it| it.starts_with(path)))
            .map(|it| it.0)
    }

    pub(super) fn size(&self) -> usize {
        self.0.values().map(|node| node.bytes().len()).sum()
    }

    /// Makes `directory` hold this tree and nothing else, and follows no link on the way. A file that is
    /// already right is not touched, so a build tool that goes by times sees only the real changes.
    pub(super) fn write(&self, directory: &Path) -> io::Result<()> {
        self.place(directory, Path::new(""), &Node::Folder { mode: OWNER })?;
        self.nodes().try_for_each(|(path, node)| self.place(&directory.join(path), path, node))
    }

    fn place(&self, place: &Path, path: &Path, node: &Node<'_>) -> io::Result<()> {
        let found = place.symlink_metadata().ok();
        if !found.as_ref().is_some_and(|found| node.is_at(place, found)) {
            found.map_or(Ok(()), |_| remove(place))?;
            return node.create(place);
        }
        if let Node::Folder { .. } = node {
            for entry in fs::read_dir(place)? {
                let entry = entry?;
                if !self.0.contains_key(&path.join(entry.file_name())) {
                    remove(&entry.path())?;
                }
            }
        }
        Ok(())
    }
}

impl Node<'_> {
    /// A link or a folder has none.
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::File { bytes, .. } => bytes,
            Self::Link { .. } | Self::Folder { .. } => &[],
        }
    }

    pub(super) fn borrowed(&self) -> Node<'_> {
        self.with(self.bytes())
    }

    /// The same node with other content, if it is a file.
    pub(super) fn with<'b>(&'b self, bytes: &'b [u8]) -> Node<'b> {
        match *self {
            Self::File { mode, .. } => Node::File { bytes: bytes.into(), mode },
            Self::Link { ref target } => Node::Link { target: Cow::Borrowed(target) },
            Self::Folder { mode } => Node::Folder { mode },
        }
    }

    /// The content is compared, since a script may change a file within one tick of the clock.
    fn is_at(&self, place: &Path, found: &Metadata) -> bool {
        let found_mode = mode_of(&found.permissions());
        match self {
            Self::File { bytes, mode } => {
                (found.is_file() && found_mode == *mode && found.len() == bytes.len() as u64)
                    && fs::read(place).is_ok_and(|found| found == **bytes)
            }
            Self::Link { target } => fs::read_link(place).is_ok_and(|found| found == **target),
            Self::Folder { mode } => found.is_dir() && found_mode == mode | OWNER,
        }
    }

    fn create(&self, place: &Path) -> io::Result<()> {
        let mode = match self {
            Self::Link { target } => return symlink(target, place),
            Self::File { bytes, mode } => fs::write(place, bytes).map(|()| *mode)?,
            Self::Folder { mode } => fs::create_dir(place).map(|()| mode | OWNER)?,
        };
        fs::set_permissions(place, Permissions::from_mode(mode))
    }
}

/// Who may read, write and execute.
pub(super) fn mode_of(permissions: &Permissions) -> u32 {
    permissions.mode() & 0o777
}

/// Removes a file, a link, or a directory with all that it holds.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        unlock(path);
        fs::remove_dir_all(path)
    })
}

/// Tools such as Go's leave read-only directories.
fn unlock(path: &Path) {
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        _ = fs::set_permissions(path, Permissions::from_mode(OWNER));
        fs::read_dir(path).into_iter().flatten().flatten().for_each(|entry| unlock(&entry.path()));
    }
}
