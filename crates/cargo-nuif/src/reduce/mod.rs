//! `cargo nuif reduce`: makes a file as small as it can be while a script finds it interesting.
//!
//! A [`subject`] turns inputs into files, a [`script`] is run on them, and a [`judge`] turns those
//! runs into answers for the algorithms of `nuif-reduce`, saving each gain to the [`output`].

mod directory;
mod document;
mod error;
mod format;
mod isolate;
mod judge;
mod lines;
mod options;
mod output;
mod preview;
mod progress;
mod report;
mod script;
mod shown_inputs;
mod subject;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex::bytes::{Regex, RegexBuilder};

use document::DocumentOptions;
use error::Error;
pub(crate) use isolate::Isolate;
use judge::{Criterion, Expected, Judge, Summary};
use options::{Options, Steering};
use output::suffixed;
use report::deliver;
use script::Script;
use subject::{Bytes, Nuif, Subject};

use crate::Status;

const EXIT_CODES: &str = "Exit code: 0 if there is a result, even after --time or Ctrl-C; 1 if a \
                          document is invalid or a patch does not apply; 2 for any other error.";

/// Make a file as small as it can be while it still shows a failure
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
#[command(override_usage = "cargo nuif reduce [OPTIONS] <TEST> <FILE>\n       \
                            cargo nuif reduce [OPTIONS] <FILE> -- <COMMAND>...")]
pub(crate) struct Reduce {
    /// A script that exits with 0 if $1 is interesting
    #[arg(value_name = "TEST")]
    first: PathBuf,
    /// Any file, or a fixture directory. A NUIF document (JSON, JSON5, CBOR or .nuif) is reduced as one
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    second: Option<PathBuf>,
    /// In place of TEST, a command that must keep failing in the same way; {} is the file
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Write the result here [default: in place, with a backup]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Standard output or standard error must match this too
    #[arg(long = "match", value_name = "REGEX", value_parser = pattern)]
    pattern: Option<Regex>,
    /// Minimise the number that the script prints last, and only then the size
    #[arg(long)]
    score: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    steering: Steering,
    #[command(flatten)]
    document: DocumentOptions,
}

fn pattern(text: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(text).multi_line(true).crlf(true).build()
}

impl Reduce {
    pub(crate) fn run(&self) -> Status {
        deliver(self.reduce().map(|summary| summary.report()), &self.options)
    }

    fn reduce(&self) -> Result<Summary, Error> {
        let (path, may_be_nuif) = (self.file(), !self.options.bytes);
        if may_be_nuif && path.is_dir() {
            return self.reduce_fixture();
        }
        if self.document != DocumentOptions::default() || (may_be_nuif && Nuif::is_named(path)) {
            return self.reduce_document(Bytes::read_nuif(path)?);
        }
        let file = Bytes::read(path)?;
        if may_be_nuif && Nuif::recognises(&file) {
            return self.reduce_document(file);
        }
        let reducer = nuif_reduce::file::reducer_with(path, self.steering.names());
        self.steering.check_passes(reducer.pass_names())?;
        let mut judge = self.judge(&file)?;
        judge.reduce(None, |bytes, oracle| Ok(reducer.run(bytes, oracle)?.value))?;
        if let Some(formatter) = &self.steering.format {
            judge.lay_out(|bytes| format::laid_out(formatter.as_deref(), &file.source, bytes))?;
        }
        let is_cramped = self.steering.format.is_none() && format::is_cramped(path, judge.result());
        Ok(Summary { is_cramped, ..judge.finish() })
    }

    fn judge<'a, S: Subject>(&self, subject: &'a S) -> Result<Judge<'a, S>, Error> {
        let sources = subject.sources();
        let (script, expected) = match self.command.split_first() {
            None => (Script::new(&self.first, sources), Expected::Success),
            Some((program, arguments)) => (
                Script::command(program, arguments, sources),
                Expected::Failure { name: sources[0].name.clone(), pinned: None },
            ),
        };
        let criterion =
            Criterion { expected, pattern: self.pattern.clone(), is_scored: self.score };
        let output =
            output::reserve(sources, &self.destinations(), &self.inputs(), self.steering.resume)?;
        let mut judge = Judge::new(subject, script, criterion, &self.options, Some(output))?;
        judge.steer(&self.steering).map(|()| judge)
    }

    fn file(&self) -> &Path {
        self.second.as_ref().unwrap_or(&self.first)
    }

    fn test_name(&self) -> String {
        let program = self.command.first().map_or(self.first.as_path(), Path::new);
        program.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn inputs(&self) -> Vec<&Path> {
        let DocumentOptions { patch, base, .. } = &self.document;
        let others = [&self.second, patch, base].into_iter().flatten();
        [&self.first].into_iter().chain(others).map(PathBuf::as_path).collect()
    }

    /// A patch follows its document elsewhere, so that the original two stay a pair.
    fn destinations(&self) -> Vec<PathBuf> {
        let DocumentOptions { patch, patch_out, .. } = &self.document;
        let beside = self.output.as_ref().map(|output| suffixed(output, ".patch.json"));
        let patch = patch.clone().map(|patch| patch_out.clone().or(beside).unwrap_or(patch));
        [self.output.as_deref().unwrap_or(self.file()).into()].into_iter().chain(patch).collect()
    }
}
