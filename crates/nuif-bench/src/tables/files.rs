//! Reducing files with scripts, through the release build of `cargo nuif`.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, Write as _};
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::{cargo_nuif, workspace};
use crate::markdown::{Grid, figure, times};
use crate::{Options, Result};

/// Cases on which peers were measured: the fewest bytes that any left, and Shrink Ray's runs.
const PEERS: [(&str, f64, f64); 5] = [
    ("binary", 3.0, 470.0),
    ("c-warning", 21.0, 7582.0),
    ("csv", 22.0, 1070.0),
    ("json", 48.0, 2830.0),
    ("words", 26.0, 1342.0),
];

const HUGE_BYTES: u32 = 100_000_000;

/// Each case is a folder with `input.*`, `test.sh` and perhaps `minimum.*`. If it has `best` instead, the
/// smallest result known, the goal is a quarter more than that.
pub(super) fn sizes(options: &Options) -> Result<Grid> {
    let binary = Binary::build()?;
    let mut grid = Grid::new(["Case", "Bytes", "Reduced", "Goal", "Runs", "Allowed"]);
    let mut misses = Vec::new();
    for case in entries(&options.cases.clone().unwrap_or_else(own_cases))? {
        let name = case.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !case.is_dir() || !options.wants(&name) {
            continue;
        }
        let input = named(&case, "input")?.ok_or_else(|| format!("{name} has no input"))?;
        let summary = binary.reduce(&case.join("test.sh"), &input, 1)?;
        let (bytes, runs) = (summary.get("final_bytes")?, summary.get("runs")?);

        let peers = PEERS.iter().find(|(case, ..)| *case == name);
        let size = |stem| -> Result<Option<f64>> {
            Ok(named(&case, stem)?.map(fs::read).transpose()?.map(|it| it.len() as f64))
        };
        let near_best = size("best")?.map(|bytes| (bytes * 1.25).floor());
        let goal = size("minimum")?.or(near_best).or(peers.map(|(_, bytes, _)| *bytes));
        let allowed = peers.map(|(.., runs)| runs / 2.0);
        let cells = [Some(summary.get("original_bytes")?), Some(bytes), goal, Some(runs), allowed];
        grid.row(&name, cells.map(|cell| cell.map_or_else(String::new, |it| it.to_string())));
        if goal.is_some_and(|goal| bytes > goal) || allowed.is_some_and(|allowed| runs > allowed) {
            misses.push(name);
        }
    }
    grid.target("no larger than the goal, in no more runs than allowed", misses);
    Ok(grid)
}

/// The first two rows reduce a C file with a script that sleeps and then runs `grep`. A second job only
/// helps while candidates are rejected, so a short reduction gains less. The others reduce a log of
/// 2.5 million lines, in which three words of 7 bytes matter.
pub(super) fn costs(_: &Options) -> Result<Grid> {
    let binary = Binary::build()?;
    // The scripts sleep, so that other work on the machine matters less.
    let source = workspace().join("examples/miscompile/ledger.c");
    let sleeping = |seconds: f64, jobs| {
        let test = r#"grep -q 'int interest(.*return FAST.*n / 16.*printf(' -z "$1""#;
        binary.reduce(&binary.script(&format!("sleep {seconds}; {test}"))?, &source, jobs)
    };
    let quick = sleeping(0.005, 1)?;
    let share = quick.get("cpu_seconds")? / quick.get("seconds")?;
    let gain = sleeping(0.05, 1)?.get("seconds")? / sleeping(0.05, 2)?.get("seconds")?;

    let test = r#"for id in 0123456 1234567 2345678; do grep -q "^$id" "$1" || exit; done"#;
    let huge = binary.reduce(&binary.script(test)?, &binary.huge_log()?, 1)?;
    let (runs, memory) = (huge.get("runs")?, huge.get("peak_memory_bytes")?);
    let memory = memory / huge.get("original_bytes")?;

    let rows = [
        ("Own CPU time, 5 ms script", format!("{}%", figure(share * 100.0)), "< 10%", share < 0.1),
        ("Speed of two jobs, 50 ms script", times(gain), "≥ 1.6x", gain >= 1.6),
        ("Runs for three lines of 100 MB", runs.to_string(), "≤ 300", runs <= 300.0),
        ("Peak memory over that size", times(memory), "≤ 10x", memory <= 10.0),
    ];
    let mut grid = Grid::new(["Cost", "Measured", "Limit"]);
    let mut misses = Vec::new();
    for (name, measured, limit, is_met) in rows {
        grid.row(name, [measured, limit.to_owned()]);
        misses.extend((!is_met).then_some(name));
    }
    let each = figure(1e3 * quick.get("cpu_seconds")? / quick.get("runs")?);
    grid.note(format!("That CPU time is {each} ms for each run of the script."));
    grid.target("each within its limit", misses);
    Ok(grid)
}

fn own_cases() -> PathBuf {
    workspace().join("crates/nuif-bench/files")
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn named(folder: &Path, stem: &str) -> Result<Option<PathBuf>> {
    Ok(entries(folder)?.into_iter().find(|path| path.file_stem().is_some_and(|it| it == stem)))
}

/// The built `cargo-nuif`, and a place for what it reads and writes.
struct Binary {
    path: PathBuf,
    scratch: TempDir,
}

impl Binary {
    fn build() -> Result<Self> {
        Ok(Self { path: cargo_nuif()?, scratch: TempDir::new()? })
    }

    fn reduce(&self, script: &Path, input: &Path, jobs: usize) -> Result<Summary> {
        let results = TempDir::new_in(&self.scratch)?;
        let mut command = Command::new(&self.path);
        command.arg("reduce").args([script, input]).args(["--json", "-j", &jobs.to_string(), "-o"]);
        let ended = command.arg(results.path().join("result")).stderr(Stdio::null()).output()?;
        Ok(Summary(serde_json::from_slice(&ended.stdout)?))
    }

    fn script(&self, body: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join("test.sh");
        fs::write(&path, format!("#!/bin/sh\n{body}\n"))?;
        fs::set_permissions(&path, Permissions::from_mode(0o755))?;
        Ok(path)
    }

    /// Numbered lines of 40 bytes.
    fn huge_log(&self) -> Result<PathBuf> {
        let path = self.scratch.path().join("huge.log");
        let mut log = BufWriter::new(File::create(&path)?);
        for line in 0..HUGE_BYTES / 40 {
            writeln!(log, "{line:07} INFO worker {} answered in {:02} ms", line % 8, line % 97)?;
        }
        log.flush()?;
        Ok(path)
    }
}

/// What `--json` printed.
struct Summary(Value);

impl Summary {
    fn get(&self, key: &str) -> Result<f64> {
        Ok(self.0[key].as_f64().ok_or_else(|| format!("no {key} in {}", self.0))?)
    }
}
