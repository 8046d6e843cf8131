//! The NUIF reducer ends where the shrinker does, and below the general algorithms.

use example_editor::{Bug, Fault};
use nuif_bench::reducing::{Ending, Method, Size, bury};

#[test]
fn every_bug_of_the_editor_ends_at_its_minimum() {
    let bugs: Vec<Bug> = Bug::all().collect();
    for seed in 0..3 {
        for (&bug, case) in
            bugs.iter().zip(bury(&bugs, Size { entities: 30, operations: 16 }, seed))
        {
            let Ending { edit, counts } = Method::Full.reduce(case.unwrap(), bug).unwrap();
            assert!(bug.is_minimal(&edit), "{bug:?}, seed {seed}:\n{edit:?}");
            assert!(counts.tests <= 300, "{bug:?}, seed {seed}: {counts:?}");
        }
    }
}

#[test]
fn the_baselines_keep_the_bug_but_cannot_simplify_values() {
    let bug = Bug::Planted(Fault::ShorterTextKeepsTail);
    let case = bury(&[bug], Size { entities: 12, operations: 6 }, 0).remove(0).unwrap();
    for method in [Method::Ddmin, Method::Hierarchical] {
        let edit = method.reduce(case.clone(), bug).unwrap().edit;
        assert!(bug.shows_in(&edit) && !bug.is_minimal(&edit), "{method:?}:\n{edit:?}");
        assert!(edit.document.entities.len() < case.document.entities.len(), "{method:?}");
    }
}
