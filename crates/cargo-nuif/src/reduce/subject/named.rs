//! Files that the user named one by one, among companions that are copied but not reduced.

use std::path::{Path, PathBuf};
use std::{env, fs};

use nuif_reduce::project::{Project, Role, references};

use super::layout::{Layout, Surroundings, located};
use super::{Bytes, Content, Contents, Source, Subject};
use crate::input::{Cause, InputError};
use crate::output_file::parent;
use crate::reduce::error::Error;

pub(crate) struct NamedFiles {
    sources: Vec<Source>,
    project: Project,
    /// The headers and modules that the files name, at any remove.
    neighbours: Vec<PathBuf>,
    surroundings: Surroundings,
}

/// Which of the user's folders a run starts in a copy of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    /// The nearest one that holds the named files.
    AtTheFiles,
    /// The current one if it holds them, so that relative paths keep their meaning.
    Here,
}

impl NamedFiles {
    pub(crate) fn new(
        files: Vec<Bytes>,
        companions: &[PathBuf],
        start: Start,
    ) -> Result<Self, InputError> {
        let paths = files.iter().map(|file| located(&file.source.path));
        let paths: Vec<_> = paths.collect::<Result<_, _>>()?;
        let mut copied: Vec<_> =
            companions.iter().map(|it| located(it)).collect::<Result<_, _>>()?;
        let neighbours = neighbours(&paths, &copied)?;
        copied.extend(neighbours.iter().cloned());

        let nearest = Layout::holding(paths.iter().map(|it| parent(it)));
        let here = env::current_dir().ok();
        let here = here.filter(|here| start == Start::Here && nearest.top().starts_with(here));
        let start = here.as_deref().unwrap_or(nearest.top());
        let layout = Layout::holding(copied.iter().map(|it| parent(it)).chain([start]));
        let surroundings = layout.surroundings(&copied, start)?;

        let (mut sources, mut project) = (Vec::new(), Project::default());
        for (Bytes { source, content }, path) in files.into_iter().zip(&paths) {
            project.insert(layout.place(path), content, Role::Required);
            sources.push(Source { name: layout.place(path).into(), ..source });
        }
        for place in neighbours.iter().map(|path| layout.place(path)) {
            let copy = surroundings.companions.get(place);
            copy.inspect(|it| project.insert(place, it.bytes(), Role::Companion));
        }
        Ok(Self { sources, project, neighbours, surroundings })
    }

    pub(crate) fn neighbours(&self) -> &[PathBuf] {
        &self.neighbours
    }

    fn with<'a>(&'a self, project: &'a Project) -> Contents<'a> {
        let content = |source: &Source| project.get(&source.name).unwrap_or_default().into();
        self.sources.iter().map(content).map(Content::File).collect()
    }
}

/// Whether a file names a header or a module that lies where it says.
pub(crate) fn has_neighbours(Bytes { source, content }: &Bytes) -> bool {
    located(&source.path).is_ok_and(|path| !references(&path, content, Path::is_file).is_empty())
}

/// Those that are not among the companions already.
fn neighbours(named: &[PathBuf], companions: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let (mut found, mut done) = (named.to_vec(), 0);
    while let Some(path) = found.get(done) {
        let content = fs::read(path).map_err(|cause| InputError::new(path, cause))?;
        for other in references(path, &content, Path::is_file) {
            if !found.contains(&other) {
                found.push(other);
            }
        }
        done += 1;
    }
    found.retain(|path| !named.iter().chain(companions).any(|known| path.starts_with(known)));
    Ok(found)
}

impl Subject for NamedFiles {
    type Input = Project;

    fn sources(&self) -> &[Source] {
        &self.sources
    }

    fn original(&self) -> &Project {
        &self.project
    }

    fn encode<'a>(&'a self, project: &'a Project) -> Result<Contents<'a>, Cause> {
        Ok(self.with(project))
    }

    fn reload(&self, paths: &[PathBuf]) -> Result<Project, Error> {
        let mut project = self.project.clone();
        for (source, path) in self.sources.iter().zip(paths) {
            project.insert(&source.name, Bytes::read(path)?.content, Role::Required);
        }
        Ok(project)
    }

    fn as_written(&self) -> Contents<'_> {
        self.with(&self.project)
    }

    fn surroundings(&self) -> Option<&Surroundings> {
        Some(&self.surroundings)
    }

    fn file_names(&self) -> Vec<PathBuf> {
        self.sources.iter().map(|source| self.surroundings.as_seen(&source.name).into()).collect()
    }
}
