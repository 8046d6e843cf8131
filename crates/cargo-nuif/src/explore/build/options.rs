//! The flags that are passed on to cargo.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Passed to cargo")]
pub(crate) struct CargoOptions {
    /// Only this package
    #[arg(short, long, value_name = "SPEC")]
    package: Vec<String>,
    /// Every package of the workspace
    #[arg(long)]
    workspace: bool,
    /// With --workspace, not this package
    #[arg(long, value_name = "SPEC")]
    exclude: Vec<String>,
    /// Only the library's unit tests
    #[arg(long)]
    lib: bool,
    /// Only this binary's unit tests
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Only this integration test
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Only this example's tests
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// Only this benchmark's tests
    #[arg(long, value_name = "NAME")]
    bench: Vec<String>,
    /// Turn these features on
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn all features on
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// The path of Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Do not change Cargo.lock
    #[arg(long)]
    locked: bool,
}

impl CargoOptions {
    /// Whether only some targets of each package are wanted.
    pub(crate) fn names_targets(&self) -> bool {
        self.lib
            || [&self.bin, &self.test, &self.example, &self.bench].iter().any(|it| !it.is_empty())
    }

    /// The flags that every subcommand of cargo takes.
    pub(super) fn of_manifest(&self) -> Vec<OsString> {
        let path = self.manifest_path.iter().flat_map(|it| ["--manifest-path".into(), it.into()]);
        path.chain(given([("--offline", self.offline), ("--locked", self.locked)])).collect()
    }

    pub(super) fn of_network(&self) -> impl Iterator<Item = OsString> {
        given([("--offline", self.offline)])
    }

    pub(super) fn of_build(&self) -> Vec<OsString> {
        let lists = [
            ("--package", &self.package),
            ("--exclude", &self.exclude),
            ("--bin", &self.bin),
            ("--test", &self.test),
            ("--example", &self.example),
            ("--bench", &self.bench),
            ("--features", &self.features),
        ];
        let valued = lists.into_iter().flat_map(|(flag, values)| {
            values.iter().map(move |value| format!("{flag}={value}").into())
        });
        let switches = given([
            ("--workspace", self.workspace),
            ("--lib", self.lib),
            // By default cargo would build the examples too, which have no tests.
            ("--tests", !self.names_targets()),
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
        ]);
        valued.chain(switches).collect()
    }
}

fn given<const N: usize>(switches: [(&str, bool); N]) -> impl Iterator<Item = OsString> {
    switches.into_iter().filter(|(_, is_given)| *is_given).map(|(flag, _)| flag.into())
}
