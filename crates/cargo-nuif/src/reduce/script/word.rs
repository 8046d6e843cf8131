//! One word of a command line that is typed in one directory and run in another.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt as _;
use std::path::{self, Path, PathBuf};

use super::shell;
use crate::reduce::subject::{Source, Surroundings};

/// What stands for each file of a candidate.
const PLACEHOLDERS: [&[u8]; 2] = [b"{}", b"{patch}"];

pub(super) struct Word(Vec<Piece>);

enum Piece {
    Literal(OsString),
    /// The path of the candidate's file of this index.
    File(usize),
}

impl Word {
    pub(super) fn file(index: usize) -> Self {
        Self(vec![Piece::File(index)])
    }

    /// A bare name is a file here if there is one, and otherwise is looked for in `PATH`.
    pub(super) fn script(path: &Path) -> Self {
        if path.exists() || has_directory(path) {
            Self::anchored(path)
        } else {
            Self::literal(path)
        }
    }

    /// A bare name is looked for in `PATH`, as a shell would.
    pub(super) fn program(word: &OsStr, sources: &[Source]) -> Self {
        if has_directory(word.as_ref()) {
            Self::argument(word, sources)
        } else {
            Self::template(word, sources)
        }
    }

    /// The path of a source leads to the candidate, and that of any other file keeps its meaning.
    pub(super) fn argument(word: &OsStr, sources: &[Source]) -> Self {
        let path = Path::new(word);
        let is_same = |source: &Source| source.path.canonicalize().ok() == path.canonicalize().ok();
        if let Some(index) = sources.iter().position(is_same).filter(|_| path.exists()) {
            return Self::file(index);
        }
        // A word such as `test` is more likely a subcommand than the directory of that name.
        if path.is_file() || (has_directory(path) && path.exists()) {
            return Self::anchored(path);
        }
        Self::template(word, sources)
    }

    /// Makes the path of a file that is copied into each run lead to that copy.
    pub(super) fn relocate(&mut self, surroundings: &Surroundings) {
        if let [Piece::Literal(path)] = &mut self.0[..]
            && Path::new(path).is_absolute()
            && let Some(way) = surroundings.way_to(path.as_ref())
        {
            *path = way.into();
        }
    }

    pub(super) fn literal(text: impl Into<OsString>) -> Self {
        Self(vec![Piece::Literal(text.into())])
    }

    pub(super) fn anchored(path: &Path) -> Self {
        Self::literal(path::absolute(path).unwrap_or(path.into()))
    }

    pub(super) fn template(word: &OsStr, sources: &[Source]) -> Self {
        let placeholders = &PLACEHOLDERS[..sources.len().min(PLACEHOLDERS.len())];
        let literal = |bytes| Piece::Literal(OsStr::from_bytes(bytes).into());
        let (mut pieces, mut rest) = (Vec::new(), word.as_bytes());
        while let Some((start, index)) = (0..rest.len()).find_map(|start| {
            Some((start, placeholders.iter().position(|it| rest[start..].starts_with(it))?))
        }) {
            pieces.extend([literal(&rest[..start]), Piece::File(index)]);
            rest = &rest[start + placeholders[index].len()..];
        }
        pieces.push(literal(rest));
        Self(pieces)
    }

    /// The word as it must be spelt after the `earlier` ones.
    pub(super) fn expand(&self, files: &[PathBuf], earlier: &[OsString]) -> OsString {
        let is_code = shell::is_code_next(earlier);
        let mut word = OsString::new();
        for piece in &self.0 {
            match *piece {
                Piece::Literal(ref text) => word.push(text),
                Piece::File(at) if is_code => word.push(shell::quoted(files[at].as_ref(), &word)),
                Piece::File(at) => word.push(&files[at]),
            }
        }
        word
    }
}

fn has_directory(path: &Path) -> bool {
    path.as_os_str().as_bytes().contains(&b'/')
}
