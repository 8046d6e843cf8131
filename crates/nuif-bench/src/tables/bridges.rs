//! Each bridge beside its own tool, from the same failing values.

use nuif_bench::Trial;
use nuif_bench::libraries::bridges;

use crate::Options;
use crate::markdown::{Grid, figure};

const SEEDS: u64 = 20;

/// The size of a result is the length of its `Debug` text.
pub(super) fn side_by_side(options: &Options) -> Grid {
    let mut grid = Grid::new([
        "Problem",
        "Found",
        "Same result",
        "Smaller",
        "Larger",
        "Size: bridge / tool",
        "Evaluations: bridge / tool",
    ]);
    let mut misses = Vec::new();
    for bridge in bridges() {
        for (ours, its_own) in bridge.through_bridge.iter().zip(&bridge.by_tool) {
            let name = format!("{}: {}", bridge.library.name(), ours.name);
            if !options.wants(&name) {
                continue;
            }
            let pair = |seed| Some([(ours.trial)(seed)?, (its_own.trial)(seed)?]);
            let pairs = Vec::from_iter((0..options.seeds_or(SEEDS)).filter_map(pair));
            let count = |test: fn(&str, &str) -> bool| {
                pairs.iter().filter(|[ours, its_own]| test(&ours.result, &its_own.result)).count()
            };
            let means = |measure: fn(&Trial) -> f64| {
                let sum = |side: usize| pairs.iter().map(|pair| measure(&pair[side])).sum::<f64>();
                [0, 1].map(|side| figure(sum(side) / pairs.len() as f64)).join(" / ")
            };
            let larger = count(|ours, its_own| ours.len() > its_own.len());
            let smaller = count(|ours, its_own| ours.len() < its_own.len());
            let counts =
                [pairs.len(), count(|a, b| a == b), smaller, larger].map(|it| it.to_string());
            let sizes = [means(|it| it.result.len() as f64), means(|it| it.evaluations as f64)];
            let sizes = sizes.map(|it| if pairs.is_empty() { String::new() } else { it });
            grid.row(&name, counts.into_iter().chain(sizes));
            misses.extend((larger > 0).then_some(name));
        }
    }
    grid.target("never a larger result", misses);
    grid
}
