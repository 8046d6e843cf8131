//! Reducing several files together.

mod crates;
mod directories;
mod references;

use nuif_reduce::project::{self, Project};
use nuif_reduce::{Oracle, file};

/// Reduces a project in at most `budget` tests.
#[track_caller]
fn reduced(project: Project, fails: impl FnMut(&Project) -> bool, budget: u64) -> Project {
    let reduced = project::reduce(project, Oracle::new(fails), file::reducer).unwrap();
    let tests = reduced.counts.tests;
    println!("{tests} tests: {:?}", reduced.value);
    assert!(tests <= budget, "{tests} tests");
    reduced.value
}

fn text(project: &Project, path: &str) -> String {
    String::from_utf8_lossy(project.get(path).unwrap_or_default()).into_owned()
}
