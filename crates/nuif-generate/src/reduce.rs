//! Reducing a stored fixture, with the property as the test.

use nuif_document::fixture::Fixture;
use nuif_property::fixture::{Files, FormatError};
use nuif_reduce::nuif::{Case, Settings};
use nuif_reduce::{Candidate, Oracle, Outcome, Test};

use crate::fixture::{files_of, load};

type Fails<'a> = &'a mut dyn FnMut(&Files) -> Option<bool>;

pub(crate) fn whole(files: &Files, fails: Fails<'_>) -> Result<Files, FormatError> {
    reduce(Settings::new(), files, fails)
}

pub(crate) fn patch_only(files: &Files, fails: Fails<'_>) -> Result<Files, FormatError> {
    reduce(Settings::new().keep_document(), files, fails)
}

fn reduce(settings: Settings, files: &Files, fails: Fails<'_>) -> Result<Files, FormatError> {
    let fixture = load(files)?;
    let property = Property { original: &fixture, fails, is_out_of_time: false };
    // A fixture that loads has a refused patch only if it expects one.
    let reduced = settings.keep_refusal().reduce(fixture.clone().into(), Oracle::of(property))?;
    if reduced.counts.accepted == 0 {
        return Ok(files.clone());
    }
    let mut smaller = reduced.fixture(fixture.predicate);
    smaller.seed = fixture.seed;
    files_of(&smaller)
}

struct Property<'a, 'b> {
    original: &'a Fixture,
    fails: Fails<'b>,
    is_out_of_time: bool,
}

impl Test<Case> for Property<'_, '_> {
    fn run(&mut self, case: &Candidate<Case>, _: &[Candidate<Case>]) -> Outcome {
        let fixture = case.fixture(&self.original.predicate, self.original.reduction.clone());
        let Ok(files) = files_of(&fixture) else { return Outcome::Unresolved };
        let verdict = (self.fails)(&files);
        self.is_out_of_time = verdict.is_none();
        verdict.map_or(Outcome::Unresolved, Outcome::from)
    }

    fn should_stop(&self) -> bool {
        self.is_out_of_time
    }
}
