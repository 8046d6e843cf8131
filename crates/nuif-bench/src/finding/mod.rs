//! How well a search spends its cases: the bugs that it finds behind a precondition, and its repeats.

pub mod held_out;
pub mod repeats;
mod task;
mod tester;
pub mod trees;

pub use task::{BUDGET, Find, Task};
pub use tester::Tester;
