//! Exploring beside plain search, on bugs that need a large input.

use std::path::Path;
use std::{fmt, fs};

use tempfile::NamedTempFile;

use super::{Exploration, on_all_cores, plain_test};
use crate::markdown::{Grid, times};
use crate::tables::cargo_nuif;
use crate::{Options, Result};

const SEEDS: u64 = 10;
const SECONDS: u64 = 30;
const PLAIN_CASES: &str = "200000";

/// Only the search is measured, so shrinking is cut short.
const NO_SHRINKING: (&str, &str) = ("NUIF_SHRINK_TIME", "1ms");

pub(in crate::tables) fn large_inputs(options: &Options) -> Result<Grid> {
    let binary = cargo_nuif()?;
    let seeds: Vec<u64> = (1..=options.seeds_or(SEEDS)).collect();
    let mut grid = Grid::new(["Bug", "`cargo test`", "`cargo nuif explore`", "Ratio"]);
    let mut misses = Vec::new();
    let properties = ["large_edit", "long_list", "five_nodes"];
    for property in properties.into_iter().filter(|name| options.wants(name)) {
        let [plain, plain_worst] = median_and_worst(&seeds, |seed, log| {
            let mut test = plain_test("test", property);
            test.env("NUIF_SEED", seed.to_string()).env("NUIF_CASES", PLAIN_CASES);
            Ok(test.envs([NO_SHRINKING, log]).output().map(drop)?)
        })?;
        let [explored, explored_worst] = median_and_worst(&seeds, |seed, log| {
            let run = Exploration { package: "needles", property, seconds: SECONDS, jobs: 1, seed };
            run.run_with(&binary, &[NO_SHRINKING, log]).map(drop)
        })?;
        let ratio = match (plain, explored) {
            (Cases::Found(plain), Cases::Found(explored)) => Some(explored as f64 / plain as f64),
            _ => None,
        };
        let cells = [
            format!("{plain} / {plain_worst}"),
            format!("{explored} / {explored_worst}"),
            ratio.map_or(String::new(), times),
        ];
        grid.row(&format!("`{property}`"), cells);
        let is_slow = matches!(explored, Cases::Missed(_)) || ratio.is_some_and(|it| it > 4.0);
        misses.extend(is_slow.then_some(property));
    }
    grid.target("a median within 4x of that of `cargo test`", misses);
    Ok(grid)
}

/// How many cases ran up to the first failure, or in all if none failed. A miss sorts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cases {
    Found(usize),
    Missed(usize),
}

impl Cases {
    /// The log has a byte for each case, which is 1 if it failed.
    fn read(log: &Path) -> Result<Self> {
        let log = fs::read(log)?;
        match log.iter().position(|byte| *byte == 1) {
            Some(passes) => Ok(Self::Found(passes + 1)),
            None if log.is_empty() => Err("no case ran; does `exploration/` build?".into()),
            None => Ok(Self::Missed(log.len())),
        }
    }
}

impl fmt::Display for Cases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found(cases) => write!(f, "{cases}"),
            Self::Missed(cases) => write!(f, "over {cases}"),
        }
    }
}

/// `search` gets a seed, and the variable that has the property log its cases.
fn median_and_worst(
    seeds: &[u64],
    search: impl Fn(u64, (&str, &str)) -> Result<()> + Sync,
) -> Result<[Cases; 2]> {
    let mut runs = on_all_cores(seeds, |seed| {
        let log = NamedTempFile::new()?;
        search(*seed, ("CASE_LOG", &log.path().to_string_lossy()))?;
        Cases::read(log.path())
    })?;
    runs.sort();
    Ok([runs[runs.len() / 2], runs[runs.len() - 1]])
}
