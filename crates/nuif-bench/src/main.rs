//! Prints the benchmark tables.

use nuif_bench::problems::{challenges, shapes};

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let seeds = std::env::args().nth(2).map_or(100, |s| s.parse().unwrap());
    for suite in [challenges::all(), challenges::restyled(), shapes::all()] {
        let mut sum = 0.0;
        for problem in suite.iter().filter(|p| p.name.contains(&filter)) {
            let t = std::time::Instant::now();
            let tally = problem.tally(seeds);
            sum += tally.mean_evaluations();
            print!(
                "{:22} {:4}/{:4} {:7.1} {:5}ms",
                problem.name,
                tally.minimal,
                tally.found,
                tally.mean_evaluations(),
                t.elapsed().as_millis()
            );
            if tally.minimal < tally.found {
                let mut r: Vec<_> = tally.results.iter().collect();
                r.sort_by_key(|x| std::cmp::Reverse(*x.1));
                for (k, n) in r.iter().take(4) {
                    print!(
                        "\n      {n} {:.200}",
                        k.replace("Some(HeapNode", "").replace("None", "_")
                    );
                }
            }
            println!();
        }
        println!("sum {sum:.0}\n");
    }
}
