//! How the cost of shrinking grows with the size of the problem.

use std::time::Duration;

use nuif_bench::problems::growth;
use nuif_bench::{Problem, Trial};
use nuif_property::Runner;

use crate::Options;
use crate::markdown::{Grid, figure, percent, times};

const SEEDS: u64 = 5;
const SHRINK_TIME: Duration = Duration::from_secs(20);
const MOST_GROWTH: f64 = 20.0;

/// Each problem has two rows, and the second shows its growth against the first.
pub(super) fn tenfold(options: &Options) -> Grid {
    let mut grid = Grid::new([
        "Problem",
        "N",
        "At the minimum",
        "Cut short",
        "Mean evaluations",
        "CPU ms",
        "Growth in evaluations",
        "Growth in time",
    ]);
    let (mut wrong, mut steep) = (Vec::new(), Vec::new());
    for (family, size) in growth::ALL {
        let name = family(size).name;
        if !options.wants(&name) {
            continue;
        }
        let [small, large] = [size, 10 * size].map(|size| Cost::of(&family(size), options));
        let growth = [large.evaluations / small.evaluations, large.seconds / small.seconds];
        grid.row(&name, small.cells(size).chain([String::new(), String::new()]));
        grid.row(&name, large.cells(10 * size).chain(growth.map(times)));
        if small.minimal < 1.0 || large.minimal < 1.0 {
            wrong.push(name.clone());
        }
        if large.cut_short > 0.0 || growth.iter().any(|ratio| *ratio > MOST_GROWTH) {
            steep.push(name);
        }
    }
    grid.target("the minimum in every run", wrong);
    grid.target("ten times the size costs at most 20x the evaluations and the time", steep);
    grid
}

/// Means over the seeds. A run that finds no failure counts as not minimal, and as free.
struct Cost {
    minimal: f64,
    cut_short: f64,
    evaluations: f64,
    seconds: f64,
}

impl Cost {
    fn of(problem: &Problem, options: &Options) -> Self {
        let (runner, seeds) = (Runner::new().shrink_time(SHRINK_TIME), options.seeds_or(SEEDS));
        let trials = Vec::from_iter((0..seeds).filter_map(|seed| problem.trial(&runner, seed)));
        let mean = |of: fn(&Trial) -> f64| trials.iter().map(of).sum::<f64>() / seeds as f64;
        Self {
            minimal: mean(|trial| trial.is_minimal.into()),
            cut_short: mean(|trial| (trial.elapsed >= SHRINK_TIME).into()),
            evaluations: mean(|trial| trial.evaluations as f64),
            seconds: mean(|trial| trial.cpu_seconds),
        }
    }

    fn cells(&self, size: usize) -> impl Iterator<Item = String> {
        let shares = [self.minimal, self.cut_short].map(percent);
        let costs = [self.evaluations, self.seconds * 1e3].map(figure);
        [size.to_string()].into_iter().chain(shares).chain(costs)
    }
}
