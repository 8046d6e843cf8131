//! Having cargo build the test binaries, as usual or instrumented.

mod binary;
mod instrument;
mod options;
mod wrapper;

use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Message, Metadata, MetadataCommand};

pub(super) use binary::TestBinary;
pub(super) use options::CargoOptions;
pub(crate) use wrapper::become_compiler_if_asked;

use super::error::Error;

pub(super) struct Workspace<'a> {
    options: &'a CargoOptions,
    metadata: Metadata,
}

impl<'a> Workspace<'a> {
    pub(super) fn open(options: &'a CargoOptions) -> Result<Self, Error> {
        let mut command = cargo();
        command.args(["metadata", "--format-version=1", "--no-deps"]).args(options.of_manifest());
        let metadata = MetadataCommand::parse(output_of(&mut command)?).map_err(Error::Metadata)?;
        Ok(Self { options, metadata })
    }

    /// The target directory of the usual build.
    pub(super) fn target(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    pub(super) fn build(&self) -> Result<Vec<TestBinary>, Error> {
        self.binaries_of(self.build_command())
    }

    pub(super) fn build_instrumented(&self) -> Result<Vec<TestBinary>, Error> {
        let mut command = self.build_command();
        instrument::instrument(&mut command, self.target())?;
        self.binaries_of(command)
    }

    fn build_command(&self) -> Command {
        let mut command = cargo();
        command.args(["test", "--no-run", "--message-format=json-render-diagnostics"]);
        command.args(self.options.of_manifest()).args(self.options.of_build());
        command
    }

    /// Cargo's progress and the compiler's messages go straight to the user.
    fn binaries_of(&self, mut command: Command) -> Result<Vec<TestBinary>, Error> {
        let build = command.stderr(Stdio::inherit()).output();
        let build = build.map_err(Error::start(command.get_program()))?;
        if !build.status.success() {
            return Err(Error::Build);
        }
        let (mut artifacts, mut scripts) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(BufReader::new(&build.stdout[..])).flatten() {
            match message {
                Message::CompilerArtifact(it) if it.profile.test => artifacts.push(it),
                Message::BuildScriptExecuted(script) => scripts.push(script),
                _ => {}
            }
        }
        let libraries = PathBuf::from(ask_rustc("target-libdir")?);
        let setting = binary::Setting { metadata: &self.metadata, scripts, libraries };
        Ok(artifacts.iter().filter_map(|artifact| setting.binary(artifact)).collect())
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

fn ask_rustc(question: &str) -> Result<String, Error> {
    Ok(output_of(rustc().args(["--print", question]))?.trim_end().to_owned())
}

/// The standard output of a command that has to succeed.
pub(super) fn output_of(command: &mut Command) -> Result<String, Error> {
    let output = command.output().map_err(Error::start(command.get_program()))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let output = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    Err(Error::Failed { program: command.get_program().into(), output })
}
