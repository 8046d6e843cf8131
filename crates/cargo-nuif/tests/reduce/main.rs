//! Drives the built binary's `reduce` and `isolate` subcommands.
#![cfg(unix)]

mod commands;
mod display;
mod files;
mod fixtures;
mod flaky;
mod formatting;
mod isolate;
mod named;
mod nuif;
mod processes;
mod projects;
mod scores;
mod scratch;
mod steering;
mod terminal;
