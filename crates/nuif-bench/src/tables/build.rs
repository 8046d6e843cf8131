//! What a library adds to a user's first `cargo test`.

use std::fs;
use std::time::Instant;

use nuif_bench::libraries::{Library, ours};
use tempfile::TempDir;

use super::{cargo, output, workspace};
use crate::clock::child_cpu_seconds;
use crate::markdown::{Grid, figure, times};
use crate::{Options, Result};

const ROUNDS: u64 = 3;
const CLOCKS: [&str; 2] = ["Wall", "CPU"];

pub(super) fn clean_builds(options: &Options) -> Result<Grid> {
    let engine = workspace().join("crates/nuif-property");
    let crates = [
        scratch_crate(
            &format!("nuif-property = {{ path = {engine:?} }}"),
            "nuif_property::nuif_property",
        )?,
        scratch_crate(
            r#"proptest = { version = "1", features = ["attr-macro"] }"#,
            "proptest::property_test",
        )?,
    ];
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..options.seeds_or(ROUNDS) {
        for (best, scratch) in best.iter_mut().zip(&crates) {
            let [wall, cpu] = build(scratch)?;
            *best = [best[0].min(wall), best[1].min(cpu)];
        }
    }

    let mut grid = Grid::new(["Seconds", ours::NAME, Library::Proptest.name(), "Ratio"]);
    let mut misses = Vec::new();
    for ((clock, ours), theirs) in CLOCKS.into_iter().zip(best[0]).zip(best[1]) {
        grid.row(clock, [figure(ours), figure(theirs), times(ours / theirs)]);
        misses.extend((ours > 2.0 * theirs).then_some(clock));
    }
    grid.target("at most 2x", misses);
    Ok(grid)
}

/// A crate with one test under `attribute`, and its dependencies fetched.
fn scratch_crate(dependency: &str, attribute: &str) -> Result<TempDir> {
    let scratch = TempDir::new()?;
    let root = scratch.path();
    let manifest = format!(
        "[package]\nname = \"scratch\"\nedition = \"2024\"\n\
         [workspace]\n[dev-dependencies]\n{dependency}\n"
    );
    let test = format!(
        "#![cfg(test)]\n#[{attribute}]\n\
         fn reverses(list: Vec<i64>) {{ assert_eq!(list.iter().rev().count(), list.len()); }}\n"
    );
    fs::create_dir(root.join("src"))?;
    fs::write(root.join("src/lib.rs"), test)?;
    fs::write(root.join("Cargo.toml"), manifest)?;
    // The versions are then those of the other tables.
    fs::copy(workspace().join("Cargo.lock"), root.join("Cargo.lock"))?;
    output(cargo(root).arg("fetch"))?;
    Ok(scratch)
}

/// The seconds of one clean build, on each of the [`CLOCKS`].
fn build(scratch: &TempDir) -> Result<[f64; 2]> {
    let target = TempDir::new()?;
    let mut command = cargo(scratch.path());
    command.args(["test", "--no-run", "--offline", "--target-dir"]).arg(target.path());
    let (start, cpu_start) = (Instant::now(), child_cpu_seconds()?);
    output(&mut command)?;
    Ok([start.elapsed().as_secs_f64(), child_cpu_seconds()? - cpu_start])
}
