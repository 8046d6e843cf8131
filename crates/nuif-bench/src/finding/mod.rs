//! Bugs behind a precondition, and what it costs to find them with derived generators.

pub mod held_out;
mod task;
mod tester;

pub use task::{BUDGET, Find, Task};
pub use tester::Tester;
