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
mod project;
mod report;
mod script;
mod shown_inputs;
mod subject;
mod tree;
mod walk;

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
use subject::{Bytes, Nuif, Subject, has_neighbours};

use crate::Status;
use crate::input::fixture_directories;

const EXIT_CODES: &str = "Exit code: 0 if there is a result, even after --time or Ctrl-C; 1 if a \
                          document is invalid or a patch does not apply; 2 for any other error.";

/// Make a file or a directory as small as it can be while it still shows a failure
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
#[command(override_usage = "cargo nuif reduce [OPTIONS] <TEST> <FILE>...\n       \
                            cargo nuif reduce [OPTIONS] <FILE>... -- <COMMAND>...")]
pub(crate) struct Reduce {
    /// A script that exits with 0 if $1 is interesting
    #[arg(value_name = "TEST")]
    first: PathBuf,
    /// Any files, or one directory. A NUIF document (JSON, JSON5, CBOR or .nuif) is reduced as one
    #[arg(value_name = "FILE", required_unless_present = "command")]
    rest: Vec<PathBuf>,
    /// In place of TEST, a command that must keep failing in the same way; {} is the file
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Write the result here [default: in place, with a backup]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Copy this file or folder into each run, but do not reduce it
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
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
        let has_nuif_flags = self.document != DocumentOptions::default();
        let is_alone = self.files().len() == 1 && self.with.is_empty();
        if has_nuif_flags && !is_alone {
            return Err(Error::Usage("the flags for NUIF take one document, and no --with"));
        }
        if self.files().len() == 1 && path.is_dir() {
            let is_fixture =
                has_nuif_flags || (may_be_nuif && !fixture_directories(path).is_empty());
            return match (is_fixture, is_alone) {
                (true, true) => self.reduce_fixture(),
                (true, false) => Err(Error::Usage("a fixture takes no --with")),
                (false, _) => self.reduce_directory(),
            };
        }
        if !is_alone {
            let files = self.files().into_iter().map(Bytes::read).collect::<Result<_, _>>()?;
            return self.reduce_named(files);
        }
        if has_nuif_flags || (may_be_nuif && Nuif::is_named(path)) {
            return self.reduce_document(Bytes::read_nuif(path)?);
        }
        let file = Bytes::read(path)?;
        if may_be_nuif && Nuif::recognises(&file) {
            return self.reduce_document(file);
        }
        if has_neighbours(&file) {
            return self.reduce_named(vec![file]);
        }
        let reducer = nuif_reduce::file::reducer_with(path, self.steering.names());
        self.steering.check_passes(reducer.pass_names())?;
        let mut judge = self.judge(&file)?;
        judge.reduce(None, |bytes, oracle| Ok(reducer.run(bytes, oracle)?.value))?;
        if let Some(formatter) = &self.steering.format {
            let laid_out = |it: &Vec<u8>| format::laid_out(formatter.as_deref(), &file.source, it);
            judge.lay_out("the result", laid_out)?;
        }
        let is_cramped = self.steering.format.is_none() && format::is_cramped(path, judge.result());
        Ok(Summary { is_cramped, ..judge.finish() })
    }

    fn judge<'a, S: Subject>(&self, subject: &'a S) -> Result<Judge<'a, S>, Error> {
        let sources = subject.sources();
        let (script, expected) = match self.command.split_first() {
            None => (Script::new(&self.first, sources), Expected::Success),
            Some((program, arguments)) => (
                Script::command(program, &self.spelled_out(arguments), sources),
                Expected::Failure { names: subject.file_names(), pinned: None },
            ),
        };
        let criterion =
            Criterion { expected, pattern: self.pattern.clone(), is_scored: self.score };
        let destinations = match &self.output {
            Some(folder) if self.files().len() > 1 => {
                project::destinations_in(folder, &subject.file_names())?
            }
            _ => self.destinations(),
        };
        let output = output::reserve(sources, &destinations, &self.inputs(), self.steering.resume)?;
        let script = script.within(subject.surroundings());
        let mut judge = Judge::new(subject, script, criterion, &self.options, Some(output))?;
        judge.steer(&self.steering).map(|()| judge)
    }

    /// A `{}` that stands alone becomes all of the files, whose paths lead to their candidates.
    fn spelled_out(&self, arguments: &[OsString]) -> Vec<OsString> {
        let words = |word: &OsString| match self.files() {
            files if word == "{}" => files.into_iter().map(OsString::from).collect(),
            _ => vec![word.clone()],
        };
        arguments.iter().flat_map(words).collect()
    }

    /// There is at least one. Before a command, the first word is a file too.
    fn files(&self) -> Vec<&Path> {
        let first = Some(&self.first).filter(|_| !self.command.is_empty());
        first.into_iter().chain(&self.rest).map(PathBuf::as_path).collect()
    }

    fn file(&self) -> &Path {
        self.files()[0]
    }

    fn test_name(&self) -> String {
        let program = self.command.first().map_or(self.first.as_path(), Path::new);
        program.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn inputs(&self) -> Vec<&Path> {
        let DocumentOptions { patch, base, .. } = &self.document;
        let others = [patch, base].into_iter().flatten().chain(&self.rest).chain(&self.with);
        [&self.first].into_iter().chain(others).map(PathBuf::as_path).collect()
    }

    /// A patch follows its document elsewhere, so that the original two stay a pair.
    fn destinations(&self) -> Vec<PathBuf> {
        let DocumentOptions { patch, patch_out, .. } = &self.document;
        let beside = self.output.as_ref().map(|output| suffixed(output, ".patch.json"));
        let patch = patch.clone().map(|patch| patch_out.clone().or(beside).unwrap_or(patch));
        let files = self.output.as_deref().map_or_else(|| self.files(), |output| vec![output]);
        files.into_iter().map(PathBuf::from).chain(patch).collect()
    }
}
