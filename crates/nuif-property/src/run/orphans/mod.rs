//! Orphans: folders of stored cases that no property owns any longer, as after a rename.
//!
//! A test binary shows which folders its properties own. It cannot show a property that this build
//! has switched off, so the source is asked about the folders that are left over.

mod manifest;
mod switched_off;
mod tokens;

use std::env;
use std::fs::{self, File};
use std::io::{self, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use manifest::crate_root;
pub use switched_off::SwitchedOff;

use super::Test;
use super::folder::{TargetFolder, property_folder, unescaped};
use super::marker::markers;
use crate::store::Store;
use crate::text::{printable, relative, shell_word};

/// The folder of one `#[nuif_property]` in a store.
#[derive(Debug)]
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// The target that it lies in.
    pub target: TargetFolder,
    /// Its name as [`property_folder`] gives it, even if the folder is from before names were escaped.
    pub name: String,
    /// Its cases and fixtures, of which there is at least one.
    pub entries: Vec<PathBuf>,
}

impl Folder {
    /// Every such folder of a store, in order of path.
    pub fn all_in(store: &Path) -> Vec<Self> {
        let mut folders = Vec::new();
        for (path, name) in children(store) {
            let Some(target) = TargetFolder::parse(&name) else { continue };
            for (path, name) in children(&path) {
                let entries = Store::new(path.clone()).list().unwrap_or_default();
                // A plain runner's folder may be named like a target's, and then this is its fixture.
                let is_fixture = entries.iter().any(|entry| entry.ends_with("inputs.case"));
                if !entries.is_empty() && !is_fixture {
                    let name = property_folder(&unescaped(&name));
                    folders.push(Self { path, target: target.clone(), name, entries });
                }
            }
        }
        folders
    }
}

/// The paths and names of what is not hidden in a directory.
fn children(directory: &Path) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let named = entries.filter_map(|it| Some((it.path(), it.file_name().into_string().ok()?)));
    let mut children: Vec<_> = named.filter(|(_, name)| !name.starts_with('.')).collect();
    children.sort();
    children
}

/// The first property of a process speaks for all of them.
pub(super) fn warn_once(test: &Test, store: &Path) {
    static HAS_LOOKED: AtomicBool = AtomicBool::new(false);
    if HAS_LOOKED.swap(true, Ordering::Relaxed) {
        return;
    }
    for orphan in orphans(test, store).unwrap_or_default() {
        let path = relative(&orphan.path, test.workspace_dir().as_deref());
        let (old, pin) = match orphan.target == test.target_folder() {
            true => (orphan.name.clone(), format!(", or give it `name = \"{}\"`", orphan.name)),
            false => (format!("{}/{}", orphan.target, orphan.name), String::new()),
        };
        let warning = format!(
            "warning: {path} is orphaned: no property owns it, so its cases do not run\n  \
             If the property was renamed or moved, run `cargo nuif cases --move {} NEW`{pin}.\n  \
             If it is gone, run `cargo nuif cases --prune`.\n",
            shell_word(&old),
        );
        // Written directly, since the harness hides whatever a passing test prints.
        let _ = io::stderr().write_all(printable(&warning).as_bytes());
    }
}

/// The orphans of the test's own target, and of targets that are gone. `None` if that cannot be
/// told, as when the test runs far from its source.
fn orphans(test: &Test, store: &Path) -> Option<Vec<Folder>> {
    let (package, target) = (test.package_dir(), test.target_folder());
    // In a store that is the package's alone, another package's name is one that it used to have.
    let is_shared = env::var_os("NUIF_STORE").is_some_and(|store| !store.is_empty());
    let mut folders = Folder::all_in(store);
    folders.retain(|it| !is_shared || it.target.package == target.package);
    if folders.is_empty() {
        return Some(folders);
    }
    let (mut own, mut others): (Vec<_>, Vec<_>) =
        folders.into_iter().partition(|it| it.target == target);

    own.retain(|it| it.name != test.folder());
    let binary = BufReader::with_capacity(1 << 16, File::open(env::current_exe().ok()?).ok()?);
    let mut markers = markers(binary, test.crate_name());
    while !own.is_empty()
        && let Some(marker) = markers.next()
    {
        let owned = marker.ok()?.folder;
        own.retain(|it| it.name != owned);
    }

    let root = manifest::crate_root(&package, &target)?;
    if !own.is_empty() {
        let switched_off = SwitchedOff::read(&root, test.features);
        own.retain(|it| !switched_off.may_own(&it.target, &it.name));
    }
    others.retain(|it| {
        it.target.package != target.package || manifest::crate_root(&package, &it.target).is_none()
    });
    own.extend(others);
    Some(own)
}
