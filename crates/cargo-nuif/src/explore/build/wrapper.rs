//! This program as cargo's `RUSTC_WRAPPER`. Unlike `RUSTFLAGS`, a wrapper can treat each crate in
//! its own way, and it replaces none of the user's flags.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt as _;
use std::path::Path;
use std::process::{self, Command};

use crate::explore::error::Error;
use crate::print;
use crate::process::RunError;

/// The path of the stub archive. That it is set makes this program a wrapper.
const STUB: &str = "NUIF_WRAPPER_STUB";
/// The wrapper that the user had, if any.
const NEXT: &str = "NUIF_WRAPPER_NEXT";

const COVERAGE: [&str; 7] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    // Comparisons of strings stay calls, which the engine hears.
    "-Cllvm-args=-max-loads-per-memcmp=0",
    // Tests stay separate branches, so that passing one of them is progress.
    "-Cllvm-args=-force-attribute=optforfuzzing",
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0",
];

pub(super) fn install(cargo: &mut Command, next: Option<&Path>, stub: &Path) -> Result<(), Error> {
    let own = env::current_exe().map_err(|cause| RunError::Start("cargo-nuif".into(), cause))?;
    cargo.env("RUSTC_WRAPPER", own).env(STUB, stub).env(NEXT, next.unwrap_or(Path::new("")));
    Ok(())
}

/// Does not return if cargo has started this program as its wrapper.
pub(crate) fn become_compiler_if_asked() {
    let Some(stub) = env::var_os(STUB) else { return };
    let next = env::var_os(NEXT).filter(|next| !next.is_empty());
    let words: Vec<_> = next.into_iter().chain(env::args_os().skip(1)).collect();
    let Some((program, arguments)) = words.split_first() else { return };
    let cause = Command::new(program).args(arguments).args(extra_flags(arguments, &stub)).exec();
    process::exit(print::error(RunError::Start(program.into(), cause)) as i32);
}

fn extra_flags(arguments: &[OsString], stub: &OsStr) -> Vec<OsString> {
    let value_of = |flag: &str| arguments.iter().skip_while(|word| *word != flag).nth(1)?.to_str();
    // Build scripts, proc macros and what they depend on.
    if value_of("--target").is_none() {
        return Vec::new();
    }
    let of_crate: &[&str] = match value_of("--crate-name") {
        Some("nuif_property") => &["--cfg=nuif_explore"],
        // What a generator does is no progress in the code under test.
        Some("nuif_generate") => &[],
        _ => &COVERAGE,
    };
    let mut flags: Vec<OsString> = of_crate.iter().map(OsString::from).collect();
    if cfg!(target_os = "linux") {
        flags.push("-Clink-arg=-Wl,--wrap=memcmp,--wrap=bcmp".into());
    }
    flags.push([OsStr::new("-Clink-arg="), stub].into_iter().collect());
    flags
}
