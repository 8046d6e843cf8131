//! A fixture directory. Each candidate is a copy of it, with the fixture's own files written anew.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::slice;

use nuif_document::fixture::{Fixture, Reduction, Snapshot};
use nuif_reduce::nuif::Case;

use super::{Content, Contents, Source, Subject};
use crate::input::{self, CASE, Cause, InputError};
use crate::reduce::directory::{Directory, files_in};
use crate::reduce::error::Error;
use crate::reduce::shown_inputs;

pub(crate) struct FixtureDirectory {
    case: Case,
    predicate: String,
    seed: Option<u64>,
    reduction: Reduction,
    source: Source,
    /// The source with links followed.
    home: PathBuf,
    written: BTreeMap<String, Vec<u8>>,
    /// Files such as `inputs.case`, and those of a property's further values.
    others: Vec<PathBuf>,
    /// What `inputs.case` becomes once the value has changed.
    changed_case: Option<Vec<u8>>,
}

impl FixtureDirectory {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let (fixture, written) = input::fixture(path)?;
        let Fixture { predicate, seed, reduction, .. } = fixture.clone();
        let located = |cause| InputError::new(path, cause);
        let home = path.canonicalize().map_err(located)?;
        let mut others = files_in(&home).map_err(located)?;
        others.retain(|file| !file.to_str().is_some_and(|name| written.contains_key(name)));
        let source = Source {
            path: path.to_owned(),
            name: home.file_name().unwrap_or("fixture".as_ref()).to_owned(),
            permissions: home.metadata().map_err(located)?.permissions(),
        };
        let (case, changed_case) = (fixture.into(), shown_inputs::case_without(path));
        Ok(Self { case, predicate, seed, reduction, source, home, written, others, changed_case })
    }

    fn with(&self, own: BTreeMap<String, Vec<u8>>) -> Contents<'_> {
        vec![Content::Directory(Directory { own, home: &self.home, others: &self.others })]
    }
}

impl Subject for FixtureDirectory {
    type Input = Case;

    fn sources(&self) -> &[Source] {
        slice::from_ref(&self.source)
    }

    fn original(&self) -> &Case {
        &self.case
    }

    /// The record of the fixture's reduction gains one step, which stands for all of ours.
    fn encode<'a>(&'a self, case: &'a Case) -> Result<Contents<'a>, Cause> {
        let mut fixture = case.fixture(&self.predicate, self.reduction.clone());
        fixture.seed = self.seed;
        let mut own = BTreeMap::new();
        if *case != self.case {
            own.extend(self.changed_case.clone().map(|text| (CASE.to_owned(), text)));
            fixture.reduction.record("reduce", "cargo nuif reduce", Snapshot::of(&case.document)?);
        }
        own.extend(fixture.to_files()?.into_iter().map(|(name, it)| (name.to_owned(), it)));
        Ok(self.with(own))
    }

    fn reload(&self, paths: &[PathBuf]) -> Result<Case, Error> {
        Ok(Self::read(&paths[0])?.case)
    }

    fn as_written(&self) -> Contents<'_> {
        self.with(self.written.clone())
    }
}
