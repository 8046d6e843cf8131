//! Shrinking very long and very deep inputs.

use std::process::Command;
use std::{env, fs};

use nuif_bench::problems::large::{Length, long_list, nested, nested_report};
use nuif_bench::{Tally, cpu_seconds};

use super::{output, shrinking};
use crate::markdown::{Grid, figure, percent, times};
use crate::{Options, Result};

const SEEDS: u64 = 20;
/// In pairs, of which the second is ten times the first.
const LISTS: [(Length, usize); 4] = [
    (Length::Exact, 10_000),
    (Length::Exact, 100_000),
    (Length::Minimum, 10_000),
    (Length::Minimum, 100_000),
];
const PAST_THE_LIMIT: usize = 5000;

/// A list of `u32` fails if its elements at three seeded positions all reach 1,000. Each row is a
/// process of its own, whose peak resident size is the memory. Growth is the time against the row above.
pub(super) fn long_lists(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new([
        "Length",
        "At the minimum",
        "Mean evaluations",
        "Most",
        "Peak MB",
        "CPU ms a run",
        "Growth",
    ]);
    let mut misses = Vec::new();
    let mut tenth = None;
    for (row, (length, len)) in LISTS.into_iter().enumerate() {
        let name = format!("{length:?} {len}");
        let mut child = Command::new(env::current_exe()?);
        child.args([format!("--long-list={row}"), format!("--seeds={}", options.seeds_or(SEEDS))]);
        let figures: Vec<f64> =
            output(&mut child)?.split_whitespace().flat_map(str::parse).collect();
        let [share, mean, most, megabytes, seconds] = figures[..] else {
            return Err(format!("the run of {name} printed {figures:?}").into());
        };
        let growth = tenth.take().map(|tenth| seconds / tenth);
        if growth.is_none() {
            tenth = Some(seconds);
        }
        if share < 1.0 || most > 1000.0 || megabytes > 100.0 || growth > Some(20.0) {
            misses.push(name.clone());
        }
        let costs = [mean, most, megabytes, seconds * 1e3].map(figure);
        let growth = growth.map(times).unwrap_or_default();
        grid.row(&name, [percent(share)].into_iter().chain(costs).chain([growth]));
    }
    grid.target("the minimum in 1,000 evaluations and 100 MB, and growth of at most 20x", misses);
    Ok(grid)
}

/// The child's side of [`long_lists`].
pub(crate) fn print_long_list(row: usize, options: &Options) -> Result<()> {
    let (length, len) = *LISTS.get(row).ok_or("there is no such list")?;
    let seeds = options.seeds_or(SEEDS);
    let trials: Vec<_> = (0..seeds).map(|seed| long_list(length, len, seed)).collect();
    let seconds = cpu_seconds() / seeds as f64;
    let most = trials.iter().flatten().map(|trial| trial.evaluations).max().unwrap_or(0);
    let tally = Tally::from_iter(trials);
    let share = tally.minimal as f64 / seeds as f64;
    println!("{share} {} {most} {} {seconds}", tally.mean_evaluations(), peak_megabytes()?);
    Ok(())
}

pub(super) fn peak_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let mut words = status.split_whitespace().skip_while(|word| *word != "VmHWM:");
    let kibibytes: f64 = words.nth(1).ok_or("the process status has no peak memory")?.parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

/// Each level wraps the one inside it and draws a `u32`. The case fails if the innermost reaches 1,000.
pub(super) fn nesting(options: &Options) -> Grid {
    let mut grid = shrinking::alone(&nested(500), options);
    let report = nested_report(PAST_THE_LIMIT).to_string();
    grid.note(format!("The report at {PAST_THE_LIMIT} levels:\n\n```text\n{report}\n```"));
    let miss = (!report.contains("depth limit")).then_some("that report");
    grid.target("a message that names the limit", miss);
    grid
}
