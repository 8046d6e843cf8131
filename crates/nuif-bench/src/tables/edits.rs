//! How fast NUIF edits are generated, and how that scales.

use nuif_bench::libraries::ours;
use nuif_generate::{Edit, edits};

use crate::Options;
use crate::clock::race;
use crate::markdown::{Grid, figure, rate, times};

const CASES: u64 = 256;
const ROUNDS: u64 = 6;

/// A part is an entity or an operation, and growth is its cost against the row above. Wide ranges are
/// rarely filled, so exact sizes are measured too.
pub(super) fn speed(options: &Options) -> Grid {
    let exact = |entities, operations| {
        edits().entities(entities..=entities).operations(operations..=operations)
    };
    let pairs = [
        [
            ("Default: up to 30 and 16", edits()),
            ("Up to 300 and 160", edits().entities(..=300).operations(..=160)),
        ],
        [("Exactly 30 and 16", exact(30, 16)), ("Exactly 300 and 160", exact(300, 160))],
    ];
    let parts = |edit: &Edit| edit.document.entities.len() + edit.patch.operations().count();
    let mut grid =
        Grid::new(["Entities and operations", "Edits/s", "Parts an edit", "µs a part", "Growth"]);
    let mut misses = Vec::new();
    for pair in pairs {
        let meters = pair.map(|(_, edits)| ours::input(edits).meter(parts));
        let speeds = race(&meters.each_ref(), CASES, options.seeds_or(ROUNDS));
        let growth = speeds[0].elements() / speeds[1].elements();
        for (((name, _), speed), growth) in
            pair.iter().zip(speeds).zip([String::new(), times(growth)])
        {
            let cost = figure(1e6 / speed.elements());
            grid.row(name, [rate(speed.cases()), figure(speed.counts.mean()), cost, growth]);
        }
        misses.extend((growth > 2.0).then_some(pair[1].0));
    }
    grid.target("the cost of a part grows at most 2x", misses);
    grid
}
