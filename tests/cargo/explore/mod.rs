//! `cargo nuif list`, `cases`, `explore` and `import`, mostly on a copy of `tests/explored`.
//!
//! The machine may be busy, so a test waits for what it expects and then presses Ctrl-C.

mod building;
mod cases;
mod corpus;
mod ending;
mod findings;
mod listing;
mod user;
