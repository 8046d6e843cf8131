//! The user's script or command, and how it is run.

mod capture;
mod run;
mod runner;
mod shell;
mod word;
mod workspace;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use nuif_property::__command::shell_word;
use rustix::io::Errno;

use capture::Capture;
pub(super) use run::{Ending, Run};
pub(super) use runner::{Limits, RunCounts, Runner};
use word::Word;
use workspace::Workspace;

use super::subject::{Source, Surroundings};
use crate::process::Group;

/// How the name of the directory that holds all runs begins.
pub(super) const ROOT_PREFIX: &str = "nuif-reduce-";

/// A program and its arguments, with places for the files of a candidate.
pub(super) struct Script {
    words: Vec<Word>,
    surroundings: Option<Surroundings>,
}

impl Script {
    /// A script that takes the files of a candidate as `$1` and `$2`.
    pub(super) fn new(test: &Path, sources: &[Source]) -> Self {
        let files = (0..sources.len()).map(Word::file);
        Self { words: [Word::script(test)].into_iter().chain(files).collect(), surroundings: None }
    }

    /// A command in which `{}` and `{patch}` stand for the files of a candidate.
    pub(super) fn command(program: &OsStr, arguments: &[OsString], sources: &[Source]) -> Self {
        let arguments = arguments.iter().map(|argument| Word::argument(argument, sources));
        let words = [Word::program(program, sources)].into_iter().chain(arguments).collect();
        Self { words, surroundings: None }
    }

    /// The same, for the candidates of a project. The program itself stays the user's own copy.
    pub(super) fn within(mut self, surroundings: Option<&Surroundings>) -> Self {
        if let Some(surroundings) = surroundings {
            self.words[1..].iter_mut().for_each(|word| word.relocate(surroundings));
        }
        Self { surroundings: surroundings.cloned(), ..self }
    }

    /// A shell command that runs where the user is, with the candidate as `{}` and as standard
    /// input. What it prints goes to `result`, and if it prints nothing, what it made of the file.
    pub(super) fn filter(command: &str, sources: &[Source], result: &Path) -> Self {
        let code = format!(
            r#"(cd "$1" && {command}
            ) >"$2" && if [ ! -s "$2" ]; then cat "$3" >"$2"; fi"#
        );
        let [sh, flag] = ["sh", "-c"].map(Word::literal);
        let code = Word::template(code.as_ref(), sources);
        let [here, result] = [".".as_ref(), result].map(Word::anchored);
        let words = vec![sh, flag, code, Word::literal("sh"), here, result, Word::file(0)];
        Self { words, surroundings: None }
    }

    fn words(&self, files: &[PathBuf]) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in &self.words {
            words.push(word.expand(files, &words));
        }
        words
    }

    fn spawn(&self, workspace: &Workspace, [stdout, stderr]: &[Capture; 2]) -> io::Result<Group> {
        let words = self.words(&workspace.files);
        let spawn = |program: &OsStr, arguments: &[OsString]| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(&workspace.start);
            command.env("PWD", &workspace.start).env("TMPDIR", workspace.tmp());
            command.env("NUIF_CACHE", workspace.cache());
            // As a file, standard input cannot block us if it is never read.
            let first = &workspace.files[0];
            command.stdin(if first.is_dir() { Stdio::null() } else { File::open(first)?.into() });
            Group::spawn(command.stdout(stdout.pipe.writer()?).stderr(stderr.pipe.writer()?))
        };
        spawn(&words[0], &words[1..]).or_else(|error| match Errno::from_io_error(&error) {
            // A script without `#!`, which a shell would run too.
            Some(Errno::NOEXEC) => spawn("/bin/sh".as_ref(), &words),
            Some(Errno::NOENT) if Path::new(&words[0]).exists() => Err(io::Error::other(
                "the interpreter on its #! line is missing, or that line ends in a carriage return",
            )),
            Some(Errno::NOENT) if is_command_line(words[0].as_ref()) => Err(io::Error::other(
                "there is no such program, and it looks like a command line\n\
                 Put a command last, after -- and without quotes: cargo nuif reduce FILE -- COMMAND {}\n\
                 For a pipeline: cargo nuif reduce FILE --match REGEX -- sh -c 'COMMAND {} | ...'",
            )),
            Some(Errno::ACCESS) => Err(io::Error::other("it is not an executable file")),
            _ => Err(error),
        })
    }

    /// The command line as a shell would take it.
    fn display(&self, files: &[PathBuf]) -> String {
        let quoted = |word: &OsString| shell_word(&word.to_string_lossy());
        Vec::from_iter(self.words(files).iter().map(quoted)).join(" ")
    }
}

/// Whether the user typed a space in it. The working directory that we put before it does not count.
fn is_command_line(program: &Path) -> bool {
    let typed = program.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(program);
    typed.to_string_lossy().contains(' ')
}
