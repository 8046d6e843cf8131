//! This program as cargo's `RUSTC_WRAPPER`. Unlike `RUSTFLAGS`, a wrapper can treat each crate in
//! its own way, and it replaces none of the user's flags.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt as _;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use super::manifest::Settings;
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
pub(super) fn become_compiler_if_asked() {
    let Some(stub) = env::var_os(STUB) else { return };
    let next = env::var_os(NEXT).filter(|next| !next.is_empty());
    let words: Vec<_> = next.into_iter().chain(env::args_os().skip(1)).collect();
    let Some((program, arguments)) = words.split_first() else { return };
    let code = compile(program, arguments, &stub).unwrap_or_else(|it| print::error(it) as i32);
    process::exit(code);
}

/// Returns the compiler's exit code.
fn compile(program: &OsStr, arguments: &[OsString], stub: &OsStr) -> Result<i32, Error> {
    let mut compiler = Command::new(program);
    compiler.args(arguments);
    let Some(unit) = Unit::of(arguments) else {
        return Err(RunError::Start(program.into(), compiler.exec()).into());
    };
    compiler.args(unit.flags(stub)?);
    let status = compiler.status().map_err(|cause| RunError::Start(program.into(), cause))?;
    if status.success() {
        unit.depend_on_manifest()?;
    }
    let killed = || RunError::Failed { program: program.into(), status, output: String::new() };
    Ok(status.code().ok_or_else(killed)?)
}

/// A crate that cargo compiles to be part of a test binary.
struct Unit {
    name: String,
    manifest: PathBuf,
    /// Where the compiler lists the files that it has read.
    dep_info: PathBuf,
}

impl Unit {
    /// `None` for build scripts, proc macros and what they depend on, which have no `--target`,
    /// and for the questions that cargo asks the compiler, which have no `--out-dir`.
    fn of(arguments: &[OsString]) -> Option<Self> {
        let value_of = |flag: &str| arguments.iter().skip_while(|word| *word != flag).nth(1);
        value_of("--target")?;
        let name = value_of("--crate-name")?.to_str()?.to_owned();
        let suffix = arguments.iter().find_map(|it| it.to_str()?.strip_prefix("extra-filename="));
        let file = format!("{name}{}.d", suffix.unwrap_or_default());
        let dep_info = Path::new(value_of("--out-dir")?).join(file);
        Some(Self { name, manifest: env::var_os("CARGO_MANIFEST_PATH")?.into(), dep_info })
    }

    fn flags(&self, stub: &OsStr) -> Result<Vec<OsString>, Error> {
        let settings = Settings::read(&self.manifest).map_err(Error::read(&self.manifest))?;
        let of_crate: &[&str] = match self.name.as_str() {
            "nuif_property" => &["--cfg=nuif_explore"],
            name if settings.instruments(name) => &COVERAGE,
            _ => &[],
        };
        let mut flags: Vec<OsString> = of_crate.iter().map(OsString::from).collect();
        if cfg!(target_os = "linux") {
            flags.push("-Clink-arg=-Wl,--wrap=memcmp,--wrap=bcmp".into());
        }
        flags.push([OsStr::new("-Clink-arg="), stub].into_iter().collect());
        Ok(flags)
    }

    /// Cargo rebuilds nothing when only a package's metadata changes. So the manifest is added to
    /// the files that the crate was built from, which are listed as in a makefile.
    fn depend_on_manifest(&self) -> Result<(), Error> {
        // There is no such list when a build script only tries whether some code compiles.
        let Ok(rules) = fs::read_to_string(&self.dep_info) else { return Ok(()) };
        let manifest = self.manifest.to_string_lossy().replace(' ', r"\ ");
        fs::write(&self.dep_info, rules.replacen(": ", &format!(": {manifest} "), 1))
            .map_err(Error::write(&self.dep_info))
    }
}
