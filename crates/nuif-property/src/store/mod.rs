//! The directory of one property's stored cases and fixtures.

mod atomic;
mod case_file;
pub(crate) mod files;

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use atomic::write_atomically;
pub use case_file::{CaseFile, Stage};

use self::files::Allowance;
use crate::case::Limits;
use crate::fixture::Files;
use crate::tape::{Node, Token, TokenError};

const CASE_EXTENSION: &str = "case";
/// The case inside a fixture, which holds the inputs that are not stored as themselves.
const INPUTS: &str = "inputs.case";

/// A case or fixture, as read from the store.
#[derive(Debug)]
pub struct Stored {
    /// A fixture from another tool has none.
    pub case: Option<CaseFile>,
    /// The files of each value that is stored as itself. Empty for a plain case.
    pub values: Vec<Files>,
}

impl Stored {
    pub(crate) fn tape(&self) -> &[Node] {
        self.case.as_ref().map_or(&[], |case| &case.tape)
    }

    pub(crate) fn limits(&self) -> Option<Limits> {
        self.case.as_ref()?.limits
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    directory: PathBuf,
    /// Where an earlier release kept this property's files, if that was elsewhere.
    old_directory: Option<PathBuf>,
}

impl Store {
    pub(crate) fn new(directory: PathBuf) -> Self {
        Self { directory, old_directory: None }
    }

    pub(crate) fn also_reading(self, old_directory: PathBuf) -> Self {
        Self { old_directory: Some(old_directory).filter(|old| *old != self.directory), ..self }
    }

    pub(crate) fn directories(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.directory].into_iter().chain(&self.old_directory)
    }

    pub(crate) fn directory(&self) -> &Path {
        &self.directory
    }

    /// The cases and then the fixtures.
    pub(crate) fn list(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for directory in self.directories() {
            match files::entries(directory) {
                Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
                listed => paths.extend(listed?),
            }
        }
        paths.retain(|path| {
            path.is_dir() || path.extension().is_some_and(|end| end == CASE_EXTENSION)
        });
        paths.sort_by_key(|path| path.is_dir());
        Ok(paths)
    }

    /// An unshrunk case never takes the place of a file, which may be a final one.
    pub(crate) fn save_case(&self, case: &CaseFile) -> io::Result<PathBuf> {
        let path =
            self.directory.join(format!("{}.{CASE_EXTENSION}", Token::of(&case.tape).name()));
        if case.stage == Stage::Final || !path.exists() {
            write_atomically(&path, |temporary| write_case(temporary, case))?;
        }
        Ok(path)
    }

    /// Removes a case that shrinking has replaced, unless it is itself a final one.
    pub(crate) fn remove_unshrunk(&self, path: &Path) {
        if read_case(path).is_ok_and(|case| case.stage == Stage::Unshrunk) {
            let _ = fs::remove_file(path);
        }
    }

    /// The first value lies in the fixture itself, and the others in `2/`, `3/` and so on.
    pub(crate) fn save_fixture(&self, case: &CaseFile, values: &[Files]) -> io::Result<PathBuf> {
        let name = Token::of(&case.tape).name();
        let holds_these_inputs = |path: &Path| {
            read_case(&path.join(INPUTS))
                .is_ok_and(|stored| reads_alike(&stored.inputs, &case.inputs))
        };
        // After a generator has changed, the same choices may stand for another value.
        let mut path = self.directory.join(format!("{name}.fixture"));
        for copy in 2.. {
            if holds_these_inputs(&path) {
                return Ok(path);
            } else if !path.exists() {
                break;
            }
            path = self.directory.join(format!("{name}-{copy}.fixture"));
        }
        let written = write_atomically(&path, |temporary| write_fixture(temporary, case, values));
        // Another process may just have written the same fixture.
        if holds_these_inputs(&path) { Ok(path) } else { written.map(|()| path) }
    }
}

fn value_directory(fixture: &Path, index: usize) -> PathBuf {
    if index == 0 { fixture.to_owned() } else { fixture.join((index + 1).to_string()) }
}

/// A file that cannot be read back would fail every later run, so none is written.
fn write_case(path: &Path, case: &CaseFile) -> io::Result<()> {
    let too_large =
        |cause: TokenError| io::Error::new(io::ErrorKind::FileTooLarge, cause.to_string());
    Token::of(&case.tape).check_length().map_err(too_large)?;
    let text = case.to_text();
    { Allowance::FILE }.spend(text.len() as u64)?;
    fs::write(path, text)
}

fn write_fixture(fixture: &Path, case: &CaseFile, values: &[Files]) -> io::Result<()> {
    let mut allowance = Allowance::FIXTURE;
    for (index, value) in values.iter().enumerate() {
        let directory = value_directory(fixture, index);
        fs::create_dir_all(&directory)?;
        for (name, content) in value.iter() {
            if name == INPUTS
                || name.starts_with('.')
                || Path::new(name).file_name() != Some(name.as_ref())
            {
                return Err(io::Error::other(format!("a format may not name a file {name:?}")));
            }
            allowance.spend(content.len() as u64)?;
            fs::write(directory.join(name), content)?;
        }
    }
    write_case(&fixture.join(INPUTS), case)
}

fn read_case(path: &Path) -> Result<CaseFile, String> {
    CaseFile::read(&files::read(path).map_err(|error| error.to_string())?)
}

/// Reads a case file or a fixture directory. The error gives the place within it and the cause.
pub fn load(path: &Path) -> Result<Stored, String> {
    if !path.is_dir() {
        return Ok(Stored { case: Some(read_case(path)?), values: Vec::new() });
    }
    let inputs = path.join(INPUTS);
    let case = inputs.exists().then(|| read_case(&inputs)).transpose();
    let case = case.map_err(|cause| format!("{INPUTS}: {cause}"))?;
    let directories =
        (0..).map(|index| value_directory(path, index)).take_while(|path| path.is_dir());
    let mut allowance = Allowance::FIXTURE;
    let values = directories.map(|path| read_value(&path, &mut allowance));
    Ok(Stored { case, values: values.collect::<Result<_, _>>()? })
}

fn read_value(directory: &Path, allowance: &mut Allowance) -> Result<Files, String> {
    let mut value = Files::new();
    for path in files::entries(directory).map_err(|error| error.to_string())? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !path.is_dir() && name != INPUTS {
            let content = allowance.read(&path).map_err(|error| format!("{name}: {error}"))?;
            value = value.with(name, content);
        }
    }
    Ok(value)
}

/// Whether the inputs that both lists have show the same values. Order and spacing within a value
/// are ignored, since a hash map prints in a different order every time.
pub(crate) fn reads_alike(left: &[(String, String)], right: &[(String, String)]) -> bool {
    let letters = |(_, value): &(String, String)| {
        let mut letters: Vec<u8> = crate::text::printable(value).into_bytes();
        letters.retain(u8::is_ascii_graphic);
        letters.sort_unstable();
        letters
    };
    left.iter().zip(right).all(|(left, right)| letters(left) == letters(right))
}
