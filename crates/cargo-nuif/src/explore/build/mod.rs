//! Having cargo build the test binaries, as usual or instrumented.

mod binary;
mod instrument;
mod manifest;
mod options;
mod wrapper;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use cargo_config2::Config;
use cargo_metadata::{Message, Metadata, MetadataCommand};
use nuif_property::__command::TargetFolder;

use binary::Target;
pub(crate) use binary::TestBinary;
pub(crate) use options::CargoOptions;
pub(crate) use wrapper::become_compiler_if_asked;

use super::error::Error;
use crate::process::{self, output_of};

pub(crate) struct Workspace<'a> {
    options: &'a CargoOptions,
    config: Config,
    metadata: Metadata,
}

impl<'a> Workspace<'a> {
    pub(crate) fn open(options: &'a CargoOptions) -> Result<Self, Error> {
        let config = Config::load().map_err(Error::Config)?;
        let mut command = Command::new(config.cargo());
        command.args(["metadata", "--format-version=1", "--no-deps"]).args(options.of_manifest());
        let metadata = MetadataCommand::parse(output_of(&mut command)?).map_err(Error::Metadata)?;
        Ok(Self { options, config, metadata })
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
        let mut command = Command::new(self.config.cargo());
        command.args(["test", "--no-run", "--message-format=json-render-diagnostics"]);
        command.args(self.options.of_manifest()).args(self.options.of_build());
        command
    }

    /// Cargo's progress and the compiler's messages go straight to the user.
    fn binaries_of(&self, mut command: Command) -> Result<Vec<Rc<TestBinary>>, Error> {
        let build = process::run(command.stderr(Stdio::inherit()))?;
        if !build.status.success() {
            return Err(Error::Build);
        }
        let (mut artifacts, mut scripts) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(&build.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(it) if it.profile.test => artifacts.push(it),
                Message::BuildScriptExecuted(script) => scripts.push(script),
                _ => {}
            }
        }
        let libraries = PathBuf::from(self.ask_rustc("target-libdir")?);
        let setting = binary::Setting { workspace: self, scripts, libraries };
        let binaries = artifacts.iter().filter_map(|artifact| setting.binary(artifact));
        let mut binaries: Vec<_> = binaries.map(Rc::new).collect();
        binaries.sort_by(|left, right| left.target.cmp(&right.target));
        Ok(binaries)
    }

    fn rustc(&self) -> Command {
        Command::new(self.config.build.rustc.as_deref().unwrap_or(Path::new("rustc")))
    }

    fn ask_rustc(&self, question: &str) -> Result<String, Error> {
        Ok(output_of(self.rustc().args(["--print", question]))?.trim_end().to_owned())
    }
}
