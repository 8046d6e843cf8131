//! What each shrinking pass earns.

use std::time::Duration;

use nuif_bench::problems::{bugs, challenges, shapes};
use nuif_bench::{Problem, Tally};
use nuif_property::__private::pass_names;
use nuif_property::Runner;

use crate::Options;
use crate::markdown::Grid;

const SEEDS: u64 = 5;
/// Without some passes, others crawl towards the minimum for hours.
const SHRINK_TIME: Duration = Duration::from_secs(2);

pub(super) fn left_out(options: &Options) -> Grid {
    let suites = [challenges::all(), challenges::restyled(), shapes::all(), bugs::all()];
    let problems: Vec<Problem> = suites.into_iter().flatten().collect();
    let tallies = |runner: Runner| -> Vec<Tally> {
        let runner = runner.shrink_time(SHRINK_TIME);
        let trials = |it: &Problem| {
            (0..options.seeds_or(SEEDS)).map(|seed| it.trial(&runner, seed)).collect()
        };
        problems.iter().map(trials).collect()
    };
    let mut grid =
        Grid::new(["Left out", "Misses", "Sum of the means", "Change", "Most new misses"]);
    let baseline = tallies(Runner::new());
    let mut row = |name: &str, tallies: &[Tally]| {
        let pairs = problems.iter().zip(tallies.iter().zip(&baseline));
        let losses = pairs
            .map(|(problem, (now, before))| (misses(now).saturating_sub(misses(before)), problem));
        let worst = losses.filter(|(loss, _)| *loss > 0).max_by_key(|(loss, _)| *loss);
        let cells = [
            tallies.iter().map(misses).sum::<u64>().to_string(),
            format!("{:.0}", cost(tallies)),
            format!("{:+.1}%", 100.0 * (cost(tallies) / cost(&baseline) - 1.0)),
            worst.map(|(loss, problem)| format!("{} ({loss})", problem.name)).unwrap_or_default(),
        ];
        grid.row(name, cells);
    };
    row("Nothing", &baseline);
    for pass in pass_names().into_iter().filter(|pass| options.wants(pass)) {
        row(&format!("`{pass}`"), &tallies(Runner::new().without_pass(pass)));
    }
    grid
}

fn misses(tally: &Tally) -> u64 {
    tally.found - tally.minimal
}

fn cost(tallies: &[Tally]) -> f64 {
    tallies.iter().map(Tally::mean_evaluations).sum()
}
