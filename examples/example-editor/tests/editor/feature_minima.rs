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
            replay.check_with(&generator, |input| outlines.push(outline(input)));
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

/// Whether `found` has the entities and operations of the minimum, although its text is longer.
fn is_tied(fault: FeatureFault, found: &str, minimum: &str) -> bool {
    match fault {
        // Many operations will do, and shrinking does not look for the one with the shortest name.
        RemovalBeatsEdit | RollbackStopsAtTransaction => {
            found.lines().count() <= minimum.lines().count()
        }
        // The grid can also be the second entity, since an empty one is as large as its gaps.
        GridIgnoresResponsiveGap => {
            is_minimal(found, include_str!("feature_minima/empty-grid.txt"))
        }
        _ => false,
    }
}

/// At most one of the seeds may miss the fault, or stop short of its minimum and of a tie with it.
fn assert_reaches(fault: FeatureFault, minimum: &str, seeds: u64) {
    let (mut minimal, mut tied, mut misses) = (0, 0, Vec::new());
    for seed in 0..seeds {
        match &failures(fault, seed)[..] {
            [case] if is_minimal(case, minimum) => minimal += 1,
            [case] if is_tied(fault, case, minimum) => tied += 1,
            [] => misses.push(format!("seed {seed} finds nothing")),
            cases => misses.push(format!("seed {seed}: {:.1000}", cases.join("\n"))),
        }
    }
    println!("{fault:?}: of {seeds} seeds, {minimal} minimal and {tied} tied; {misses:?}");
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
