//! What only a real `cargo test` or `cargo nextest run` can show.

#![cfg(unix)]

mod attributes;
mod compile_errors;
mod environment;
mod harness;
mod isolation;
mod reports;
mod scratch;
mod store;
