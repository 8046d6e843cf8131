//! Drives the built binary's `reduce` and `isolate` subcommands.
#![cfg(unix)]

mod commands;
mod display;
mod files;
mod fixtures;
mod flaky;
mod formatting;
mod isolate;
mod nuif;
mod processes;
mod scores;
mod scratch;
mod steering;
mod terminal;
