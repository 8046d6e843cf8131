//! `cargo nuif list`, `cases`, `explore` and `import`, mostly on a copy of `tests/explored`.
//!
//! The machine may be busy, so a test waits for what it expects and then presses Ctrl-C.
//!
//! Exploring compiles the engine again, optimised, which takes longer than all these tests together.
//! Those that need that build are ignored. `cargo test --workspace --test cargo explore -- --ignored`
//! runs them.

mod building;
mod cases;
mod corpus;
mod ending;
mod findings;
mod listing;
mod user;

pub(crate) use self::user::shell;
