//! Workloads on which the search is not tuned.
//!
//! Whoever changes the search should neither read them nor run them until the change is done. They
//! go by numbers, so that a listing or a table gives nothing away.

mod first;
mod second;

use super::{Task, Tester};

/// The tasks of one workload.
pub type Workload = fn(Tester) -> Vec<Task>;

/// Each workload, with its name in tables.
pub const WORKLOADS: [(&str, Workload); 2] = [("First", first::tasks), ("Second", second::tasks)];
