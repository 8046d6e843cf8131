//! Reduces several files together, such as a crate or a C program with its headers.
//!
//! ```
//! use nuif_reduce::project::{self, Project};
//! use nuif_reduce::{Oracle, file};
//!
//! let program = Project::from_iter([
//!     ("main.c", "#include \"limits.h\"\nint main() {}\n"),
//!     ("limits.h", "int overflow;\n"),
//!     ("notes.txt", "To do.\n"),
//! ]);
//! let has = |project: &Project, path: &str, word: &str| {
//!     project.get(path).is_some_and(|text| String::from_utf8_lossy(text).contains(word))
//! };
//! let fails = Oracle::new(|it: &Project| {
//!     has(it, "main.c", "overflow") || has(it, "main.c", "limits.h") && has(it, "limits.h", "overflow")
//! });
//! let reduced = project::reduce(program, fails, file::reducer)?;
//! assert_eq!(reduced.value, Project::from_iter([("main.c", "overflow")]));
//! # Ok::<(), nuif_reduce::Refusal>(())
//! ```

mod contents;
mod delete;
mod files;
mod inline;
mod reference;

use std::path::Path;

use self::contents::Contents;
pub use self::files::{Project, Role};
#[doc(hidden)]
pub use self::reference::references;
use crate::{Oracle, Reduced, Reducer, Reduction, Refusal};

type ProjectReduction<'a> = Reduction<'a, Project>;

/// Deletes folders and files, inlines Rust modules and C headers, and reduces each file that is left
/// with the reducer that `reducer_of` gives for its path, such as [`file::reducer`](crate::file::reducer).
///
/// A project is simpler than another if it has fewer files, or as many and fewer bytes.
pub fn reduce(
    project: Project,
    oracle: Oracle<'_, Project>,
    reducer_of: impl Fn(&Path) -> Reducer<'static, Vec<u8>>,
) -> Result<Reduced<Project>, Refusal> {
    let contents = Contents::new(&reducer_of);
    Reducer::new(|a: &Project, b| a.weight() < b.weight())
        .pass("files", delete::by_level)
        .pass("inline", inline::optional_files)
        .pass("skim", |reduction| contents.skim(reduction))
        .on_stall("inline", |reduction| inline::one_by_one(reduction, Role::Required))
        .on_stall("contents", |reduction| contents.settle(reduction))
        .on_stall("inline", |reduction| inline::one_by_one(reduction, Role::Companion))
        .on_stall("contents", |reduction| contents.revisit(reduction))
        .run(project, oracle)
}
