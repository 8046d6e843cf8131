//! The part of `reduce` that only NUIF has.

use std::path::{Path, PathBuf};

use nuif_document::fixture::{Fixture, Reduction};
use nuif_reduce::file::Names;
use nuif_reduce::nuif::{Case, Settings};

use super::error::Error;
use super::judge::Summary;
use super::subject::{Bytes, FixtureDirectory, Nuif, Subject};
use super::{Reduce, shown_inputs};
use crate::input::{self, is_fixture};
use crate::output_file::{parent, require_absent, write_directory};
use crate::print;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "NUIF")]
#[group(conflicts_with = "bytes")]
pub(super) struct DocumentOptions {
    /// Reduce this JSON patch too; the script gets it as $2
    #[arg(long, value_name = "FILE")]
    pub(super) patch: Option<PathBuf>,
    /// Write the reduced patch here [default: in place, or with -o, OUT.patch.json]
    #[arg(long, value_name = "FILE", requires = "patch")]
    pub(super) patch_out: Option<PathBuf>,
    /// Also write the result as a fixture, in this new directory
    #[arg(long, value_name = "DIR")]
    fixture: Option<PathBuf>,
    /// First narrow the difference from this passing document
    #[arg(long, value_name = "FILE")]
    pub(super) base: Option<PathBuf>,
    /// Take a patch that does not apply, and keep its error
    #[arg(long)]
    keep_refusal: bool,
    /// Never lift a child into its parent's place
    #[arg(long)]
    no_lift: bool,
}

impl Reduce {
    pub(super) fn reduce_document(&self, file: Bytes) -> Result<Summary, Error> {
        let options = &self.document;
        let mut subject = Nuif::decode(file)?;
        if let Some(path) = &options.patch {
            subject.add_patch(path)?;
            let case = subject.original();
            if let (Err(cause), false) =
                (case.document.clone().apply(&case.patch), options.keep_refusal)
            {
                return Err(Error::Patch(path.clone(), cause.into()));
            }
        }
        for destination in self.destinations().iter().filter(|path| path.exists()) {
            if is_fixture(parent(destination)) {
                print::remark(format_args!(
                    "warning: {} lies in a fixture, whose files must agree. To keep the fixture \
                     sound, reduce its directory",
                    destination.display()
                ));
            }
        }
        self.reduce_case(&subject)
    }

    pub(super) fn reduce_fixture(&self) -> Result<Summary, Error> {
        if self.document.patch.is_some() {
            return Err(Error::Usage("a fixture has its own patch, so it takes no --patch"));
        }
        let summary = self.reduce_case(&FixtureDirectory::read(self.file())?)?;
        summary.backups.iter().try_for_each(|backup| shown_inputs::drop_above(backup))?;
        Ok(summary)
    }

    /// All that can be refused without running the script is refused first.
    fn reduce_case(&self, subject: &impl Subject<Input = Case>) -> Result<Summary, Error> {
        let options = &self.document;
        let base = options.base.as_deref().map(read_base).transpose()?;
        if let Some(path) = &options.fixture {
            require_absent(path).map_err(Error::write(path))?;
        }
        let packaging = subject.original().packaging.as_ref();
        if packaging.is_some_and(|it| !it.required_capabilities.is_empty()) {
            print::remark(
                "warning: the package requires capabilities, whose rules candidates may break",
            );
        }

        if self.steering.format.is_some() || self.steering.names() == Names::Keep {
            print::remark("warning: --format and --keep-names do nothing for NUIF");
        }

        let mut judge = self.judge(subject)?;
        let mut fixture = None::<Fixture>;
        judge.reduce(options.base.as_deref(), |case, oracle| {
            let is_original = case == *subject.original();
            let reduced =
                options.settings(base.as_ref().filter(|_| is_original)).reduce(case, oracle)?;
            let mut latest = reduced.fixture(self.test_name());
            // It does not after an edit by the user, or when the reduction starts over.
            let leads_here = |earlier: &Fixture| {
                !is_original && earlier.reduction.minimized_hash == latest.reduction.original_hash
            };
            if let Some(earlier) = fixture.take().filter(leads_here) {
                latest.reduction = joined(earlier.reduction, latest.reduction);
            }
            fixture = Some(latest);
            Ok(reduced.case)
        })?;
        if let (Some(path), Some(fixture)) = (&options.fixture, fixture) {
            write_directory(path, &fixture.to_files()?).map_err(Error::write(path))?;
        }
        let mut summary = judge.finish();
        summary.outputs.extend(options.fixture.clone());
        Ok(summary)
    }
}

impl DocumentOptions {
    /// A patch that was not meant to be refused has been turned away by now.
    fn settings(&self, base: Option<&Case>) -> Settings {
        let mut settings = Settings::new().keep_refusal();
        if self.no_lift {
            settings = settings.keep_ancestors();
        }
        let Some(base) = base else { return settings };
        match base.package() {
            Some(package) => settings.base_package(package),
            None => settings.base(base.document.clone()),
        }
    }
}

fn read_base(path: &Path) -> Result<Case, Error> {
    if path.is_dir() {
        return Ok(input::fixture(path)?.0.into());
    }
    Ok(Nuif::decode(Bytes::read_nuif(path)?)?.original().clone())
}

/// The record of two rounds, of which the later began where the earlier ended.
fn joined(mut both: Reduction, later: Reduction) -> Reduction {
    both.minimized_hash = later.minimized_hash;
    both.minimized_entities = later.minimized_entities;
    both.predicate_evaluations += later.predicate_evaluations;
    both.invalid_candidates += later.invalid_candidates;
    both.uninteresting_candidates += later.uninteresting_candidates;
    both.duplicate_candidates += later.duplicate_candidates;
    both.steps.extend(later.steps);
    both
}
