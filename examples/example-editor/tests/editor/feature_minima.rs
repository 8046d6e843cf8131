//! A default run of the properties in `features` finds each planted fault, and ends at the smallest
//! case. `FeatureFault` derives each one.

use std::fmt::Debug;

use example_editor::FeatureFault::{self, *};
use nuif_generate::{Package, RefusedEdit, merges, packages, refused_edits, viewports};
use nuif_property::{Generator, Runner};

use crate::features::*;

/// The cases at which the property that guards against `fault` ends, as outlines.
fn failures(fault: FeatureFault, seed: u64) -> Vec<String> {
    let (run, views) = (Run { fault, seed }, (supported_screens(), viewports()));
    let view = |(screen, viewport)| format!("{screen}\n{viewport:?}");
    match fault {
        RemovalBeatsEdit | CrossedMovesVanish => {
            run.of(merges(), a_merge_loses_no_work, |merge| format!("{merge:?}"))
        }
        FirstOperationIsNotRolledBack | RollbackStopsAtTransaction => {
            let outline = |edit: RefusedEdit| format!("{}\n{}", edit.document, edit.patch);
            run.of(refused_edits(), a_refused_patch_leaves_no_trace, outline)
        }
        ImageSizeIsSwapped | SharedResourceIsTaken | TextLengthWraps => {
            run.of(packages(), a_saved_package_opens_as_it_was, |package| {
                let Package { document, mode, required_capabilities, resources, .. } = package;
                let (capabilities, resources) = (required_capabilities.len(), resources.len());
                format!("{document}\n{mode} capabilities={capabilities} resources={resources}")
            })
        }
        GridIgnoresResponsiveGap => run.of(views, overrides_act_as_if_authored, view),
        FillIsNotShared => run.of(views, filling_uses_up_a_stack, view),
    }
}

struct Run {
    fault: FeatureFault,
    seed: u64,
}

impl Run {
    fn of<G: Generator<Value: Debug>>(
        &self,
        generator: G,
        property: fn(G::Value, Planted),
        outline: fn(G::Value) -> String,
    ) -> Vec<String> {
        let runner = Runner::new().seed(self.seed);
        let report = runner.run_with(&generator, |input| property(input, Some(self.fault)));
        let mut outlines = Vec::new();
        for failure in report.failures() {
            let replay = Runner::new().replay(failure.token().unwrap());
            replay.run_with(&generator, |input| outlines.push(outline(input)));
        }
        outlines
    }
}

/// As `Bug::is_minimal`: no more lines and no more bytes, which allows for mirror images.
fn is_minimal(found: &str, minimum: &str) -> bool {
    let minimum = minimum
        .replace("<digest>", &format!("sha256:{:064}", 0))
        .replace("<65,536 bytes>", &"a".repeat(65_536));
    found.lines().count() <= minimum.lines().count() && found.len() <= minimum.trim_end().len()
}

/// At most one of the seeds may miss the fault or stop short of its minimum.
fn assert_reaches(fault: FeatureFault, minimum: &str, seeds: u64) {
    let (mut found, mut misses) = (0, Vec::new());
    for seed in 0..seeds {
        let cases = failures(fault, seed);
        found += u64::from(!cases.is_empty());
        if cases.is_empty() || !cases.iter().all(|case| is_minimal(case, minimum)) {
            misses.push(format!("seed {seed}: {:.1000}", cases.join("\n")));
        }
    }
    println!("{fault:?}: of {seeds} seeds, {found} found, {} minimal", seeds - misses.len() as u64);
    assert!(misses.len() <= 1, "expected {minimum}\n{}", misses.join("\n"));
}

macro_rules! minima {
    ($($name:ident: $fault:expr, $file:literal,)+) => {$(
        mod $name {
            use super::*;

            const MINIMUM: &str = include_str!(concat!("feature_minima/", $file));

            #[test]
            fn in_three_seeds() {
                assert_reaches($fault, MINIMUM, 3);
            }

            #[test]
            #[ignore = "slow"]
            fn in_twenty_seeds() {
                assert_reaches($fault, MINIMUM, 20);
            }
        }
    )+};
}

minima! {
    removal_beats_edit: RemovalBeatsEdit, "removal-beats-edit.txt",
    crossed_moves: CrossedMovesVanish, "crossed-moves.txt",
    first_operation: FirstOperationIsNotRolledBack, "first-operation.txt",
    transactions: RollbackStopsAtTransaction, "transactions.txt",
    image_size: ImageSizeIsSwapped, "image-size.txt",
    shared_resource: SharedResourceIsTaken, "shared-resource.txt",
    long_text: TextLengthWraps, "long-text.txt",
    responsive_gap: GridIgnoresResponsiveGap, "responsive-gap.txt",
    fill: FillIsNotShared, "fill.txt",
}
