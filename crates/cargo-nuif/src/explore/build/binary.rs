//! A test binary, and how `cargo test` would start it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use cargo_metadata::{Artifact, BuildScript, Package, TargetKind};
use nuif_property::__command::{Kind, TargetFolder};
use serde::Serialize;

use super::Workspace;

const LIBRARY_PATH: &str =
    if cfg!(target_os = "macos") { "DYLD_FALLBACK_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };

pub(crate) struct TestBinary {
    pub(crate) target: Target,
    pub(crate) path: PathBuf,
    /// The first file of its crate.
    pub(crate) source: PathBuf,
    pub(crate) features: Vec<String>,
    /// That of its package, in which it runs.
    pub(crate) directory: PathBuf,
    environment: Vec<(String, OsString)>,
}

impl TestBinary {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.directory).envs(self.environment.iter().cloned());
        command
    }

    /// A variable of the environment, as the tests will see it. An empty one counts as unset.
    pub(crate) fn variable(&self, name: &str) -> Option<OsString> {
        let own = self.environment.iter().rfind(|(key, _)| key == name);
        own.map(|(_, value)| value.clone())
            .or_else(|| env::var_os(name))
            .filter(|it| !it.is_empty())
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Target {
    package: String,
    kind: Kind,
    name: String,
}

impl Target {
    pub(super) fn new(package: &Package, target: &cargo_metadata::Target) -> Self {
        let kind = match target.kind.first() {
            Some(TargetKind::Bin) => Kind::Bin,
            Some(TargetKind::Test) => Kind::Test,
            Some(TargetKind::Example) => Kind::Example,
            Some(TargetKind::Bench) => Kind::Bench,
            _ => Kind::Lib,
        };
        Self { package: package.name.to_string(), kind, name: target.name.clone() }
    }

    pub(crate) fn folder(&self) -> TargetFolder {
        TargetFolder::new(&self.package, self.kind, &self.name)
    }

    pub(crate) fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// The flags that choose it on cargo's command line.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { package, kind, name } = self;
        match kind {
            Kind::Lib => write!(f, "-p {package} --lib"),
            _ => write!(f, "-p {package} --{kind} {name}"),
        }
    }
}

/// What the binaries of one build have in common.
pub(super) struct Setting<'a> {
    pub(super) workspace: &'a Workspace<'a>,
    pub(super) scripts: Vec<BuildScript>,
    /// Where the standard library is. The tests of a proc macro load it when they start.
    pub(super) libraries: PathBuf,
}

impl Setting<'_> {
    pub(super) fn binary(&self, artifact: &Artifact) -> Option<TestBinary> {
        let path = artifact.executable.clone()?.into_std_path_buf();
        let package =
            self.workspace.metadata.packages.iter().find(|it| it.id == artifact.package_id)?;
        let directory = package.manifest_path.parent()?.as_std_path().to_owned();
        let mut environment = self.configured_variables();
        environment.extend(self.variables_of(package));
        environment.push(("CARGO_MANIFEST_DIR".into(), directory.clone().into()));
        environment.extend(self.library_path(&path).map(|list| (LIBRARY_PATH.into(), list)));
        Some(TestBinary {
            target: Target::new(package, &artifact.target),
            path,
            source: artifact.target.src_path.clone().into(),
            features: artifact.features.clone(),
            directory,
            environment,
        })
    }

    /// The table `[env]` of cargo's configuration.
    fn configured_variables(&self) -> Vec<(String, OsString)> {
        (self.workspace.config.env.iter())
            .filter(|(name, setting)| setting.force || env::var_os(name).is_none())
            .map(|(name, setting)| (name.clone(), setting.value.clone()))
            .collect()
    }

    fn variables_of(&self, package: &Package) -> Vec<(String, OsString)> {
        let Package { name, version, manifest_path, .. } = package;
        let mut variables = vec![
            ("CARGO_MANIFEST_PATH", manifest_path.to_string()),
            ("CARGO_PKG_NAME", name.to_string()),
            ("CARGO_PKG_VERSION", version.to_string()),
            ("CARGO_PKG_VERSION_MAJOR", version.major.to_string()),
            ("CARGO_PKG_VERSION_MINOR", version.minor.to_string()),
            ("CARGO_PKG_VERSION_PATCH", version.patch.to_string()),
            ("CARGO_PKG_VERSION_PRE", version.pre.to_string()),
        ];
        for script in self.scripts.iter().filter(|script| script.package_id == package.id) {
            variables.push(("OUT_DIR", script.out_dir.to_string()));
            variables.extend(script.env.iter().map(|(name, value)| (name.as_str(), value.clone())));
        }
        variables.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect()
    }

    fn library_path(&self, binary: &Path) -> Option<OsString> {
        // Each is written `PATH` or `KIND=PATH`.
        let linked = (self.scripts.iter().flat_map(|script| &script.linked_paths))
            .map(|it| Path::new(it.as_str().split_once('=').map_or(it.as_str(), |(_, path)| path)))
            .filter(|path| path.starts_with(self.workspace.target()));
        let own = linked.chain(binary.ancestors().skip(1).take(2)).chain([&*self.libraries]);
        let inherited = env::var_os(LIBRARY_PATH).filter(|list| !list.is_empty());
        env::join_paths(own.map(Path::to_owned).chain(inherited.iter().flat_map(env::split_paths)))
            .ok()
    }
}
