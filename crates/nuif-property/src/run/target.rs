//! Which kind of cargo target a test was compiled in.

use std::env;
use std::path::{Path, PathBuf};

use super::Test;
use super::folder::{Kind, TargetFolder};
use super::orphans::crate_root;

/// What cargo's variables say. They are the same for an example as for a binary or a library.
pub(super) fn apparent_kind(test: &Test) -> Kind {
    let in_benches = Path::new(test.file).iter().any(|part| part == "benches");
    match (test.binary, test.scratch_dir) {
        (Some(_), _) => Kind::Bin,
        (None, Some(_)) if in_benches => Kind::Bench,
        (None, Some(_)) => Kind::Test,
        (None, None) => Kind::Lib,
    }
}

/// Cargo's usual layout keeps examples in a directory of their own. Under `-Zbuild-dir-new-layout`
/// the path of a test binary tells nothing, so the manifest has to.
pub(super) fn is_example(test: &Test) -> bool {
    !cfg!(miri)
        && matches!(apparent_kind(test), Kind::Bin | Kind::Lib)
        && (is_built_in("examples") || !is_built_in("deps") && is_example_by_manifest(test))
}

pub(super) fn is_built_in(directory: &str) -> bool {
    let is_in = |exe: PathBuf| exe.parent().is_some_and(|parent| parent.ends_with(directory));
    !cfg!(miri) && env::current_exe().is_ok_and(is_in)
}

/// An example may have the name of a binary or of the library. The test then belongs to the target
/// whose first file is nearer to its own.
fn is_example_by_manifest(test: &Test) -> bool {
    let file = test.workspace_dir().unwrap_or_default().join(test.file);
    let nearness = |kind| {
        let target = TargetFolder::new(test.package?, kind, test.crate_name());
        let root = crate_root(&test.package_dir(), &target)?;
        Some(root.iter().zip(&file).take_while(|(left, right)| left == right).count())
    };
    nearness(Kind::Example) > nearness(apparent_kind(test))
}
