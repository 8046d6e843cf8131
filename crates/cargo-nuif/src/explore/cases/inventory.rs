//! The folders of the chosen packages' stores, and who owns each.

use std::cell::LazyCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use nuif_property::__command::{DEFAULT_STORE, Folder, SwitchedOff};

use super::audit::{Audit, Task};
use super::case::{Case, State};
use super::summary::Summary;
use crate::explore::build::{CargoOptions, TestBinary, Workspace};
use crate::explore::error::Error;
use crate::explore::property::{self, Property};

pub(super) struct Inventory {
    pub(super) binaries: Vec<Rc<TestBinary>>,
    pub(super) properties: Vec<Property>,
    pub(super) holdings: Vec<Holding>,
}

/// A folder that holds cases.
pub(super) struct Holding {
    pub(super) folder: Folder,
    pub(super) store: PathBuf,
    pub(super) owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// A property of this build.
    Built,
    SwitchedOff,
    UnbuiltTarget,
    Nobody,
}

impl Inventory {
    pub(super) fn take(workspace: &Workspace, options: &CargoOptions) -> Result<Self, Error> {
        let binaries = workspace.build()?;
        let properties = property::find(&binaries)?;
        let mut inventory = Self { binaries: binaries.clone(), properties, holdings: Vec::new() };
        for package in binaries.chunk_by(|left, right| left.directory == right.directory) {
            let store = store_of(&package[0])?;
            let mut folders = Folder::all_in(&store);
            for binary in package {
                let own = folders.extract_if(.., |it| it.target == binary.target.folder());
                inventory.add_built(binary, &store, own);
            }
            if !options.names_targets() {
                inventory.add_unbuilt(workspace, &package[0], &store, folders);
            }
        }
        Ok(inventory)
    }

    fn add_built(
        &mut self,
        binary: &Rc<TestBinary>,
        store: &Path,
        folders: impl Iterator<Item = Folder>,
    ) {
        let switched_off = LazyCell::new(|| SwitchedOff::read(&binary.source, &binary.features));
        for folder in folders {
            let owner = if self.properties.iter().any(|property| owns(property, &folder)) {
                Owner::Built
            } else if switched_off.may_own(&folder.target, &folder.name) {
                Owner::SwitchedOff
            } else {
                Owner::Nobody
            };
            self.holdings.push(Holding { folder, store: store.to_owned(), owner });
        }
    }

    /// Adds those of `folders` that belong to the package of `binary`.
    fn add_unbuilt(
        &mut self,
        workspace: &Workspace,
        binary: &TestBinary,
        store: &Path,
        folders: Vec<Folder>,
    ) {
        // In a store that is the package's alone, an unknown package's name is one that it used to have.
        let is_shared = binary.variable("NUIF_STORE").is_some();
        let package = binary.target.folder().package;
        let is_own = |name: &str| name == package || !(is_shared || workspace.has_package(name));
        for folder in folders.into_iter().filter(|folder| is_own(&folder.target.package)) {
            let owner = if workspace.has_target(&folder.target) {
                Owner::UnbuiltTarget
            } else {
                Owner::Nobody
            };
            self.holdings.push(Holding { folder, store: store.to_owned(), owner });
        }
    }

    /// Adds the cases that the filter chooses to the summary, each with its state.
    pub(super) fn survey(
        &self,
        filter: Option<&str>,
        task: Task,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let dotted = |name: &str| name.replace("r#", "").replace("::", ".");
        let matches =
            |name: &str| filter.is_none_or(|filter| dotted(name).contains(&dotted(filter)));
        let properties: Vec<_> =
            self.properties.iter().filter(|it| matches(&it.name) || matches(&it.folder)).collect();
        let holdings: Vec<_> = self.holdings.iter().filter(|it| matches(&it.folder.name)).collect();
        if let Some(filter) = filter.filter(|_| properties.is_empty() && holdings.is_empty()) {
            return Err(Error::NoCaseMatch(filter.to_owned()));
        }

        let mut read = Vec::new();
        for property in properties {
            let (audit, store) = (Audit::of(property, task)?, store_of(&property.binary)?);
            read.extend(audit.folders.iter().flat_map(fs::canonicalize));
            summary
                .cases
                .extend(audit.cases.into_iter().map(|case| Case { store: store.clone(), ..case }));
            summary.errors.extend(audit.errors);
        }
        // The tests have the last word, since a file system may take two names for one folder.
        let is_unread =
            |it: &&Holding| fs::canonicalize(&it.folder.path).is_ok_and(|it| !read.contains(&it));
        summary.cases.extend(holdings.into_iter().filter(is_unread).flat_map(unread_cases));
        summary.cases.sort_by(|left, right| left.path.cmp(&right.path));
        Ok(())
    }
}

fn unread_cases(Holding { folder, store, owner }: &Holding) -> impl Iterator<Item = Case> {
    let (state, detail) = match owner {
        Owner::Built => (State::NotRun, "its property replays no cases"),
        Owner::SwitchedOff => (State::NotRun, "its property is switched off, or is a doctest"),
        Owner::UnbuiltTarget => (State::NotRun, "its target is not in this build"),
        Owner::Nobody => (State::Orphaned, "no property owns its folder"),
    };
    folder.entries.iter().map(move |path| Case {
        path: path.clone(),
        state,
        detail: detail.to_owned(),
        version: None,
        upgraded: false,
        property: None,
        store: store.clone(),
        removed: false,
    })
}

fn owns(property: &Property, folder: &Folder) -> bool {
    property.folder == folder.name && property.binary.target.folder() == folder.target
}

pub(super) fn store_of(binary: &TestBinary) -> Result<PathBuf, Error> {
    match binary.variable("NUIF_STORE") {
        Some(store) if store == "off" => Err(Error::NoStore),
        store => Ok(binary.directory.join(store.unwrap_or(DEFAULT_STORE.into()))),
    }
}

/// Refuses a folder that a link has put outside its store. It need not exist yet.
pub(super) fn check_within(store: &Path, folder: &Path) -> Result<(), Error> {
    let real = |path: &Path| path.ancestors().find_map(|it| fs::canonicalize(it).ok());
    match real(folder).zip(real(store)) {
        Some((folder, store)) if folder.starts_with(&store) => Ok(()),
        _ => Err(Error::OutsideStore(folder.to_owned())),
    }
}

/// Removes a property's folder and then its target's, if nothing is left in them.
pub(super) fn remove_if_empty(folder: &Path) {
    _ = folder.ancestors().take(2).try_for_each(fs::remove_dir);
}
