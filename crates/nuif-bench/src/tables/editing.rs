//! The generators for an editor's tests, on large documents.

use std::env;
use std::fmt::Debug;
use std::process::Command;

use nuif_bench::cpu_seconds;
use nuif_generate::{Document, Patch, edits, merges, packages, parts_of, refused_edits, screens};
use nuif_property::{Generator, Runner};

use super::large::peak_megabytes;
use super::output;
use crate::markdown::{Grid, figure, times};
use crate::{Options, Result};

const SEEDS: u64 = 3;
const CASES: u64 = 20;
const SIZES: [usize; 2] = [800, 8000];
const GENERATORS: [&str; 4] = ["edits", "merges", "refused_edits", "packages"];

/// Each generator runs on `parts_of` one screen, in a process of its own. A case's time is given as a
/// multiple of one `apply` of an empty patch to that screen, which is the least that a property does.
pub(super) fn large_documents(options: &Options) -> Result<Grid> {
    let mut grid = Grid::new([
        "Generator",
        "CPU ms a case",
        "Against `apply`",
        "Evaluations",
        "Entities left",
        "CPU ms to shrink",
        "Growth",
        "Peak MB",
    ]);
    for (index, generator) in GENERATORS.iter().enumerate().filter(|it| options.wants(it.1)) {
        let mut tenth = None;
        for (size, entities) in SIZES.iter().enumerate() {
            let name = format!("`{generator}`, {entities}");
            let mut child = Command::new(env::current_exe()?);
            child.arg(format!("--editing-row={}", index * SIZES.len() + size));
            child.arg(format!("--seeds={}", options.seeds_or(SEEDS)));
            let figures: Vec<f64> =
                output(&mut child)?.split_whitespace().flat_map(str::parse).collect();
            let [apply, case, evaluations, left, shrink, megabytes] = figures[..] else {
                return Err(format!("the run of {name} printed {figures:?}").into());
            };
            let growth = tenth.replace(shrink).map(|tenth| shrink / tenth);
            let cells =
                [figure(case * 1e3), times(case / apply), figure(evaluations), figure(left)];
            let costs = [figure(shrink * 1e3), growth.map(times).unwrap_or_default()];
            grid.row(&name, cells.into_iter().chain(costs).chain([figure(megabytes)]));
        }
    }
    Ok(grid)
}

/// The child's side of [`large_documents`]. A case fails if it loses two entities. A refused edit fails if
/// it is refused for a cycle, and a package if it has two entities and a resource.
pub(crate) fn print_editing_row(row: usize, options: &Options) -> Result<()> {
    let entities = SIZES[row % SIZES.len()];
    let mut screen = Document::default();
    Runner::new()
        .seed(1)
        .cases(1)
        .check_with(screens().entities(entities..=entities), |it| screen = it);
    let start = cpu_seconds();
    (0..CASES).try_for_each(|_| screen.apply(&Patch::default()).map(drop))?;
    print!("{} ", (cpu_seconds() - start) / CASES as f64);

    let (parts, seeds) = (parts_of(&screen), options.seeds_or(SEEDS));
    match row / SIZES.len() {
        0 => measure(edits().on(parts), seeds, |it| loses_two(&it.document, &it.patch)),
        1 => measure(merges().on(parts), seeds, |it| loses_two(&it.base, &it.theirs)),
        2 => measure(refused_edits().on(parts), seeds, |it| {
            let is_cycle = matches!(it.error, nuif_document::ApplyError::CycleRejected { .. });
            is_cycle.then_some(it.document.entities.len())
        }),
        _ => measure(packages().on(parts), seeds, |it| {
            Some(it.document.entities.len()).filter(|count| *count > 1 && !it.blobs.is_empty())
        }),
    }
}

fn loses_two(document: &Document, patch: &Patch) -> Option<usize> {
    let mut after = document.clone();
    after.apply(patch).ok()?;
    Some(document.entities.len()).filter(|count| after.entities.len() + 2 <= *count)
}

/// `failure` gives the number of entities in a value that fails.
fn measure<G: Generator<Value: Debug>>(
    generator: G,
    seeds: u64,
    failure: impl Fn(&G::Value) -> Option<usize>,
) -> Result<()> {
    let start = cpu_seconds();
    Runner::new().seed(1).cases(CASES).check_with(&generator, drop);
    let case = (cpu_seconds() - start) / CASES as f64;

    let (mut evaluations, mut left, mut seconds) = (0, 0, 0.0);
    for seed in 0..seeds {
        let mut first_failure = None;
        let found = Runner::new().seed(seed).find(&generator, |value| {
            let fails = failure(value).is_some();
            first_failure = first_failure.or(fails.then(cpu_seconds));
            evaluations += usize::from(first_failure.is_some());
            fails
        });
        seconds += cpu_seconds() - first_failure.ok_or("no case fails")?;
        left += found.as_ref().and_then(&failure).ok_or("the result does not fail")?;
    }
    let [evaluations, left, seconds] =
        [evaluations as f64, left as f64, seconds].map(|it| it / seeds as f64);
    println!("{case} {evaluations} {left} {seconds} {}", peak_megabytes()?);
    Ok(())
}
