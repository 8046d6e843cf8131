//! The places where one file names another.
//!
//! They are found by looking at the text, with no preprocessor and no macros. A wrong guess costs a
//! test, since every candidate is tested.

mod c;
mod rust;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use super::{Project, Role};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

type Span = Range<usize>;
/// A part of a file, and what takes its place.
type Splice = (Span, Vec<u8>);

/// The files that a Rust file names by `mod`, or a C file by `#include "…"`, among those that exist.
///
/// ```
/// use std::path::Path;
///
/// let exists = |path: &Path| path == Path::new("src/lexer/mod.rs");
/// let found = nuif_reduce::project::references("src/lib.rs".as_ref(), b"pub mod lexer;", exists);
/// assert_eq!(found, [Path::new("src/lexer/mod.rs")]);
/// ```
pub fn references(path: &Path, content: &[u8], exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    mentions(path, content).iter().filter_map(|it| it.resolve(path, &exists)).collect()
}

fn mentions(path: &Path, content: &[u8]) -> Vec<Mention> {
    let start = content.len() - without_mark(content).len();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => rust::modules(path, content, start),
        // Headers and their kin go by too many extensions to list.
        _ => c::includes(content, start),
    }
}

fn without_mark(content: &[u8]) -> &[u8] {
    content.strip_prefix(BYTE_ORDER_MARK).unwrap_or(content)
}

/// A `mod name;` with its attributes, or an `#include "name"`.
pub(super) struct Mention {
    span: Span,
    form: Form,
    /// Where the file may be, relative to the folder of the one that names it, the likeliest first.
    places: Vec<PathBuf>,
}

#[derive(PartialEq)]
enum Form {
    Module,
    Include,
}

impl Mention {
    fn resolve(&self, host: &Path, exists: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        let folder = host.parent()?;
        let mut places = self.places.iter().map(|place| normalized(&folder.join(place)));
        places.find(|place| place != host && exists(place))
    }

    /// The header that a compiler would find on its search path, which is not known here.
    fn search(&self, host: &Path, project: &Project) -> Option<PathBuf> {
        let name = self.places.first().filter(|_| self.is_include())?;
        let mut paths = project.files().map(|(path, _)| path);
        paths.find(|&path| path != host && path.ends_with(name)).map(Path::to_owned)
    }

    pub(super) fn is_include(&self) -> bool {
        self.form == Form::Include
    }

    pub(super) fn removal(&self) -> Splice {
        (self.span.clone(), Vec::new())
    }

    pub(super) fn inlining(&self, content: &[u8]) -> Splice {
        let (content, Span { start, end }) = (without_mark(content), self.span.clone());
        match self.form {
            Form::Module => (end - 1..end, [b" {\n", content, b"\n}"].concat()),
            Form::Include => (start..end, [content, b"\n"].concat()),
        }
    }
}

/// Without `.`, and without `..` where that is possible.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            _ => result.push(component),
        }
    }
    result
}

/// Makes replacements that are in order and do not overlap.
pub(super) fn splice(content: &[u8], splices: impl IntoIterator<Item = Splice>) -> Vec<u8> {
    let (mut result, mut done) = (Vec::new(), 0);
    for (span, bytes) in splices {
        result.extend(&content[done..span.start]);
        result.extend(bytes);
        done = span.end;
    }
    result.extend(&content[done..]);
    result
}

pub(super) struct Reference {
    pub(super) mention: Mention,
    pub(super) target: PathBuf,
}

/// The references within a project, by the file that has them, which is their host. A companion is no
/// host, since it cannot be changed.
pub(super) struct Graph<'a>(BTreeMap<&'a Path, Vec<Reference>>);

impl<'a> Graph<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        let references = |host: &Path, content: &[u8]| {
            let resolve = |mention: Mention| {
                let beside = mention.resolve(host, |path| project.get(path).is_some());
                let target = beside.or_else(|| mention.search(host, project))?;
                Some(Reference { mention, target })
            };
            mentions(host, content).into_iter().filter_map(resolve).collect()
        };
        let hosts = project.entries.iter().filter(|(_, entry)| entry.role != Role::Companion);
        Self(hosts.map(|(path, entry)| (&**path, references(path, &entry.content))).collect())
    }

    pub(super) fn hosts(&self) -> impl Iterator<Item = (&'a Path, &[Reference])> {
        self.0.iter().map(|(&host, references)| (host, references.as_slice()))
    }

    pub(super) fn from(&self, host: &Path) -> &[Reference] {
        self.0.get(host).map_or(&[], Vec::as_slice)
    }

    /// The files that have exactly one host.
    pub(super) fn named_by_one(&self) -> Vec<&Path> {
        let mut pairs = Vec::new();
        for (host, references) in self.hosts() {
            pairs.extend(references.iter().map(|it| (it.target.as_path(), host)));
        }
        pairs.sort();
        pairs.dedup();
        let by_target = pairs.chunk_by(|a, b| a.0 == b.0);
        by_target.filter(|hosts| hosts.len() == 1).map(|hosts| hosts[0].0).collect()
    }
}
