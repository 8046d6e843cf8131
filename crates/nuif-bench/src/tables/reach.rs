//! Which values a default run draws.

use nuif_bench::libraries::{ours, peers};
use nuif_bench::needles::{Class, Haystacks};
use nuif_bench::{Counts, Meter};

use crate::Options;
use crate::markdown::{Grid, percent};

const SEEDS: u64 = 200;

pub(super) fn needles(options: &Options) -> Grid {
    let seeds = options.seeds_or(SEEDS);
    let classes = |all: &Haystacks| all.needles().into_iter().chain([all.literal()]).collect();
    let mut grid = compare("Needle", classes, options, |meter| percent(meter.hit_rate(seeds)));
    let needles = ours::haystacks().needles().into_iter();
    let misses =
        needles.filter(|(name, meter)| options.wants(name) && meter.hit_rate(seeds) < 0.95);
    grid.target("each but the literal in 95% of runs", misses.map(|(name, _)| name));
    grid
}

/// The share of all cases that fall in each class, with default generators and case counts.
pub(super) fn mix(options: &Options) -> Grid {
    compare("Class", Haystacks::mix, options, |meter| {
        let counts: Counts = meter.readings(options.seeds_or(SEEDS)).sum();
        format!("{:.1}%", 100.0 * counts.mean())
    })
}

fn compare(
    heading: &str,
    classes: fn(&Haystacks) -> Vec<Class>,
    options: &Options,
    cell: impl Fn(&Meter) -> String,
) -> Grid {
    let peers = peers();
    let names = peers.iter().map(|peer| peer.library.name());
    let mut grid = Grid::new([heading, ours::NAME].into_iter().chain(names));
    let mut columns = vec![classes(&ours::haystacks())];
    columns.extend(peers.iter().map(|peer| classes(&peer.haystacks)));
    for (row, (name, _)) in columns[0].iter().enumerate() {
        if options.wants(name) {
            grid.row(name, columns.iter().map(|column| cell(&column[row].1)));
        }
    }
    grid
}
