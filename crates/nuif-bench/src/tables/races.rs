//! Finding and shrinking races, beside shuttle's own schedulers.

use std::time::Duration;

use nuif_bench::races::{Race, Version, set_aside, tuned};
use nuif_concurrent::peer::with_scheduler;
use nuif_concurrent::shuttle::scheduler::{PctScheduler, RandomScheduler};
use nuif_property::Runner;

use crate::Options;
use crate::markdown::{Grid, figure};

const SEEDS: u64 = 20;
/// Counts of executions vary widely, so they get more seeds than the rest.
const SEEDS_FOR_MEANS: u64 = 5;
const MOST_CASES: u64 = 2_000;
/// PCT's depth is one more than its number of switches.
const PCT_DEPTH: usize = 3;

pub(super) fn side_by_side(options: &Options) -> Grid {
    let mut grid = Grid::new(["Fault", "Found", "Fewest", "Executions: ours", "Random", "PCT"]);
    let (seeds, mut misses) = (options.seeds_or(SEEDS), [const { Vec::new() }; 3]);
    let marked = set_aside().into_iter().map(|race| (race, " (set aside)"));
    for (race, mark) in tuned().into_iter().map(|race| (race, "")).chain(marked) {
        let name = format!("{}{mark}", race.name);
        if !options.wants(&name) {
            continue;
        }
        let (mut found, mut fewest) = (0, 0);
        for seed in 0..seeds {
            let report = race.run(&Runner::new().seed(seed), Version::Faulty);
            let size = report.failures().first().and_then(|it| race.replay(it.token()?));
            found += u64::from(size.is_some());
            fewest += u64::from(size == Some(race.least));
            if options.wrong && size != Some(race.least) {
                grid.note(format!("{name}: {report}"));
            }
        }
        let mean = |executions: &dyn Fn(u64) -> u64| {
            let seeds = seeds * SEEDS_FOR_MEANS;
            (0..seeds).map(executions).sum::<u64>() as f64 / seeds as f64
        };
        let ours = mean(&|seed| executions(&race, seed));
        let random = mean(&|seed| {
            with_scheduler(RandomScheduler::new_from_seed(seed, usize::MAX), || {
                executions(&race, seed)
            })
        });
        let pct = mean(&|seed| {
            with_scheduler(PctScheduler::new_from_seed(seed, PCT_DEPTH, usize::MAX), || {
                executions(&race, seed)
            })
        });
        let counts = [found, fewest].map(|count| format!("{count} of {seeds}"));
        grid.row(&name, counts.into_iter().chain([ours, random, pct].map(figure)));
        let is_missed = [found * 20 < seeds * 19, fewest * 20 < seeds * 18, ours > random.min(pct)];
        misses
            .iter_mut()
            .zip(is_missed)
            .for_each(|(names, it)| names.extend(it.then(|| name.clone())));
    }
    let targets = [
        "found in 19 of 20 seeds",
        "the fewest operations and switches in 18",
        "no more executions than the better peer",
    ];
    targets.into_iter().zip(misses).for_each(|(target, names)| grid.target(target, names));
    grid
}

/// Up to the first that fails.
fn executions(race: &Race, seed: u64) -> u64 {
    let runner = Runner::new().seed(seed).cases(MOST_CASES).shrink_time(Duration::ZERO);
    race.run(&runner, Version::Faulty).cases() + 1
}
