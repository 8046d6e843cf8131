//! Reducing NUIF cases that come without a choice sequence.

use std::env;
use std::process::Command;

use example_editor::{Bug, Fault};
use nuif_bench::cpu_seconds;
use nuif_bench::reducing::{Ending, Method, Size, bury};
use nuif_reduce::nuif::Case;

use super::large::peak_megabytes;
use super::output;
use crate::markdown::{Grid, figure, percent, times};
use crate::{Options, Result};

const REPORT_SEEDS: u64 = 10;
const SAMPLE_SEEDS: u64 = 5;
const GROWING_SEEDS: u64 = 3;
const REPORT: Size = Size { entities: 2000, operations: 300 };
/// Plain ddmin builds a quadratic number of candidates, which rules out the size of a report.
const SAMPLE: Size = Size { entities: 100, operations: 15 };
const GROWING: [usize; 5] = [512, 1024, 2048, 4096, 8192];

pub(super) fn buried(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new(["Fault", "At the minimum", "Mean tests", "Most", "CPU ms a run"]);
    let mut misses = Vec::new();
    for Row { name, bug, cases } in rows(REPORT, REPORT_SEEDS, options)? {
        let start = cpu_seconds();
        let endings = reduce_all(Method::Full, &cases, bug)?;
        let seconds = (cpu_seconds() - start) / cases.len() as f64;
        let share = mean(&endings, |ending| bug.is_minimal(&ending.edit).into());
        let most = endings.iter().map(|ending| ending.counts.tests).max().unwrap_or(0);
        let tests = mean_tests(&endings);
        grid.row(&name, [percent(share), figure(tests), most.to_string(), figure(seconds * 1e3)]);
        for Ending { edit, .. } in
            endings.iter().filter(|it| options.wrong && !bug.is_minimal(&it.edit))
        {
            grid.note(format!("{name}:\n{edit:?}"));
        }
        misses.extend((share < 1.0 || tests > 300.0).then_some(name));
    }
    grid.target("the minimum, in a mean of at most 300 tests", misses);
    Ok(grid)
}

/// Both baselines delete operations, subtrees, tokens and assets: plain ddmin from one list of them
/// all, hierarchical ddmin level by level. They cannot lift an entity or simplify a value, so they may
/// stop sooner, with a larger case. Figures are means, and bytes are those of the case as text.
pub(super) fn side_by_side(options: &Options) -> Result<Grid> {
    let sizes = "Entities / operations / bytes";
    let mut grid = Grid::new([
        "Fault",
        "ddmin: tests",
        sizes,
        "Hierarchical: tests",
        sizes,
        "Full: tests",
        sizes,
    ]);
    for Row { name, bug, cases } in rows(SAMPLE, SAMPLE_SEEDS, options)? {
        let mut cells = Vec::new();
        for method in [Method::Ddmin, Method::Hierarchical, Method::Full] {
            let endings = reduce_all(method, &cases, bug)?;
            let entities = mean(&endings, |it| it.edit.document.entities.len() as f64);
            let operations = mean(&endings, |it| it.edit.patch.operations().count() as f64);
            let bytes = endings.iter().map(text_bytes).sum::<Result<usize>>()? / endings.len();
            cells.extend([
                figure(mean_tests(&endings)),
                format!("{entities:.1} / {operations:.1} / {bytes}"),
            ]);
        }
        grid.row(&name, cells);
    }
    Ok(grid)
}

/// One fault in documents up to the format's limit. Growth is the time against the row above, and the
/// peak memory includes generating the edit.
pub(super) fn growth(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new(["Entities", "Mean tests", "Peak MB", "CPU ms a run", "Growth"]);
    let (mut misses, mut half) = (Vec::new(), None);
    for entities in GROWING {
        let mut child = Command::new(env::current_exe()?);
        child.args([
            format!("--reduce={entities}"),
            format!("--seeds={}", options.seeds_or(GROWING_SEEDS)),
        ]);
        let figures: Vec<f64> =
            output(&mut child)?.split_whitespace().flat_map(str::parse).collect();
        let [tests, megabytes, seconds] = figures[..] else {
            return Err(format!("the run of {entities} entities printed {figures:?}").into());
        };
        let growth = half.replace(seconds).map(|half| times(seconds / half)).unwrap_or_default();
        grid.row(
            &entities.to_string(),
            [figure(tests), figure(megabytes), figure(seconds * 1e3), growth],
        );
        misses.extend((megabytes >= 500.0).then(|| format!("{entities} entities")));
    }
    grid.target("under 500 MB", misses);
    Ok(grid)
}

/// The child's side of [`growth`].
pub(crate) fn print_reduction(entities: usize, options: &Options) -> Result<()> {
    let bug = Bug::Planted(Fault::RemovalSparesGrandchildren);
    let (mut endings, mut seconds) = (Vec::new(), 0.0);
    for seed in 0..options.seeds_or(GROWING_SEEDS) {
        let case = bury(&[bug], Size { entities, ..REPORT }, seed).pop().flatten();
        let start = cpu_seconds();
        endings.push(Method::Full.reduce(case.ok_or("no edit shows the fault")?, bug)?);
        seconds += cpu_seconds() - start;
    }
    println!("{} {} {}", mean_tests(&endings), peak_megabytes()?, seconds / endings.len() as f64);
    Ok(())
}

/// A fault, and for each seed a case that shows it.
struct Row {
    name: String,
    bug: Bug,
    cases: Vec<Case>,
}

fn rows(size: Size, seeds: u64, options: &Options) -> Result<Vec<Row>> {
    let row =
        |fault| Row { name: format!("{fault:?}"), bug: Bug::Planted(fault), cases: Vec::new() };
    let mut rows = Vec::from(Fault::ALL.map(row));
    rows.retain(|row| options.wants(&row.name));
    let bugs: Vec<Bug> = rows.iter().map(|row| row.bug).collect();
    for seed in 0..options.seeds_or(seeds) {
        for (row, case) in rows.iter_mut().zip(bury(&bugs, size, seed)) {
            row.cases.push(case.ok_or_else(|| format!("no edit shows {}", row.name))?);
        }
    }
    Ok(rows)
}

fn reduce_all(method: Method, cases: &[Case], bug: Bug) -> Result<Vec<Ending>> {
    cases.iter().map(|case| Ok(method.reduce(case.clone(), bug)?)).collect()
}

fn text_bytes(Ending { edit, .. }: &Ending) -> Result<usize> {
    Ok(edit.document.to_text()?.len() + edit.patch.to_json()?.len())
}

fn mean(endings: &[Ending], measure: impl Fn(&Ending) -> f64) -> f64 {
    endings.iter().map(measure).sum::<f64>() / endings.len() as f64
}

fn mean_tests(endings: &[Ending]) -> f64 {
    mean(endings, |ending| ending.counts.tests as f64)
}
