//! `cargo nuif explore`, `list`, `cases` and `import`: the commands that run a workspace's properties.
//!
//! A [`build`] gives test binaries, and each [`property`] is found in one of them. A [`campaign`]
//! shares the cores among the properties and keeps a record of each, which becomes the [`output`].
//! The search itself happens in the test binaries.

mod build;
mod campaign;
mod cases;
mod error;
mod import;
mod list;
mod output;
mod property;
mod selection;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::time::Duration;

pub(crate) use build::serve_cargo_if_asked;
use build::{CargoOptions, Workspace};
use campaign::{Campaign, Goal, Plan};
pub(crate) use cases::Cases;
use error::Error;
pub(crate) use import::Import;
pub(crate) use list::List;
use output::{Page, Progress};
use selection::Selection;

use crate::units::{bytes, cores, time};
use crate::{Status, print};

const EXIT_CODES: &str = "Exit code: 0 if nothing was found, even after Ctrl-C; 1 if there is a \
                          finding, new or stored; 2 for any error, such as a property that \
                          completed no case or was stuck in one at the end.";

/// Search the properties of a workspace for failures, guided by coverage
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Explore {
    #[command(flatten)]
    selection: Selection,
    /// Explore properties that have `#[ignore]` too
    #[arg(long)]
    include_ignored: bool,
    /// Stop this long after the build [default: at Ctrl-C]
    #[arg(long, value_name = "TIME", value_parser = time)]
    time: Option<Duration>,
    /// Stop at the first finding
    #[arg(long)]
    fail_fast: bool,
    /// Run this many workers at once [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Derive the workers' seeds from this number [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A case that takes longer is a finding
    #[arg(long, value_name = "TIME", value_parser = time)]
    timeout: Option<Duration>,
    /// A case that holds more, such as 500M or 2G, is a finding
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Keep the corpus here [default: nuif-corpus in the target directory]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Do not search, but remove the cases that add nothing to the corpus
    #[arg(long)]
    minimize: bool,
    /// Write the summary here too, as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cargo: CargoOptions,
}

impl Explore {
    pub(crate) fn run(&self) -> Status {
        self.explore().unwrap_or_else(if self.json { print::json_error } else { print::error })
    }

    fn explore(&self) -> Result<Status, Error> {
        let workspace = Workspace::open(&self.cargo)?;
        let page = self.report.as_deref().map(Page::reserve).transpose()?;
        let plan = self.plan(&workspace)?;
        let found = property::find(&workspace.build_instrumented()?)?;
        let properties = self.selection.explorable(found, self.include_ignored)?;
        let progress = Progress::new(&plan, properties.len());
        let outcome =
            Campaign::new(&plan, &properties, progress).run().map_err(Error::Processes)?;
        let printed = match self.json {
            true => print::json(&output::json(&outcome)),
            false => print::line(output::text(&outcome)),
        };
        // A failure to write one must not cost the other. The summary is out, so it gets no JSON.
        let written = page.map_or(Ok(()), |page| page.write(&outcome));
        Ok(printed
            .map_err(Error::from)
            .and(written)
            .map_or_else(print::error, |()| outcome.status()))
    }

    fn plan(&self, workspace: &Workspace) -> Result<Plan, Error> {
        let corpus = self.corpus.clone().unwrap_or_else(|| workspace.target().join("nuif-corpus"));
        // Each test runs in the directory of its package.
        let corpus = path::absolute(&corpus).map_err(Error::write(&corpus))?;
        fs::create_dir_all(&corpus).map_err(Error::write(&corpus))?;
        Ok(Plan {
            goal: if self.minimize { Goal::Minimize } else { Goal::Search },
            corpus,
            jobs: self.jobs.unwrap_or_else(cores).get(),
            time: self.time,
            fails_fast: self.fail_fast,
            seed: self.seed.unwrap_or_else(Plan::random_seed),
            shard: self.selection.shard,
            timeout: self.timeout,
            memory: self.memory,
        })
    }
}
