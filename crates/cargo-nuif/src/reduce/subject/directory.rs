//! A directory of any files.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::slice;

use nuif_reduce::project::Project;

use super::layout::{Layout, Surroundings, located};
use super::{Content, Contents, Source, Subject};
use crate::input::{Cause, InputError};
use crate::output_file::parent;
use crate::reduce::error::Error;
use crate::reduce::tree::{Node, Tree};
use crate::reduce::walk::{self, Scope};

static PLAIN_FILE: Node<'static> = Node::File { bytes: Cow::Borrowed(&[]), mode: 0o644 };

pub(crate) struct ProjectDirectory {
    source: Source,
    /// All that was read, for the modes and the links.
    tree: Tree<'static>,
    /// A link or an empty folder is an empty file here, which can only be kept or deleted.
    project: Project,
    /// Those within the directory, which are part of every candidate and of the result.
    companions: Tree<'static>,
    surroundings: Surroundings,
}

impl ProjectDirectory {
    pub(crate) fn read(path: &Path, companions: &[PathBuf]) -> Result<Self, InputError> {
        let failed = |cause| InputError::new(path, cause);
        let home = path.canonicalize().map_err(failed)?;
        let companions: Vec<_> =
            companions.iter().map(|it| located(it)).collect::<Result<_, _>>()?;
        let (inside, outside): (Vec<_>, Vec<_>) =
            companions.into_iter().partition(|it| it.starts_with(&home));
        let companions = Layout::holding([&*home]).read(&inside)?;
        let tree = walk::read(&home, Scope::Sources)?;
        let project = project_of(&tree, &companions).map_err(failed)?;

        let layout = Layout::holding(outside.iter().chain([&home]).map(|it| parent(it)));
        let name = layout.place(&home);
        let permissions = home.metadata().map_err(failed)?.permissions();
        let source = Source { path: path.to_owned(), name: name.into(), permissions };
        let mut surroundings = layout.surroundings(&outside, &home)?;
        let places = tree.nodes().chain(companions.nodes()).map(|(path, _)| name.join(path));
        surroundings.copied.extend(places);
        Ok(Self { source, tree, project, companions, surroundings })
    }

    fn with<'a>(&'a self, project: &'a Project) -> Contents<'a> {
        let mut tree = Tree::default();
        tree.graft(Path::new(""), &self.companions);
        for (path, bytes) in project.files() {
            for folder in path.ancestors().skip(1) {
                let node = self.tree.get(folder).filter(|it| matches!(it, Node::Folder { .. }));
                node.inspect(|node| tree.insert(folder, node.borrowed()));
            }
            // An edit may add a file, or put one where a link or a folder was.
            let known = self.tree.get(path);
            let known = known.filter(|it| bytes.is_empty() || matches!(it, Node::File { .. }));
            tree.insert(path, known.unwrap_or(&PLAIN_FILE).with(bytes));
        }
        vec![Content::Tree(tree)]
    }
}

fn project_of(tree: &Tree<'_>, companions: &Tree<'_>) -> io::Result<Project> {
    let leaves = tree.leaves().filter(|(path, _)| companions.get(path).is_none());
    let project = Project::from_iter(leaves.map(|(path, node)| (path, node.bytes())));
    if project == Project::default() {
        return Err(io::Error::other("it has no files to reduce, ignored ones aside"));
    }
    Ok(project)
}

impl Subject for ProjectDirectory {
    type Input = Project;

    fn sources(&self) -> &[Source] {
        slice::from_ref(&self.source)
    }

    fn original(&self) -> &Project {
        &self.project
    }

    fn encode<'a>(&'a self, project: &'a Project) -> Result<Contents<'a>, Cause> {
        Ok(self.with(project))
    }

    fn reload(&self, paths: &[PathBuf]) -> Result<Project, Error> {
        let failed = |cause| InputError::new(&paths[0], cause);
        let tree = walk::read(&paths[0].canonicalize().map_err(failed)?, Scope::Sources)?;
        Ok(project_of(&tree, &self.companions).map_err(failed)?)
    }

    fn as_written(&self) -> Contents<'_> {
        self.with(&self.project)
    }

    fn surroundings(&self) -> Option<&Surroundings> {
        Some(&self.surroundings)
    }

    fn file_names(&self) -> Vec<PathBuf> {
        self.project.files().map(|(path, _)| path.to_owned()).collect()
    }
}
