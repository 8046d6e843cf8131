//! The directory of a corpus. Workers share it, and learn from each other's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io, mem};

use super::corpus::{Corpus, MOST_ENTRIES};
use crate::store::{files, write_atomically};
use crate::tape::{Node, Token};

const EXTENSION: &str = "choices";
/// Past this, files that add no coverage are deleted, whoever wrote them.
const MOST_FILES: usize = 2 * MOST_ENTRIES;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// Never deleted: it has yet to run, cannot be read, or fails.
    Unjudged,
    /// Deleted only on request or for room, since another build may get more out of it.
    Judged,
    /// Written by this worker, and deleted when a smaller case replaces it.
    Own,
}

pub(super) struct Directory {
    path: PathBuf,
    files: BTreeMap<String, Standing>,
    /// The smallest comes last.
    unread: Vec<(u64, String)>,
    warnings: BTreeSet<String>,
}

impl Directory {
    /// The `fatal` files are not read.
    pub(super) fn new(path: PathBuf, fatal: &[String]) -> Self {
        let files = fatal.iter().map(|file| (file.clone(), Standing::Unjudged)).collect();
        Self { path, files, unread: Vec::new(), warnings: BTreeSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.files.len()
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings).into_iter().collect()
    }

    pub(super) fn look_for_files(&mut self) {
        let Ok(entries) = fs::read_dir(&self.path) else { return };
        let mut known = mem::take(&mut self.files);
        for entry in entries.flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            if name.strip_suffix(EXTENSION).is_some_and(|stem| stem.ends_with('.')) {
                let standing = known.remove(&name).unwrap_or_else(|| {
                    self.unread.push((entry.metadata().map_or(0, |it| it.len()), name.clone()));
                    Standing::Unjudged
                });
                self.files.insert(name, standing);
            }
        }
        self.unread.sort_unstable_by(|left, right| right.cmp(left));
    }

    pub(super) fn next_unread(&mut self) -> Option<(String, Vec<Node>)> {
        loop {
            let (_, name) = self.unread.pop()?;
            let path = self.path.join(&name);
            let cause = match files::read(&path).map(|bytes| Token::read(&files::text(&bytes))) {
                Ok(Ok(tape)) => return Some((name, tape.into_tape())),
                // Another worker has replaced it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                Err(error) => error.to_string(),
                Ok(Err(error)) => error.to_string(),
            };
            self.warnings.insert(format!("cannot read {}: {cause}", path.display()));
        }
    }

    pub(super) fn mark_judged(&mut self, file: &str) {
        self.files.insert(file.to_owned(), Standing::Judged);
    }

    pub(super) fn save(&mut self, corpus: &mut Corpus) {
        for entry in corpus.unsaved() {
            let token = Token::unnamed(entry.tree.nodes());
            let name = entry.file.insert(format!("{}.{EXTENSION}", token.name()));
            if self.files.contains_key(name) {
                continue;
            }
            let write = |temporary: &_| fs::write(temporary, format!("{token}\n"));
            match write_atomically(&self.path.join(&name), write) {
                Ok(()) => _ = self.files.insert(name.clone(), Standing::Own),
                Err(error) => {
                    let directory = self.path.display();
                    self.warnings.insert(format!("cannot write to {directory}: {error}"));
                }
            }
        }
    }

    pub(super) fn tidy(&mut self, corpus: &mut Corpus) {
        self.save(corpus);
        if self.files.len() > MOST_FILES {
            self.prune(corpus);
        }
        self.delete_spare(corpus, Standing::Own);
    }

    pub(super) fn prune(&mut self, corpus: &Corpus) {
        self.delete_spare(corpus, Standing::Judged);
    }

    fn delete_spare(&mut self, corpus: &Corpus, standing: Standing) {
        // Without coverage there is no telling which files are spare.
        if corpus.covered() == 0 && standing != Standing::Own {
            return;
        }
        let needed: BTreeSet<&String> = corpus.files().collect();
        self.files.retain(|name, its| {
            *its != standing
                || needed.contains(name)
                || fs::remove_file(self.path.join(name)).is_err()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tape::Kind;

    /// An entry of version 1: three groups around the integer 7.
    const SAMPLE: &str = "hgEAAAAGB8SXAa8\n";

    #[test]
    fn the_corpus_of_version_1_is_read_whole() {
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1/corpus");
        let mut entries = Directory::new(sample.into(), &[]);
        entries.look_for_files();
        let (name, tape) = entries.next_unread().unwrap();
        assert_eq!(name, format!("{}.{EXTENSION}", Token::unnamed(&tape).name()));
    }

    #[test]
    fn a_file_of_version_1_is_read_and_a_damaged_one_is_named_and_kept() {
        let directory = tempfile::tempdir().unwrap();
        let path = |name: &str| directory.path().join(name);
        fs::write(path("saved.choices"), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")))
            .unwrap();
        fs::write(path("cut.choices"), &SAMPLE[..9]).unwrap();
        fs::write(path("README"), "not an entry").unwrap();
        let mut entries = Directory::new(directory.path().to_owned(), &[]);
        entries.look_for_files();
        let (name, tape) = entries.next_unread().unwrap();
        assert_eq!((&*name, &tape[3..]), ("saved.choices", &[Node::new(Kind::Integer, 3, 7)][..]));
        assert_eq!(entries.next_unread(), None);
        let [warning] = &entries.take_warnings()[..] else { panic!() };
        assert!(warning.ends_with("cut.choices: the choices are damaged or cut short"));

        let mut corpus = Corpus::new(1);
        corpus.offer(&tape, &[0], None, None);
        entries.tidy(&mut corpus);
        entries.mark_judged(&name);
        entries.prune(&corpus);
        let written = fs::read_to_string(path(corpus.files().next().unwrap())).unwrap();
        assert_eq!(written, SAMPLE);
        assert!(!path("saved.choices").exists() && path("cut.choices").exists());
    }
}
