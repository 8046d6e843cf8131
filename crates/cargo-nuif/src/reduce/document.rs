//! The part of `reduce` that only NUIF has.

use std::path::PathBuf;

use nuif_document::Document;
use nuif_document::fixture::{Fixture, Reduction};
use nuif_reduce::nuif::Settings;

use super::Reduce;
use super::error::Error;
use super::judge::Summary;
use super::subject::{Bytes, Nuif, Subject as _};
use crate::output_file::{require_absent, write_directory};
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
    #[arg(long, value_name = "DIR", conflicts_with = "keep_refusal")]
    fixture: Option<PathBuf>,
    /// First narrow the difference from this passing document
    #[arg(long, value_name = "FILE")]
    pub(super) base: Option<PathBuf>,
    /// Take a patch that does not apply, and keep its error
    #[arg(long, requires = "patch")]
    keep_refusal: bool,
    /// Never lift a child into its parent's place
    #[arg(long)]
    no_lift: bool,
}

impl Reduce {
    pub(super) fn reduce_document(&self, file: Bytes) -> Result<Summary, Error> {
        let options = &self.document;
        let (subject, base) = options.load(file)?;
        let mut judge = self.judge(&subject)?;
        let mut fixture = None::<Fixture>;
        judge.reduce(options.base.as_deref(), |case, oracle| {
            let is_original = case == *subject.original();
            let reduced =
                options.settings(base.as_ref().filter(|_| is_original)).reduce(case, oracle)?;
            let mut latest = reduced.fixture(self.test_name());
            if let Some(earlier) = fixture.take().filter(|_| !is_original) {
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
    /// The case and the base. All that can be refused without running the script is refused here.
    fn load(&self, file: Bytes) -> Result<(Nuif, Option<Document>), Error> {
        let mut subject = Nuif::decode(file)?;
        if let Some(path) = &self.patch {
            subject.add_patch(path)?;
            let case = subject.original();
            if let (Err(cause), false) =
                (case.document.clone().apply(&case.patch), self.keep_refusal)
            {
                return Err(Error::Patch(path.clone(), cause.into()));
            }
        }
        let base = self.base.as_ref().map(|path| Nuif::decode(Bytes::read(path)?)).transpose()?;
        base.iter().for_each(|base| subject.share_resources(base));
        if let Some(path) = &self.fixture {
            require_absent(path).map_err(Error::write(path))?;
        }
        if subject.requires_capabilities() {
            print::remark(
                "warning: the package requires capabilities, whose rules candidates may break",
            );
        }
        Ok((subject, base.map(|base| base.original().document.clone())))
    }

    fn settings(&self, base: Option<&Document>) -> Settings {
        let mut settings = Settings::new();
        if self.no_lift {
            settings = settings.keep_ancestors();
        }
        if self.keep_refusal {
            settings = settings.keep_refusal();
        }
        base.cloned().into_iter().fold(settings, Settings::base)
    }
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
