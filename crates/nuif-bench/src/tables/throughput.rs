//! How fast distinct passing cases are generated.

use nuif_bench::libraries::{Library, floor, ours, peers};
use nuif_bench::workloads::Workload;

use super::{Table, cargo, output, workspace};
use crate::clock::{Speed, race};
use crate::markdown::{Grid, rate, times};
use crate::{Options, Result};

const CASES: u64 = 1000;
const ROUNDS: u64 = 6;

/// The target in this build's profile.
const TARGET: &str = if cfg!(debug_assertions) {
    "3x proptest and chaos_theory, and ahead of hegeltest"
} else {
    "2x each of hegeltest, proptest and chaos_theory"
};

/// The least ratio to a library that meets [`TARGET`].
fn least_ratio(library: Library) -> f64 {
    match (library, cfg!(debug_assertions)) {
        (Library::Quickcheck | Library::Floor, _) => 0.0,
        (Library::Hegel, true) => 1.0,
        (_, true) => 3.0,
        (_, false) => 2.0,
    }
}

pub(super) fn here(options: &Options) -> Grid {
    let mut others: Vec<_> = peers().into_iter().map(|it| (it.library, it.workloads)).collect();
    others.push((Library::Floor, floor::workloads()));
    let names = others.iter().map(|(library, _)| library.name());
    let mut grid =
        Grid::new(["Workload", "Distinct cases/s", "Elements a case"].into_iter().chain(names));
    let mut misses = Vec::new();

    let mut workloads = ours::workloads();
    workloads.retain(|workload| options.wants(&workload.name()));
    for styles in workloads.chunk_by(|a, b| a.shape == b.shape) {
        let rivals =
            others.iter().flat_map(|(_, all)| all).filter(|it| it.shape == styles[0].shape);
        let speeds = distinct_speeds(&Vec::from_iter(styles.iter().chain(rivals)), options);
        let (our_speeds, their_speeds) = speeds.split_at(styles.len());
        for (name, speed) in styles.iter().map(Workload::name).zip(our_speeds) {
            let mut cells = vec![rate(speed.cases()), size(*speed)];
            for ((library, _), theirs) in others.iter().zip(their_speeds) {
                cells.push(cell(*speed, *theirs));
                if speed.elements() < least_ratio(*library) * theirs.elements() {
                    misses.push(format!("{name} against {}", library.name()));
                }
            }
            grid.row(&name, cells);
        }
    }
    if cfg!(feature = "peers") {
        grid.target(TARGET, misses);
    }
    grid
}

/// A repeated case takes time and counts for nothing.
fn distinct_speeds(workloads: &[&Workload], options: &Options) -> Vec<Speed> {
    let meters: Vec<_> = workloads.iter().map(|it| &it.meter).collect();
    let speeds = race(&meters, CASES, options.seeds_or(ROUNDS)).into_iter().zip(workloads);
    speeds.map(|(speed, workload)| speed.recounted(&workload.distinct, CASES)).collect()
}

/// Builds this program in the dev profile, and has it measure.
///
/// The workspace must override that profile for no crate that the workloads run. hegeltest's build
/// script compiles its engine at `opt-level = 1` even here. Unoptimised ChaCha8 is slow, so it is no
/// floor.
pub(super) fn unoptimised(options: &Options) -> Result<String> {
    let mut command = cargo(workspace());
    command.args(["run", "--package", env!("CARGO_PKG_NAME")]);
    command.args(cfg!(feature = "peers").then_some("--features=peers"));
    command.args(["--", &Table::Throughput.to_string(), "--filter", &options.filter]);
    let table = output(command.arg(format!("--seeds={}", options.seeds_or(ROUNDS))))?;
    Ok(format!("{}\n", table.trim_end()))
}

/// The ratio, and the other's size of a case if it differs.
fn cell(ours: Speed, theirs: Speed) -> String {
    let ratio = times(ours.elements() / theirs.elements());
    if size(ours) == size(theirs) { ratio } else { format!("{ratio} ({})", size(theirs)) }
}

fn size(speed: Speed) -> String {
    format!("{:.0}", speed.counts.mean())
}
