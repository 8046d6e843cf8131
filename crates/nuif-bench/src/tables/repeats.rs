//! How much of a default run is spent on cases that have run before.

use nuif_bench::finding::Tester;
use nuif_bench::finding::repeats::domains;

use crate::Options;
use crate::markdown::Grid;

const SEEDS: u64 = 20;

pub(super) fn shares(options: &Options) -> Grid {
    let seeds = options.seeds_or(SEEDS);
    let mut grid = Grid::new(["Input"].into_iter().chain(Tester::ALL.iter().map(|it| it.name())));
    let mut misses = Vec::new();
    let columns: Vec<_> = Tester::ALL.iter().map(|tester| domains(*tester)).collect();
    for (row, domain) in columns[0].iter().enumerate().filter(|(_, it)| options.wants(it.name)) {
        let censuses: Vec<_> = columns.iter().map(|column| column[row].census(seeds)).collect();
        let cells = censuses.iter().map(|census| {
            let mean = |sum: u64| sum as f64 / seeds as f64;
            let cell = format!("{:.1}% / {:.0}", 100.0 * census.repeated(), mean(census.cases));
            let valid = mean(census.distinct_valid);
            if domain.has_precondition { format!("{cell} / {valid:.0}") } else { cell }
        });
        grid.row(domain.name, cells);
        misses.extend((censuses[0].repeated() >= 0.02).then_some(domain.name));
    }
    grid.target("under 2%", misses);
    grid
}
