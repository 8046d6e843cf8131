//! `cargo nuif reduce`: makes a file as small as it can be while a script finds it interesting.

mod error;
mod isolate;
mod judge;
mod lines;
mod output;
mod script;
mod subject;

use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nuif_property::__store::{parse_time, printable};
use nuif_reduce::Oracle;
use nuif_reduce::nuif::Settings;

use error::Error;
pub(crate) use isolate::Isolate;
use judge::Judge;
use output::{Output, suffixed};
use script::Script;
use subject::{Bytes, Nuif, Subject};

use crate::{Status, atomic};

/// Make a NUIF document and patch as small as they can be while they still show a failure
#[derive(clap::Args)]
pub(crate) struct Reduce {
    /// A script that exits with 0 if the document $1 and the patch $2 are interesting
    test: PathBuf,
    /// The document: JSON, JSON5, CBOR or a .nuif package
    file: PathBuf,
    /// Reduce this JSON patch together with the document
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Write the result here, and leave FILE as it is
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the reduced patch here
    #[arg(long, value_name = "FILE", requires = "patch")]
    patch_out: Option<PathBuf>,
    /// Also write the result as a fixture, in this new directory
    #[arg(long, value_name = "DIR", conflicts_with = "keep_refusal")]
    fixture: Option<PathBuf>,
    /// First narrow the difference from this passing document
    #[arg(long, value_name = "FILE")]
    base: Option<PathBuf>,
    /// Take a patch that does not apply, and keep its error
    #[arg(long, requires = "patch")]
    keep_refusal: bool,
    /// Never lift a child into its parent's place
    #[arg(long)]
    no_lift: bool,
    /// Kill a run after this long
    #[arg(long, value_name = "TIME", value_parser = |text: &str| parse_time(text).ok_or("expected a time such as 30s"))]
    timeout: Option<Duration>,
}

impl Reduce {
    pub(crate) fn run(&self) -> Status {
        report(self.reduce())
    }

    fn reduce(&self) -> Result<(), Error> {
        let mut subject = Nuif::decode(Bytes::read(&self.file)?)?;
        let mut settings = Settings::new().lifting(!self.no_lift);
        let mut paths = vec![self.output.as_ref().unwrap_or(&self.file).clone()];
        if let Some(path) = &self.patch {
            subject.add_patch(path)?;
            let case = subject.original();
            if self.keep_refusal {
                settings = settings.keep_refusal();
            } else if let Err(cause) = case.document.clone().apply(&case.patch) {
                return Err(Error::Patch(path.clone(), cause.into()));
            }
            let beside = self.output.as_ref().map(|output| suffixed(output, ".patch.json"));
            paths.push(self.patch_out.clone().or(beside).unwrap_or(path.clone()));
        }
        if let Some(path) = &self.base {
            let base = Nuif::decode(Bytes::read(path)?)?;
            subject.share_resources(&base);
            settings = settings.base(base.original().document.clone());
        }
        if let Some(path) = self.fixture.as_ref().filter(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::Write(path.clone(), io::ErrorKind::AlreadyExists.into()));
        }
        if subject.requires_capabilities() {
            _ = writeln!(io::stderr(), "warning: the package's capabilities are not checked");
        }
        let inputs = [&self.test, &self.file].into_iter().chain(&self.patch).chain(&self.base);
        let inputs: Vec<&Path> = inputs.map(PathBuf::as_path).collect();
        let mut output = Output::new(subject.sources(), &paths, &inputs)?;
        let script = Script::new(&self.test, paths.len());
        let mut judge = Judge::new(&subject, script, self.timeout, Some(&mut output))?;
        let result = settings.reduce(subject.original().clone(), Oracle::of(&mut judge));
        let reduced = judge.conclude(result, self.base.as_deref())?;
        if let Some(path) = &self.fixture {
            let files = reduced.fixture(self.test.to_string_lossy()).to_files()?;
            atomic::create_directory(path, files).map_err(Error::write(path))?;
        }
        print(&format!("result: {:?}\nbackup: {:?}", output.paths(), output.backups()))
    }
}

fn print(text: &str) -> Result<(), Error> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write("standard output".into(), cause))
        }
        _ => Ok(()),
    }
}

fn report(result: Result<(), Error>) -> Status {
    let Err(error) = result else { return Status::Done };
    _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    error.status()
}
