//! `cargo nuif explore`, isolation and threads, on the workspace in `exploration/`.

mod large_inputs;
mod needles;
mod readers;
mod workers;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;

pub(super) use self::large_inputs::large_inputs;
pub(super) use self::needles::needles;
pub(super) use self::readers::readers;
pub(super) use self::workers::{isolation, scaling, threads};
use super::{cargo, workspace};
use crate::Result;

fn subjects() -> PathBuf {
    workspace().join("crates/nuif-bench/exploration")
}

/// One exploration of one property, from an empty corpus and an empty store.
struct Exploration<'a> {
    package: &'a str,
    property: &'a str,
    seconds: u64,
    jobs: usize,
    seed: u64,
}

impl Exploration<'_> {
    /// What `--json` says of the property.
    fn run(&self, binary: &Path) -> Result<Value> {
        self.run_with(binary, &[])
    }

    /// The same, with these variables in the environment.
    fn run_with(&self, binary: &Path, variables: &[(&str, &str)]) -> Result<Value> {
        let Self { package, property, seconds, jobs, seed } = self;
        let scratch = TempDir::new()?;
        let mut command = Command::new(binary);
        command.current_dir(subjects()).env("NUIF_STORE", scratch.path().join("store"));
        command.envs(variables.iter().copied());
        command.args(["explore", property, "--exact", "--fail-fast", "--json", "-p", package]);
        command.args([format!("--time={seconds}s"), format!("-j{jobs}"), format!("--seed={seed}")]);
        let output = command.arg("--corpus").arg(scratch.path().join("corpus")).output()?;
        if !matches!(output.status.code(), Some(0 | 1)) {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(serde_json::from_slice::<Value>(&output.stdout)?["properties"][0].take())
    }
}

/// `cargo test` of one property of the needles, with no store.
fn plain_test(profile: &str, property: &str) -> Command {
    let mut command = cargo(&subjects());
    command.args(["test", "-p", "needles", "--profile", profile]).args(["--", "--exact", property]);
    command.env("NUIF_STORE", "off").env("NUIF_SEED", "0").stdout(Stdio::null());
    command
}

/// Measures the items in order, as many at a time as there are cores.
fn on_all_cores<I: Sync, T: Send>(
    items: &[I],
    measure: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let measure = |item| measure(item).map_err(|error| error.to_string());
    let mut results = Vec::new();
    for batch in items.chunks(thread::available_parallelism()?.get()) {
        thread::scope(|scope| {
            let threads: Vec<_> = batch.iter().map(|item| scope.spawn(|| measure(item))).collect();
            results
                .extend(threads.into_iter().map(|it| it.join().unwrap_or(Err("a panic".into()))));
        });
    }
    Ok(results.into_iter().collect::<std::result::Result<_, _>>()?)
}

fn number(json: &Value, key: &str) -> Result<f64> {
    Ok(json[key].as_f64().ok_or_else(|| format!("no number `{key}` in {json}"))?)
}
