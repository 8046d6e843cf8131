//! The user's script or command, and how it is run.

mod capture;
mod run;
mod runner;
mod workspace;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::io::Errno;

pub(super) use run::{Ending, Run};
pub(super) use runner::Runner;
use workspace::Workspace;

use crate::process::Group;

/// A command line with places for the files of a candidate.
pub(super) struct Script {
    program: Word,
    arguments: Vec<Word>,
}

enum Word {
    Literal(OsString),
    /// The path of the candidate's file of this index.
    File(usize),
}

impl Script {
    /// A script that takes the candidate's `files` as `$1`, `$2` and so on.
    pub(super) fn new(test: &Path, files: usize) -> Self {
        let is_here = test.exists() || test.components().count() > 1;
        let program = if is_here { anchored(test) } else { test.into() };
        Self { program: Word::Literal(program), arguments: (0..files).map(Word::File).collect() }
    }

    fn words(&self, files: &[PathBuf]) -> Vec<OsString> {
        let expand = |word: &Word| match word {
            Word::Literal(word) => word.clone(),
            Word::File(index) => files[*index].clone().into(),
        };
        [&self.program].into_iter().chain(&self.arguments).map(expand).collect()
    }

    fn spawn(&self, workspace: &Workspace) -> io::Result<Group> {
        let words = self.words(&workspace.files);
        let spawn = |program: &OsStr, arguments: &[OsString]| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(&workspace.directory);
            command.env("PWD", &workspace.directory).env("TMPDIR", &workspace.scratch);
            // As a file, standard input cannot block us if it is never read.
            command.stdin(File::open(&workspace.files[0])?);
            Group::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
        };
        spawn(&words[0], &words[1..]).or_else(|error| match Errno::from_io_error(&error) {
            // A script without `#!`, which a shell would run too.
            Some(Errno::NOEXEC) => spawn("/bin/sh".as_ref(), &words),
            Some(Errno::NOENT) if Path::new(&words[0]).exists() => Err(io::Error::other(
                "the interpreter on its #! line is missing, or that line ends in a carriage return",
            )),
            Some(Errno::ACCESS) => Err(io::Error::other("it is not an executable file")),
            _ => Err(error),
        })
    }

    /// The command line as a shell would take it.
    fn display(&self, files: &[PathBuf]) -> String {
        let quoted = |word: &OsString| {
            let word = word.to_string_lossy();
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-:./=,+@".contains(c);
            if !word.is_empty() && word.chars().all(is_plain) {
                word.into_owned()
            } else {
                format!("'{}'", word.replace('\'', r"'\''"))
            }
        };
        Vec::from_iter(self.words(files).iter().map(quoted)).join(" ")
    }
}

/// A path that still holds after a change of directory.
fn anchored(path: &Path) -> OsString {
    path::absolute(path).unwrap_or_else(|_| path.to_owned()).into()
}
