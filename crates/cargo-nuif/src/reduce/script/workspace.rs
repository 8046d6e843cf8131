//! The directories of one run.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt as _;
use std::path::PathBuf;

use crate::reduce::subject::{Content, Contents, Source, Surroundings};
use crate::reduce::tree::{self, Node, Tree, mode_of};

/// A working directory, a `TMPDIR` and a cache, within one directory that goes when this is dropped.
pub(super) struct Workspace {
    home: PathBuf,
    /// Where the script starts.
    pub(super) start: PathBuf,
    pub(super) files: Vec<PathBuf>,
}

impl Workspace {
    /// The directories for a run of this candidate, at `home` unless `spare` is to stay where it is.
    ///
    /// A project is written over the one before it, so that only what differs is written, and a
    /// build tool finds the paths and times that it remembers.
    pub(super) fn holding(
        home: PathBuf,
        spare: Option<Self>,
        sources: &[Source],
        contents: &Contents<'_>,
        surroundings: Option<&Surroundings>,
    ) -> io::Result<Self> {
        let Some(surroundings) = surroundings else {
            return Self::create(home, spare)?.filled(sources, contents);
        };
        let updated = |workspace: Self| workspace.updated(sources, contents, surroundings);
        // A run may have left its directories in any state.
        spare.and_then(|it| updated(it).ok()).map_or_else(|| updated(Self::create(home, None)?), Ok)
    }

    /// Renames `spare` if its run left nothing in it. On a disk, making and removing directories
    /// costs as much as all else that we do for a run.
    fn create(home: PathBuf, spare: Option<Self>) -> io::Result<Self> {
        if let Some(mut spare) = spare
            && spare.vacate().unwrap_or(false)
            && fs::rename(&spare.home, &home).is_ok()
        {
            spare.home = home;
            return Ok(spare);
        }
        let workspace = Self { home, start: PathBuf::new(), files: Vec::new() };
        [&workspace.home, &workspace.work(), &workspace.tmp(), &workspace.cache()]
            .into_iter()
            .try_for_each(fs::create_dir)?;
        Ok(workspace)
    }

    fn work(&self) -> PathBuf {
        self.home.join("work")
    }

    pub(super) fn tmp(&self) -> PathBuf {
        self.home.join("tmp")
    }

    /// It passes from one run to the next, and no two runs have it at once.
    pub(super) fn cache(&self) -> PathBuf {
        self.home.join("cache")
    }

    fn filled(mut self, sources: &[Source], contents: &Contents<'_>) -> io::Result<Self> {
        self.start = self.work();
        for (source, content) in sources.iter().zip(contents) {
            let path = self.work().join(&source.name);
            content.write(&path, &source.permissions)?;
            self.files.push(path);
        }
        Ok(self)
    }

    fn updated(
        mut self,
        sources: &[Source],
        contents: &Contents<'_>,
        surroundings: &Surroundings,
    ) -> io::Result<Self> {
        let mut whole = Tree::default();
        whole.graft("".as_ref(), &surroundings.companions);
        for (source, content) in sources.iter().zip(contents) {
            let (place, mode) = (source.name.as_ref(), mode_of(&source.permissions));
            match content {
                Content::File(bytes) => {
                    whole.insert(place, Node::File { bytes: (**bytes).into(), mode: mode | 0o600 });
                }
                Content::Tree(tree) => {
                    whole.insert(place, Node::Folder { mode });
                    whole.graft(place, tree);
                }
                Content::Directory(_) => unreachable!("a fixture has no surroundings"),
            }
        }
        whole.write(&self.work())?;
        Tree::default().write(&self.tmp())?;
        self.start = self.work().join(&surroundings.working_directory).components().collect();
        self.files = sources.iter().map(|source| self.work().join(&source.name)).collect();
        Ok(self)
    }

    /// Removes the candidate, and says whether the directories are then as good as new.
    fn vacate(&mut self) -> io::Result<bool> {
        for path in self.files.drain(..) {
            if path.is_dir() { fs::remove_dir_all(path)? } else { fs::remove_file(path)? }
        }
        let is_clean = |directory: PathBuf| {
            let metadata = directory.symlink_metadata()?;
            let is_usable = metadata.is_dir() && metadata.permissions().mode() & 0o700 == 0o700;
            io::Result::Ok(is_usable && directory.read_dir()?.next().is_none())
        };
        Ok(is_clean(self.work())? && is_clean(self.tmp())?)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        _ = tree::remove(&self.home);
    }
}
