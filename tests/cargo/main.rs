//! What only a real `cargo test`, `cargo nextest run` or `cargo nuif explore` can show.

#![cfg(unix)]

mod attributes;
mod compile_errors;
mod environment;
mod explore;
mod features;
mod fuzzing;
mod harness;
mod imports;
mod install;
mod isolation;
mod kept;
mod layers;
mod layout;
mod observing;
mod orphans;
mod replaying;
mod reports;
mod scratch;
mod store;
mod templates;
mod types;
mod workers;
