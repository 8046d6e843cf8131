//! Where the files of a project lie in a run: as they lie to each other on the user's disk.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::input::InputError;
use crate::output_file::parent;
use crate::reduce::tree::{Node, Tree, mode_of};
use crate::reduce::walk::{self, Scope};

/// What a run needs besides the candidate. Its paths are relative to the top of the run's copy.
#[derive(Clone)]
pub(crate) struct Surroundings {
    pub(in crate::reduce) companions: Tree<'static>,
    pub(crate) working_directory: PathBuf,
    /// The user's folder that the top is a copy of.
    origin: PathBuf,
    /// The files and folders of the user's that a run has its own version of.
    pub(super) copied: HashSet<PathBuf>,
}

impl Surroundings {
    /// The way from the working directory to a run's own version of a file or folder, if it has one.
    pub(crate) fn way_to(&self, original: &Path) -> Option<PathBuf> {
        let original = located(original).ok()?;
        let place =
            original.strip_prefix(&self.origin).ok().filter(|it| self.copied.contains(*it))?;
        Some(walk::way(&self.working_directory, place))
    }

    /// The name of a source, as seen from the working directory.
    pub(crate) fn as_seen<'a>(&self, name: &'a OsStr) -> &'a Path {
        Path::new(name).strip_prefix(&self.working_directory).unwrap_or(name.as_ref())
    }
}

/// The nearest folder that holds all files of a project, which is what a run has a copy of.
pub(super) struct Layout {
    top: PathBuf,
}

impl Layout {
    /// The folders are absolute, and there is at least one.
    pub(super) fn holding<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Self {
        let common =
            |a: &'a Path, b: &'a Path| a.ancestors().find(|it| b.starts_with(it)).unwrap_or(a);
        Self { top: folders.into_iter().reduce(common).unwrap_or(Path::new("/")).to_owned() }
    }

    pub(super) fn top(&self) -> &Path {
        &self.top
    }

    /// Where a run has its copy of this absolute path.
    pub(super) fn place<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.top).expect("the top holds every file")
    }

    pub(super) fn surroundings(
        &self,
        paths: &[PathBuf],
        start: &Path,
    ) -> Result<Surroundings, InputError> {
        let companions = self.read(paths)?;
        let is_whole = |place: &&Path| paths.iter().any(|path| place.starts_with(self.place(path)));
        let copied =
            companions.nodes().map(|it| it.0).filter(is_whole).map(Path::to_owned).collect();
        let working_directory = self.place(start).to_owned();
        Ok(Surroundings { companions, working_directory, origin: self.top.clone(), copied })
    }

    /// Reads files and whole directories. A link that the user names is followed.
    pub(super) fn read(&self, paths: &[PathBuf]) -> Result<Tree<'static>, InputError> {
        let mut tree = Tree::default();
        for path in paths {
            let failed = |cause| InputError::new(path, cause);
            let metadata = path.metadata().map_err(failed)?;
            let (place, mode) = (self.place(path), mode_of(&metadata.permissions()));
            if metadata.is_dir() {
                tree.insert(place, Node::Folder { mode });
                let within = walk::read(&path.canonicalize().map_err(failed)?, Scope::Everything)?;
                within.into_nodes().for_each(|(path, node)| tree.insert(&place.join(path), node));
            } else if metadata.is_file() {
                tree.insert(
                    place,
                    Node::File { bytes: fs::read(path).map_err(failed)?.into(), mode },
                );
            } else {
                return Err(failed(io::Error::other("not a regular file")));
            }
        }
        Ok(tree)
    }
}

/// The absolute path of something that exists. If it is a link, it keeps its own name and place.
pub(super) fn located(path: &Path) -> Result<PathBuf, InputError> {
    let locate = || match path.file_name() {
        Some(name) => path.metadata().and(parent(path).canonicalize()).map(|it| it.join(name)),
        None => path.canonicalize(),
    };
    locate().map_err(|cause| InputError::new(path, cause))
}
