//! The time to find what blind cases miss, beside cargo-fuzz.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use super::{Exploration, number, on_all_cores, plain_test, subjects};
use crate::markdown::{Grid, times};
use crate::tables::{cargo_nuif, output};
use crate::{Options, Result};

const SEEDS: u64 = 10;
const SECONDS: u64 = 60;

/// Each needle, and how many times cargo-fuzz's time we may take: structured ones come second.
const NEEDLES: [(&str, f64); 7] = [
    ("nested_bytes", 3.0),
    ("constant_32", 3.0),
    ("constant_64", 3.0),
    ("keyword", 3.0),
    ("protocol", 1.0),
    ("rewrite", 1.0),
    ("five_operations", 1.0),
];

pub(in crate::tables) fn needles(options: &Options) -> Result<Grid> {
    let binary = cargo_nuif()?;
    let seeds: Vec<u64> = (1..=options.seeds_or(SEEDS)).collect();
    let mut grid =
        Grid::new(["Needle", "A million blind cases", "nuif-property", "cargo-fuzz", "Ratio"]);
    let (mut unreliable, mut slow) = (Vec::new(), Vec::new());
    for (needle, allowed) in NEEDLES.into_iter().filter(|(name, _)| options.wants(name)) {
        let blind = plain_test("release", needle).env("NUIF_CASES", "1000000").output()?;
        let blind = if blind.status.success() { "miss" } else { "**fail**" };
        let explore = |seed: &u64| {
            let run = Exploration {
                package: "needles",
                property: needle,
                seconds: SECONDS,
                jobs: 1,
                seed: *seed,
            };
            run.run(&binary)?["findings"]
                .get(0)
                .map(|finding| number(finding, "seconds"))
                .transpose()
        };
        let target = fuzz_target(needle)?;
        let ours = Times::of(on_all_cores(&seeds, explore)?);
        let theirs = Times::of(on_all_cores(&seeds, |seed| fuzz(&target, *seed))?);
        let ratio = ours.median() / theirs.median();
        let bound = if theirs.is_capped() { "under " } else { "" };
        let shown =
            if ratio < 0.01 { "under 0.01x".to_owned() } else { bound.to_owned() + &times(ratio) };
        grid.row(&format!("`{needle}`"), [blind.to_owned(), ours.cell(), theirs.cell(), shown]);
        unreliable.extend((10 * ours.found < 9 * seeds.len()).then_some(needle));
        slow.extend((ratio > allowed).then_some(needle));
    }
    grid.target("found within 60 s in 9 of 10 seeds", unreliable);
    grid.target("within 3x of cargo-fuzz on the first four, and ahead on the others", slow);
    Ok(grid)
}

/// Sorted seconds, with the limit for each run that found nothing.
struct Times {
    seconds: Vec<f64>,
    found: usize,
}

impl Times {
    fn of(runs: Vec<Option<f64>>) -> Self {
        let mut seconds: Vec<f64> = runs.iter().map(|run| run.unwrap_or(SECONDS as f64)).collect();
        seconds.sort_by(f64::total_cmp);
        Self { seconds, found: runs.iter().flatten().count() }
    }

    fn median(&self) -> f64 {
        self.seconds[(self.seconds.len() - 1) / 2].midpoint(self.seconds[self.seconds.len() / 2])
    }

    fn is_capped(&self) -> bool {
        2 * self.found <= self.seconds.len()
    }

    fn cell(&self) -> String {
        let (bound, places) = if self.is_capped() { ("over ", 0) } else { ("", 3) };
        format!("{} of {} / {bound}{:.places$} s", self.found, self.seconds.len(), self.median())
    }
}

fn fuzz_target(needle: &str) -> Result<PathBuf> {
    let package = subjects().join("needles");
    let targets = subjects().join("target/fuzz");
    let arguments = ["fuzz", "build", needle, "--sanitizer=none", "--target-dir"];
    output(Command::new("cargo").current_dir(package).args(arguments).arg(&targets))?;
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    Ok(targets.join(host.trim()).join("release").join(needle))
}

/// The seconds until libFuzzer crashes, if it does.
fn fuzz(target: &Path, seed: u64) -> Result<Option<f64>> {
    let scratch = TempDir::new()?;
    let mut command = Command::new(target);
    command.args([format!("-seed={seed}"), format!("-max_total_time={SECONDS}")]);
    command.current_dir(scratch.path()).env("RUST_BACKTRACE", "0").stdout(Stdio::null());
    let started = Instant::now();
    let log = command.output()?.stderr;
    Ok(String::from_utf8_lossy(&log).contains("\nfound\n").then(|| started.elapsed().as_secs_f64()))
}
