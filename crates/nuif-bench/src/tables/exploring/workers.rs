//! What a worker costs, and what a second worker or thread adds.

use std::process::{Command, Stdio};

use super::{Exploration, number, plain_test};
use crate::markdown::{Grid, percent, rate, times};
use crate::tables::cargo_nuif;
use crate::{Options, Result};

const ROUNDS: u64 = 3;

/// The best of each of two measurements, which take turns.
fn best_of(rounds: u64, measure: impl Fn(usize) -> Result<f64>) -> Result<[f64; 2]> {
    (0..rounds)
        .try_fold([0.0f64; 2], |best, _| Ok([best[0].max(measure(0)?), best[1].max(measure(1)?)]))
}

/// Cases a second, by the time that libtest reports. Statistics would slow each case down.
fn speed(test: &mut Command, cases: u32) -> Result<f64> {
    test.env("NUIF_CASES", cases.to_string()).stdout(Stdio::piped());
    let log = String::from_utf8(test.output()?.stdout)?;
    let result = log.lines().find(|line| line.contains("ok. 1 passed"));
    let time = result.and_then(|line| line.strip_suffix('s')?.rsplit_once(' '));
    Ok(f64::from(cases) / time.ok_or(log.as_str())?.1.parse::<f64>()?)
}

pub(in crate::tables) fn isolation(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new(["Property", "Profile", "Cases/s in process", "In a worker", "Share"]);
    let mut misses = Vec::new();
    for property in ["one_number", "sorted_list"] {
        for (profile, cases) in [("test", 1_000_000), ("release", 10_000_000)] {
            let [plain, isolated] = best_of(options.seeds_or(ROUNDS), |isolate| {
                speed(plain_test(profile, property).env("NUIF_ISOLATE", isolate.to_string()), cases)
            })?;
            let cells =
                [profile.to_owned(), rate(plain), rate(isolated), percent(isolated / plain)];
            grid.row(&format!("`{property}`"), cells);
            misses.extend((isolated < 0.8 * plain).then(|| format!("{property} in {profile}")));
        }
    }
    grid.target("80%", misses);
    Ok(grid)
}

/// Both workers explore one property. Time is on the wall clock.
pub(in crate::tables) fn scaling(options: &Options) -> Result<Grid> {
    let binary = cargo_nuif()?;
    let mut grid = Grid::new(["Property", "Cases/s with one worker", "With two", "Ratio"]);
    let mut misses = Vec::new();
    for (package, property) in [("needles", "sorted_list"), ("readers", "cbor")] {
        let [one, two] = best_of(options.seeds_or(ROUNDS), |more| {
            let run = Exploration { package, property, seconds: 5, jobs: 1 + more, seed: 1 };
            Ok(number(&run.run(&binary)?, "cases")? / run.seconds as f64)
        })?;
        grid.row(&format!("`{property}`"), [rate(one), rate(two), times(two / one)]);
        misses.extend((two < 1.7 * one).then_some(property));
    }
    grid.target("1.7x", misses);
    Ok(grid)
}

pub(in crate::tables) fn threads(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new(["Property", "Cases/s on one thread", "On two", "Ratio"]);
    let mut misses = Vec::new();
    for property in ["slow_with_parameter", "slow_with_draw"] {
        let [one, two] = best_of(options.seeds_or(ROUNDS), |more| {
            let threads = (1 + more).to_string();
            speed(plain_test("test", property).env("NUIF_THREADS", threads), 2000)
        })?;
        grid.row(&format!("`{property}`"), [rate(one), rate(two), times(two / one)]);
        misses.extend((two < 1.8 * one).then_some(property));
    }
    grid.target("1.8x", misses);
    Ok(grid)
}
