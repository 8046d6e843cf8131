//! One module for each kind of measurement.

mod bridges;
mod build;
mod editing;
mod edits;
mod exploring;
mod files;
mod finding;
mod given;
mod growth;
mod large;
mod passes;
mod races;
mod reach;
mod reducing;
mod repeats;
mod shrinking;
mod throughput;

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::ValueEnum;
use serde_json::Value;

pub(crate) use self::editing::print_editing_row;
pub(crate) use self::large::print_long_list;
pub(crate) use self::reducing::print_reduction;
use crate::{Options, Result};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Table {
    /// The thirteen shrinking challenges
    Challenges,
    /// The challenges through `from_proptest` and `from_quickcheck`, beside those tools
    Bridges,
    /// The challenges, written in other ways
    Restyled,
    /// Shrinking problems of other shapes
    Shapes,
    /// Shrinking problems of varied kinds
    Varied,
    /// As many of the same kinds, which were set aside while the shrinker was tuned
    SetAside,
    /// The bugs of the example editor
    Bugs,
    /// Generation, in the profile of this build
    Throughput,
    /// Generation, in the unoptimised profile
    Unoptimised,
    /// Rare values in a default run
    Needles,
    /// Shares of edges and ordinary values
    Mix,
    /// Repeated cases in a default run
    Repeats,
    /// Bugs in search trees, from derived generators and a precondition
    Trees,
    /// Bugs behind a precondition, in workloads on which the search is not tuned
    HeldOut,
    /// Races, beside shuttle's schedulers
    Races,
    /// Shrinking 100,000 elements
    LongLists,
    /// The cost of shrinking at one size and at ten times that size
    Growth,
    /// Shrinking from large given values
    Given,
    /// Deeply nested generators
    Nesting,
    /// Generation of NUIF edits
    Edits,
    /// Generating and shrinking for an editor, at 800 and 8,000 entities
    Editing,
    /// The clean build of a crate with one test
    Build,
    /// Each shrinking pass left out in turn; one that is rarely needed shows only with `-s 100`
    Passes,
    /// The editor's faults, reduced from large NUIF cases
    Buried,
    /// Plain ddmin, hierarchical ddmin and the NUIF reducer
    Reducers,
    /// Reducing documents of up to 8,192 entities
    LargeDocuments,
    /// Sizes and runs of `cargo nuif reduce` on a folder of cases
    Files,
    /// Its CPU time, its gain from a second job, and a 100 MB file
    FileCosts,
    /// Passing cases in a worker and in process
    Isolation,
    /// A slow property on one thread and on two
    Threads,
    /// The time to find deep bugs, beside cargo-fuzz
    Exploring,
    /// Exploring beside plain search, on bugs that need a large input
    LargeInputs,
    /// Exploring with one worker and with two
    Workers,
    /// Ten minutes of exploring each of our readers
    Readers,
}

impl Table {
    pub(crate) fn all() -> &'static [Self] {
        Self::value_variants()
    }

    /// The table as Markdown.
    pub(crate) fn measure(self, options: &Options) -> Result<String> {
        let grid = match self {
            Self::Challenges => shrinking::challenges(options),
            Self::Bridges => bridges::side_by_side(options),
            Self::Restyled => shrinking::restyled(options),
            Self::Shapes => shrinking::shapes(options),
            Self::Varied => shrinking::varied(options),
            Self::SetAside => shrinking::set_aside(options),
            Self::Bugs => shrinking::bugs(options),
            Self::Throughput => throughput::here(options),
            Self::Unoptimised => return throughput::unoptimised(options),
            Self::Needles => reach::needles(options),
            Self::Mix => reach::mix(options),
            Self::Repeats => repeats::shares(options),
            Self::Trees => finding::trees(options),
            Self::HeldOut => finding::held_out(options),
            Self::Races => races::side_by_side(options),
            Self::LongLists => large::long_lists(options)?,
            Self::Growth => growth::tenfold(options),
            Self::Given => given::values(options),
            Self::Nesting => large::nesting(options),
            Self::Edits => edits::speed(options),
            Self::Editing => editing::large_documents(options)?,
            Self::Build => build::clean_builds(options)?,
            Self::Passes => passes::left_out(options),
            Self::Buried => reducing::buried(options)?,
            Self::Reducers => reducing::side_by_side(options)?,
            Self::LargeDocuments => reducing::growth(options)?,
            Self::Files => files::sizes(options)?,
            Self::FileCosts => files::costs(options)?,
            Self::Isolation => exploring::isolation(options)?,
            Self::Threads => exploring::threads(options)?,
            Self::Exploring => exploring::needles(options)?,
            Self::LargeInputs => exploring::large_inputs(options)?,
            Self::Workers => exploring::scaling(options)?,
            Self::Readers => exploring::readers(options)?,
        };
        Ok(grid.to_string())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn cargo(directory: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(directory).arg("--quiet");
    command
}

/// Builds the command in release, and gives its path.
fn cargo_nuif() -> Result<PathBuf> {
    let arguments = ["build", "--release", "-p", "cargo-nuif", "--message-format", "json"];
    let messages = output(cargo(workspace()).args(arguments))?;
    let mut messages = messages.lines().filter_map(|it| it.parse::<Value>().ok());
    let path = messages.find_map(|message| message["executable"].as_str().map(PathBuf::from));
    Ok(path.ok_or("cargo built no binary")?)
}

/// What a command that succeeds prints.
fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
