//! Having cargo build the test binaries, as usual or instrumented.

mod binary;
mod instrument;
mod manifest;
mod options;
mod runner;
mod toolchain;
mod wrapper;

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;

use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use nuif_property::__command::TargetFolder;

use binary::Target;
pub(crate) use binary::TestBinary;
pub(crate) use options::CargoOptions;
use runner::Launch;
use toolchain::Toolchain;

use super::error::Error;
use crate::process::{self, output_of};

/// Does not return if cargo has started this program, as its runner or as its compiler's wrapper.
pub(crate) fn serve_cargo_if_asked() {
    // A runner inherits the variables that make a wrapper, so it comes first.
    runner::become_runner_if_asked();
    wrapper::become_compiler_if_asked();
}

/// The cargo that has started this program, if any.
fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

pub(crate) struct Workspace<'a> {
    options: &'a CargoOptions,
    toolchain: Toolchain,
    metadata: Metadata,
}

impl<'a> Workspace<'a> {
    pub(crate) fn open(options: &'a CargoOptions) -> Result<Self, Error> {
        let mut command = cargo();
        command.args(["metadata", "--format-version=1", "--no-deps"]).args(options.of_manifest());
        let metadata = MetadataCommand::parse(output_of(&mut command)?).map_err(Error::Metadata)?;
        let target = metadata.target_directory.as_std_path();
        let toolchain = Toolchain::ask(cargo().args(options.of_network()), target)?;
        Ok(Self { options, toolchain, metadata })
    }

    /// The target directory of the usual build.
    pub(crate) fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub(crate) fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub(crate) fn has_package(&self, name: &str) -> bool {
        self.metadata.packages.iter().any(|package| package.name.as_str() == name)
    }

    /// Whether a target has this folder, even a target that is not built.
    pub(crate) fn has_target(&self, folder: &TargetFolder) -> bool {
        self.metadata.packages.iter().any(|package| {
            package.targets.iter().any(|target| Target::new(package, target).folder() == *folder)
        })
    }

    pub(crate) fn build(&self) -> Result<Vec<Rc<TestBinary>>, Error> {
        self.binaries_of(self.build_command())
    }

    pub(crate) fn build_instrumented(&self) -> Result<Vec<Rc<TestBinary>>, Error> {
        let mut command = self.build_command();
        self.instrument(&mut command)?;
        self.binaries_of(command)
    }

    fn build_command(&self) -> Command {
        let mut command = cargo();
        command.args(["test", "--message-format=json-render-diagnostics"]);
        command.args(self.options.of_manifest()).args(self.options.of_build());
        command
    }

    /// No test runs, since cargo hands each binary to our [`runner`]. Cargo's progress and the
    /// compiler's messages go straight to the user.
    fn binaries_of(&self, mut cargo: Command) -> Result<Vec<Rc<TestBinary>>, Error> {
        let _runner = runner::install(&mut cargo, &self.toolchain)?;
        let build = process::run(cargo.args(["--", "--list"]).stderr(Stdio::inherit()))?;
        if !build.status.success() {
            return Err(Error::Build);
        }
        let (mut artifacts, mut launches) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(&build.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(it) if it.profile.test => artifacts.push(it),
                Message::TextLine(line) => launches.extend(Launch::parse(&line)),
                _ => {}
            }
        }
        let mut binaries = Vec::new();
        for Artifact { executable, package_id, target, features, .. } in artifacts {
            let package = self.metadata.packages.iter().find(|it| it.id == package_id);
            let (Some(path), Some(package)) = (executable, package) else { continue };
            let launch = launches.iter().find(|it| path == Path::new(&it.program));
            let launch = launch.ok_or_else(|| Error::NoLaunch(path.clone().into()))?;
            binaries.push(Rc::new(TestBinary {
                target: Target::new(package, &target),
                path: path.into(),
                source: target.src_path.into(),
                features,
                directory: launch.directory.clone().into(),
                environment: launch.environment(&cargo),
            }));
        }
        binaries.sort_by(|left, right| left.target.cmp(&right.target));
        Ok(binaries)
    }
}
