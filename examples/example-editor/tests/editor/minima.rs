//! Shrinking ends at the smallest edit that shows each bug. `Bug::minimum` derives each one.

use example_editor::{Bug, Fault, UndoDefect};
use nuif_generate::edits;
use nuif_property::Runner;

#[derive(Debug, Default)]
struct Tally {
    /// The edits at which shrinking stopped short.
    misses: Vec<String>,
    /// Calls of the predicate after its first failure.
    evaluations: u64,
}

fn shrink(bug: Bug, seeds: u64) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..seeds {
        let mut has_failed = false;
        let found = Runner::new().seed(seed).cases(5_000).find(edits(), |edit| {
            tally.evaluations += u64::from(has_failed);
            let shows = bug.shows_in(edit);
            has_failed |= shows;
            shows
        });
        let edit = found.unwrap_or_else(|| panic!("seed {seed} does not find {bug:?}"));
        if !bug.is_minimal(&edit) {
            tally.misses.push(format!("seed {seed}: {edit:?}"));
        }
    }
    tally
}

/// A quick check on a few seeds. The slow test below measures the share of misses.
fn assert_reaches_minimum(bug: Bug) {
    let Tally { misses, evaluations } = shrink(bug, 5);
    assert!(misses.len() <= 1, "expected {}\n{}", bug.minimum(), misses.join("\n"));
    assert!(evaluations <= 5 * 200, "{evaluations} evaluations in 5 runs");
}

macro_rules! minima {
    ($($name:ident: $bug:expr,)+) => {$(
        #[test]
        fn $name() {
            assert_reaches_minimum($bug);
        }
    )+};
}

minima! {
    sibling_order: Bug::Undo(UndoDefect::SiblingOrder),
    relation_order: Bug::Undo(UndoDefect::RelationOrder),
    anchor_missing: Bug::Undo(UndoDefect::AnchorMissing),
    nesting: Bug::Planted(Fault::RemovalSparesGrandchildren),
    moves: Bug::Planted(Fault::ForwardMoveOvershoots),
    instances: Bug::Planted(Fault::InnerInstanceBlocksRemoval),
    token_bindings: Bug::Planted(Fault::RedefinedTokenLosesBindings),
    grids: Bug::Planted(Fault::RemovalReflowsGrid),
    assets: Bug::Planted(Fault::ReplacedImageFreesAsset),
    text: Bug::Planted(Fault::ShorterTextKeepsTail),
    extensions: Bug::Planted(Fault::ExtensionLeaksAcrossLayers),
}

#[test]
#[ignore = "slow"]
fn every_bug_over_a_hundred_seeds() {
    for bug in Bug::all() {
        let Tally { misses, evaluations } = shrink(bug, 100);
        println!("{bug:?}: {}% minimal, {} evaluations", 100 - misses.len(), evaluations / 100);
        assert!(misses.len() <= 5, "expected {}\n{}", bug.minimum(), misses.join("\n"));
        assert!(evaluations <= 100 * 200, "{bug:?}: {evaluations} evaluations in 100 runs");
    }
}
