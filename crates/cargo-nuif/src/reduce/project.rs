//! The part of `reduce` that only several files have.

use std::fs;
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};

use nuif_reduce::project::{self, Project, Role};

use super::error::Error;
use super::judge::Summary;
use super::subject::{Bytes, NamedFiles, ProjectDirectory, Source, Start, Subject};
use super::{Reduce, format};
use crate::print;

impl Reduce {
    pub(super) fn reduce_directory(&self) -> Result<Summary, Error> {
        let companions = Vec::from_iter(self.with.iter().cloned().chain(self.test_within()));
        self.reduce_project(&ProjectDirectory::read(self.file(), &companions)?)
    }

    /// The test, if it lies in the directory and would otherwise be reduced while it is in use.
    fn test_within(&self) -> Option<PathBuf> {
        let home = self.file().canonicalize().ok()?;
        let is_home = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == home);
        let places = match self.command.first() {
            Some(program) => vec![PathBuf::from(program), home.join(program)],
            None if self.output.as_ref().is_none_or(is_home) => vec![self.first.clone()],
            None => Vec::new(),
        };
        let test = places.into_iter().find(|path| path.is_file())?;
        test.canonicalize().ok()?.starts_with(&home).then_some(test)
    }

    pub(super) fn reduce_named(&self, files: Vec<Bytes>) -> Result<Summary, Error> {
        let is_executable = files[0].source.permissions.mode() & 0o100 != 0;
        if is_executable && files.len() > 1 && !self.command.is_empty() {
            return Err(Error::Usage(
                "a TEST cannot be used with a COMMAND. To reduce an executable file among others, \
                 do not name it first",
            ));
        }
        let has_relative_paths =
            files.len() > 1 || !(self.command.is_empty() || self.with.is_empty());
        let start = if has_relative_paths { Start::Here } else { Start::AtTheFiles };
        let subject = NamedFiles::new(files, &self.with, start)?;
        for path in subject.neighbours() {
            print::remark(format_args!("also copying {}, which the input names", path.display()));
        }
        self.reduce_project(&subject)
    }

    fn reduce_project(&self, subject: &impl Subject<Input = Project>) -> Result<Summary, Error> {
        let mut judge = self.judge(subject)?;
        let reducer_of = |path: &Path| nuif_reduce::file::reducer_with(path, self.steering.names());
        judge
            .reduce(None, |files, oracle| Ok(project::reduce(files, oracle, reducer_of)?.value))?;
        let cramped = cramped_files(judge.result(), subject.original());
        let Some(formatter) = &self.steering.format else {
            return Ok(Summary { is_cramped: !cramped.is_empty(), ..judge.finish() });
        };
        for path in cramped {
            let name = path.file_name().unwrap_or_default().to_owned();
            let source = Source { name, ..subject.sources()[0].clone() };
            judge.lay_out(&path.to_string_lossy(), |project| {
                let mut project = project.clone();
                if let Some(file) = project.get(&path) {
                    let file = format::laid_out(formatter.as_deref(), &source, file)?;
                    project.insert(&path, file, Role::Required);
                }
                Ok(project)
            })?;
        }
        Ok(judge.finish())
    }
}

/// The files that the reduction has changed and that are worth laying out. Beside programs, a manifest is
/// not: the user's formatter would not know it.
fn cramped_files(result: &Project, original: &Project) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(result.files());
    files
        .retain(|&(path, file)| original.get(path) != Some(file) && format::is_cramped(path, file));
    let has_programs = files.iter().any(|(path, _)| format::is_program(path));
    files.retain(|(path, _)| !has_programs || format::is_program(path));
    files.into_iter().map(|(path, _)| path.to_owned()).collect()
}

/// Where several files go in the folder `output`, which is made if it has to be.
pub(super) fn destinations_in(output: &Path, names: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let paths = Vec::from_iter(names.iter().map(|name| output.join(name)));
    for folder in paths.iter().filter_map(|path| path.parent()) {
        fs::create_dir_all(folder).map_err(Error::write(folder))?;
    }
    Ok(paths)
}
