//! Reads the user's directories into memory.

use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::tree::{Node, Tree, mode_of};
use crate::input::InputError;
use crate::print;

/// The most that a directory may hold. Each job has a copy, and each run compares it.
const MAX_BYTES: u64 = 1 << 30;
const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Without version control, ignored files and caches such as cargo's `target`.
    Sources,
    Everything,
}

/// What lies in a directory, whose path is canonical. No link is followed.
pub(super) fn read(home: &Path, scope: Scope) -> Result<Tree<'static>, InputError> {
    let (mut found, mut bytes) = (Vec::new(), 0);
    for entry in walker(home, scope).build().skip(1) {
        let path = entry.map_err(|it| InputError::new(home, io::Error::other(it)))?.into_path();
        let metadata = path.symlink_metadata().map_err(|cause| InputError::new(&path, cause))?;
        bytes += metadata.len();
        if bytes > MAX_BYTES {
            let cause = "it holds more than 1 GiB; list what is not needed in a .ignore file";
            return Err(InputError::new(home, io::Error::other(cause)));
        }
        found.push((path, metadata));
    }
    let mut tree = Tree::default();
    for (path, metadata) in found {
        let relative = path.strip_prefix(home).expect("the walk stays below its start");
        match node(home, relative, &metadata).map_err(|cause| InputError::new(&path, cause))? {
            Some(node) => tree.insert(relative, node),
            None => print::remark(format_args!(
                "warning: {} is left out, since it is no file, link or folder",
                path.display()
            )),
        }
    }
    Ok(tree)
}

/// A file or directory, and each path below it that [`Scope::Sources`] takes in.
pub(super) fn sources(home: &Path) -> Vec<PathBuf> {
    // A walk begins by reading the ignore files of all folders above, and this is asked at every gain.
    if !home.is_dir() {
        return vec![home.to_owned()];
    }
    walker(home, Scope::Sources).build().flatten().map(ignore::DirEntry::into_path).collect()
}

fn walker(home: &Path, scope: Scope) -> WalkBuilder {
    let mut walker = WalkBuilder::new(home);
    walker.standard_filters(false);
    if scope == Scope::Sources {
        // Outside a repository, a `.gitignore` further up has nothing to do with this directory.
        let is_in_repository = home.ancestors().any(|folder| folder.join(".git").exists());
        walker.ignore(true).git_ignore(true).git_exclude(true);
        walker.parents(is_in_repository).require_git(is_in_repository);
        walker.filter_entry(|entry| is_source(entry.path()));
    }
    walker
}

/// Whether it is the user's own, and not that of version control or a cache.
fn is_source(path: &Path) -> bool {
    let is_cache = !path.is_symlink() && path.join("CACHEDIR.TAG").exists();
    !is_cache && !VERSION_CONTROL.iter().any(|name| path.ends_with(name))
}

fn node(home: &Path, relative: &Path, metadata: &Metadata) -> io::Result<Option<Node<'static>>> {
    let (path, mode) = (home.join(relative), mode_of(&metadata.permissions()));
    Ok(if metadata.is_file() {
        Some(Node::File { bytes: fs::read(path)?.into(), mode })
    } else if metadata.is_symlink() {
        Some(Node::Link { target: movable(home, relative, fs::read_link(path)?).into() })
    } else {
        metadata.is_dir().then_some(Node::Folder { mode })
    })
}

/// An absolute link into the directory becomes relative, or its copy would lead to the original.
fn movable(home: &Path, link: &Path, target: PathBuf) -> PathBuf {
    let resolved = target.is_absolute().then(|| target.canonicalize().unwrap_or(target.clone()));
    match resolved.as_ref().and_then(|resolved| resolved.strip_prefix(home).ok()) {
        Some(within) => way(link.parent().unwrap_or(link), within),
        None => target,
    }
}

/// The relative path from a folder to a place, where both are relative to the same top.
pub(super) fn way(folder: &Path, place: &Path) -> PathBuf {
    let shared = folder.iter().zip(place).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| OsStr::new(".."));
    [OsStr::new(".")].into_iter().chain(up).chain(place.iter().skip(shared)).collect()
}
