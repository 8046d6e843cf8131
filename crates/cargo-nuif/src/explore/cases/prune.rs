//! Removing the cases that no longer protect anything.

use std::fs;

use super::case::{Case, State};
use super::inventory::{check_within, remove_if_empty};
use super::summary::Summary;
use crate::explore::error::Error;

pub(super) fn prune(Summary { cases, errors, .. }: &mut Summary) {
    // Two properties may pin one folder, and a case that has drifted for one may serve the other.
    let is_useless = |case: &Case| matches!(case.state, State::Drifted | State::Orphaned);
    for copies in cases.chunk_by_mut(|left, right| left.path == right.path) {
        if copies.iter().all(is_useless) {
            match remove(&copies[0]) {
                Ok(()) => copies.iter_mut().for_each(|case| case.removed = true),
                Err(error) => errors.push(error),
            }
        }
    }
}

/// If the case is a link, only the link goes.
fn remove(Case { path, store, .. }: &Case) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    check_within(store, folder)?;
    let is_fixture = path.is_dir() && !path.is_symlink();
    let removed = if is_fixture { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    removed.map_err(Error::write(path))?;
    remove_if_empty(folder);
    Ok(())
}
