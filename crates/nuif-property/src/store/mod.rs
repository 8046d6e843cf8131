//! The directory of one property's stored cases and fixtures.

mod atomic;
mod case_file;
pub(crate) mod files;
mod shown;

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use atomic::write_atomically;
pub use case_file::{CaseFile, Stage};
pub(crate) use shown::{Comparer, Unordered};

use self::files::Allowance;
use crate::case::Limits;
use crate::fixture::Files;
use crate::supply::Changes;
use crate::tape::{Fingerprint, Named, Token, TokenError};

const CASE: &str = "case";
const FIXTURE: &str = "fixture";
/// Keeps git from changing the line ends in a fixture, whose files may be binary.
const GIT_ATTRIBUTES: (&str, &str) = (".gitattributes", "* -text\n");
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
    pub(crate) fn choices(&self) -> &Named {
        const NONE: &Named = &Named { nodes: Vec::new(), labels: None };
        self.case.as_ref().map_or(NONE, |case| &case.choices)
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

    fn entries(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for directory in self.directories() {
            match files::entries(directory) {
                Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
                listed => paths.extend(listed?),
            }
        }
        Ok(paths)
    }

    /// The cases and then the fixtures.
    pub(crate) fn list(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = self.entries()?;
        paths.retain(|path| is_replayed(path));
        paths.sort_by_key(|path| path.is_dir());
        Ok(paths)
    }

    /// Files that seem to be cases by their name or their content, but that no run replays.
    pub(crate) fn strays(&self) -> impl Iterator<Item = PathBuf> {
        self.entries().unwrap_or_default().into_iter().filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let has_content = || files::read(path).is_ok_and(|bytes| CaseFile::is_one(&bytes));
            !is_replayed(path)
                && (name.split('.').skip(1).any(|it| it.trim() == CASE) || has_content())
        })
    }

    /// Stores a case, unless it is there already. The only file that this ever changes or removes is
    /// an unshrunk case, and only once the one that is `replacing` it is written.
    pub(crate) fn save_case(
        &self,
        case: &CaseFile,
        replacing: Option<&Path>,
    ) -> io::Result<PathBuf> {
        let unshrunk = |path: &Path| read_case(path).ok().filter(|it| it.stage == Stage::Unshrunk);
        let path = self.place_for(case, CASE);
        let replaced =
            replacing.filter(|old| *old != path).and_then(|old| Some((old, unshrunk(old)?)));
        let same = unshrunk(&path).filter(|_| case.stage == Stage::Final);
        let is_new = same.is_some() || !path.exists();
        if is_new {
            let earlier = same.iter().chain(replaced.iter().map(|(_, case)| case));
            let comments = earlier.flat_map(|case| case.comments.clone()).collect();
            write_atomically(&path, |it| write_case(it, &CaseFile { comments, ..case.clone() }))?;
        }
        if let Some((old, _)) = replaced.filter(|(_, old)| is_new || old.comments.is_empty()) {
            let _ = fs::remove_file(old);
        }
        Ok(path)
    }

    /// The first value lies in the fixture itself, and the others in `2/`, `3/` and so on.
    pub(crate) fn save_fixture(&self, case: &CaseFile, values: &[Files]) -> io::Result<PathBuf> {
        let path = self.place_for(case, FIXTURE);
        let written = if path.exists() {
            Ok(())
        } else {
            write_atomically(&path, |it| write_fixture(it, case, values))
        };
        // Another process may just have written the same fixture.
        if holds(&path, case) { Ok(path) } else { written.map(|()| path) }
    }

    /// The entry that holds this case, whatever it has been renamed to, or else a free name. After a
    /// generator has changed, the same choices may stand for other values.
    fn place_for(&self, case: &CaseFile, extension: &str) -> PathBuf {
        let mut entries = self.list().unwrap_or_default().into_iter();
        entries
            .find(|path| path.is_dir() == (extension == FIXTURE) && holds(path, case))
            .unwrap_or_else(|| {
                let name = Token::of(&case.choices).name();
                let mut path = self.directory.join(format!("{name}.{extension}"));
                for copy in 2.. {
                    if !path.exists() || holds(&path, case) {
                        break;
                    }
                    path = self.directory.join(format!("{name}-{copy}.{extension}"));
                }
                path
            })
    }

    /// Rewrites the case of an entry in place. One in the folder of an earlier release then moves.
    pub(crate) fn upgrade(&self, path: &Path, case: &CaseFile) -> io::Result<PathBuf> {
        let attributes = path.join(GIT_ATTRIBUTES.0);
        if path.is_dir() && !attributes.exists() {
            write_atomically(&attributes, |it| fs::write(it, GIT_ATTRIBUTES.1))?;
        }
        write_atomically(&case_path(path), |it| write_case(it, case))?;
        let home = self.directory.join(path.file_name().unwrap_or_default());
        if home.exists() {
            return Ok(path.to_owned());
        }
        fs::create_dir_all(&self.directory)?;
        fs::rename(path, &home).map(|()| home)
    }
}

fn is_replayed(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|extension| extension == CASE)
}

/// The cases and fixtures in a property's folder, or else the one that `path` is.
pub(crate) fn entries_at(path: &Path) -> Vec<PathBuf> {
    let entries = Store::new(path.to_owned()).list().unwrap_or_default();
    let is_entry = |it: &PathBuf| {
        !it.ends_with(INPUTS) && it.extension().is_some_and(|end| end == CASE || end == FIXTURE)
    };
    if entries.iter().any(is_entry) { entries } else { vec![path.to_owned()] }
}

/// The fixture that was stored together with a case file, if it is still there.
pub(crate) fn fixture_beside(case: &Path) -> Option<PathBuf> {
    Some(case.with_extension(FIXTURE)).filter(|fixture| case.is_file() && fixture.is_dir())
}

fn case_path(entry: &Path) -> PathBuf {
    if entry.is_dir() { entry.join(INPUTS) } else { entry.to_owned() }
}

/// The same choices under other names are another case. Version 1 replays them whatever the names.
fn holds(entry: &Path, case: &CaseFile) -> bool {
    let tape = |case: &CaseFile| Fingerprint::of(&case.choices.clone().into_tape());
    read_case(&case_path(entry)).is_ok_and(|stored| {
        let has_choices = match stored.choices.labels {
            Some(_) => Token::of(&stored.choices) == Token::of(&case.choices),
            None => tape(&stored) == tape(case),
        };
        has_choices && shows_alike(&stored, case)
    })
}

fn shows_alike(old: &CaseFile, new: &CaseFile) -> bool {
    let comparer = Comparer { changes: &Changes::default(), unordered: Unordered::SetsAndMaps };
    comparer.differences(&old.inputs, &new.inputs).is_empty()
}

fn value_directory(fixture: &Path, index: usize) -> PathBuf {
    if index == 0 { fixture.to_owned() } else { fixture.join((index + 1).to_string()) }
}

/// A file that cannot be read back would fail every later run, so none is written.
fn write_case(path: &Path, case: &CaseFile) -> io::Result<()> {
    let too_large =
        |cause: TokenError| io::Error::new(io::ErrorKind::FileTooLarge, cause.to_string());
    Token::of(&case.choices).check_length().map_err(too_large)?;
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
    fs::write(fixture.join(GIT_ATTRIBUTES.0), GIT_ATTRIBUTES.1)?;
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
