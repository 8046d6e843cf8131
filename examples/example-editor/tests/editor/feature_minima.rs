//! A default run of the properties in `features` finds each planted fault, and ends at the smallest
//! case. `FeatureFault` derives each one.

use std::fmt::Debug;

use example_editor::FeatureFault::{self, *};
use nuif_generate::{merges, packages, refused_edits, viewports};
use nuif_property::{Generator, Report, Runner};

use crate::features::*;

/// The property that guards against `fault`, run on an editor that has it.
fn run(fault: FeatureFault, seed: u64) -> Report {
    fn plant<G: Generator<Value: Debug>>(
        (fault, seed): (FeatureFault, u64),
        generator: G,
        property: fn(G::Value, Planted),
    ) -> Report {
        Runner::new().seed(seed).run_with(generator, |input| property(input, Some(fault)))
    }

    let (run, views) = ((fault, seed), (supported_screens(), viewports()));
    match fault {
        RemovalBeatsEdit | CrossedMovesVanish => plant(run, merges(), a_merge_loses_no_work),
        FirstOperationIsNotRolledBack | RollbackStopsAtTransaction => {
            plant(run, refused_edits(), a_refused_patch_leaves_no_trace)
        }
        ImageSizeIsSwapped | SharedResourceIsTaken | TextLengthWraps => {
            plant(run, packages(), a_saved_package_opens_as_it_was)
        }
        GridIgnoresResponsiveGap => plant(run, views, overrides_act_as_if_authored),
        FillIsNotShared => plant(run, views, filling_uses_up_a_stack),
    }
}

/// As `Bug::is_minimal`: no more lines and no more bytes, which allows for mirror images. The cause
/// of a refusal follows from the patch, so its wording does not count.
fn is_minimal(found: &str, minimum: &str) -> bool {
    let found = found.split("\nrefused: ").next().unwrap_or(found);
    found.lines().count() <= minimum.lines().count() && found.len() <= minimum.trim_end().len()
}

/// At most one of the seeds may miss the fault or stop short of its minimum.
fn assert_reaches(fault: FeatureFault, minimum: &str, seeds: u64) {
    let (mut found, mut misses) = (0, Vec::new());
    for seed in 0..seeds {
        let report = run(fault, seed);
        let cases = Vec::from_iter(report.failures().iter().flat_map(|it| it.inputs()));
        found += u64::from(!cases.is_empty());
        if cases.is_empty() || !cases.iter().all(|case| is_minimal(case, minimum)) {
            misses.push(format!("seed {seed}: {:.2000}", cases.join("\n")));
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
