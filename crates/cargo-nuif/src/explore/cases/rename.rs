//! Moving a folder's cases to the property that should own them.

use std::fs;
use std::path::{Path, PathBuf};

use nuif_property::__command::{SwitchedOff, TargetFolder, property_folder};

use super::inventory::{Holding, Inventory, Owner, check_within, remove_if_empty, store_of};
use super::summary::Summary;
use crate::explore::build::TestBinary;
use crate::explore::error::Error;
use crate::explore::property::Property;

pub(super) fn rename(
    inventory: &Inventory,
    old: &str,
    new: &str,
    summary: &mut Summary,
) -> Result<(), Error> {
    let from = source(inventory, old)?;
    let (binary, name) = destination(inventory, new, &from.folder.target)?;
    let store = store_of(binary)?;
    let folder = store.join(binary.target.folder().to_string()).join(name);
    if fs::canonicalize(&folder).ok() == fs::canonicalize(&from.folder.path).ok() {
        return Err(Error::SameFolder(folder));
    }
    check_within(&from.store, &from.folder.path)?;
    check_within(&store, &folder)?;
    fs::create_dir_all(&folder).map_err(Error::write(&folder))?;

    // Whatever people keep beside the cases goes along.
    let entries = fs::read_dir(&from.folder.path).map_err(Error::read(&from.folder.path))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        match move_into(&folder, &path) {
            Ok(moved) => summary.moves.push((path, moved)),
            Err(error) => summary.errors.push(error),
        }
    }
    remove_if_empty(&from.folder.path);
    Ok(())
}

/// A name that is taken gets a number, unless it is taken by a file with the same content.
fn move_into(folder: &Path, path: &Path) -> Result<PathBuf, Error> {
    let mut target = folder.join(path.file_name().unwrap_or_default());
    let content =
        |file: &Path| fs::read(Some(file).filter(|it| it.is_file() && !it.is_symlink())?).ok();
    for copy in 2.. {
        let is_same = || content(path).is_some_and(|own| content(&target) == Some(own));
        if target.symlink_metadata().is_err() || is_same() {
            break;
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}"));
        name.extend(path.extension().into_iter().flat_map(|end| [".".as_ref(), end]));
        target = folder.join(name);
    }
    fs::rename(path, &target).map_err(Error::write(&target))?;
    Ok(target)
}

/// Of several folders of the name, an orphan is the one that is meant.
fn source<'a>(inventory: &'a Inventory, text: &str) -> Result<&'a Holding, Error> {
    let name = Name::parse(text);
    let named = inventory.holdings.iter().filter(|it| name.is(&it.folder.target, &it.folder.name));
    let describe = |it: &Holding| format!("{}/{}", it.folder.target, it.folder.name);
    let found = choose(text, named.collect(), |it| it.owner == Owner::Nobody, describe)?;
    found.ok_or_else(|| Error::NoFolder(text.to_owned()))
}

/// The binary of a property, and the name of its folder. Of several properties of the name, the one
/// in the old folder's target is meant.
fn destination<'a>(
    inventory: &'a Inventory,
    text: &str,
    old: &TargetFolder,
) -> Result<(&'a TestBinary, String), Error> {
    let name = Name::parse(text);
    let named = inventory.properties.iter().filter(|it| {
        let target = it.binary.target.folder();
        name.is(&target, &it.folder) || name.is(&target, &property_folder(&it.name))
    });
    let describe = |it: &Property| format!("{}/{}", it.binary.target.folder(), it.folder);
    let built = choose(text, named.collect(), |it| it.binary.target.folder() == *old, describe)?;
    let switched_off = || {
        let binary = inventory.binaries.iter().find(|it| it.target.folder() == *old)?;
        let folder = property_folder(name.folder);
        let is_there = SwitchedOff::read(&binary.source, &binary.features).may_own(old, &folder);
        (is_there && name.is(old, &folder)).then_some((&**binary, folder))
    };
    let found = built.map(|it| (&*it.binary, it.folder.clone())).or_else(switched_off);
    found.ok_or_else(|| Error::NoDestination(text.to_owned()))
}

fn choose<'a, T>(
    text: &str,
    mut candidates: Vec<&'a T>,
    is_likely: impl Fn(&T) -> bool,
    describe: impl Fn(&T) -> String,
) -> Result<Option<&'a T>, Error> {
    if candidates.iter().any(|it| is_likely(it)) {
        candidates.retain(|it| is_likely(it));
    }
    let mut names: Vec<_> = candidates.iter().map(|it| format!("  {}", describe(it))).collect();
    names.dedup();
    match names.len() {
        0 | 1 => Ok(candidates.pop()),
        _ => Err(Error::AmbiguousFolder(text.to_owned(), names.join("\n"))),
    }
}

/// A test's path or a folder's name, which may come after its target's folder and a slash.
struct Name<'a> {
    target: Option<&'a str>,
    folder: &'a str,
}

impl<'a> Name<'a> {
    fn parse(text: &'a str) -> Self {
        let mut parts = text.trim_end_matches('/').rsplit('/');
        Self { folder: parts.next().unwrap_or_default(), target: parts.next() }
    }

    fn is(&self, target: &TargetFolder, folder: &str) -> bool {
        (self.folder == folder || property_folder(self.folder) == folder)
            && self.target.is_none_or(|own| TargetFolder::parse(own).as_ref() == Some(target))
    }
}
