//! The `cargo nuif` command.

mod check;
#[cfg(unix)]
mod explore;
mod input;
#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
mod output_file;
mod picture;
mod print;
#[cfg(unix)]
mod process;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod reduce;
mod show;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod units;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
#[cfg(not(unix))]
use reduce as explore;

/// Tools for NUIF documents and property tests.
#[derive(Parser)]
#[command(name = "cargo-nuif", bin_name = "cargo nuif", version)]
enum Command {
    Check(check::Check),
    Show(show::Show),
    Reduce(Box<reduce::Reduce>),
    Isolate(reduce::Isolate),
    List(explore::List),
    Cases(explore::Cases),
    Explore(Box<explore::Explore>),
    Import(explore::Import),
}

/// How a subcommand ended. The number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Finding = 1,
    Unusable = 2,
}

fn main() -> ExitCode {
    #[cfg(unix)]
    explore::serve_cargo_if_asked();
    #[cfg(unix)]
    process::Warden::serve_if_asked();
    let status = match Command::parse_from(arguments()) {
        Command::Check(check) => check.run(),
        Command::Show(show) => show.run(),
        Command::Reduce(reduce) => reduce.run(),
        Command::Isolate(isolate) => isolate.run(),
        Command::List(list) => list.run(),
        Command::Cases(cases) => cases.run(),
        Command::Explore(explore) => explore.run(),
        Command::Import(import) => import.run(),
    };
    ExitCode::from(status as u8)
}

/// Cargo runs `cargo nuif check` as `cargo-nuif nuif check`.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.get(1).is_some_and(|first| first == "nuif") {
        arguments.remove(1);
    }
    arguments
}
