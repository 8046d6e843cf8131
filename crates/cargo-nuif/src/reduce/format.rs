//! Laying a result out for people to read.

use std::path::Path;
use std::time::Duration;
use std::{env, fs, slice};

use nuif_reduce::file::indent;

use super::error::Error;
use super::script::{Ending, Runner, Script};
use super::subject::{Content, Source};

const FORMATTER_TIMEOUT: Duration = Duration::from_secs(60);

/// A file as the shell command `formatter` lays it out, or else simply indented.
pub(super) fn laid_out(
    formatter: Option<&str>,
    source: &Source,
    file: &[u8],
) -> Result<Vec<u8>, Error> {
    let Some(formatter) = formatter else { return Ok(indent(file)) };
    let result = tempfile::NamedTempFile::new().map_err(Error::write(&env::temp_dir()))?;
    let sources = slice::from_ref(source);
    let mut runner =
        Runner::new(Script::filter(formatter, sources, result.path()), sources, Vec::new())?;
    runner.limits.time = Some(FORMATTER_TIMEOUT);
    runner.start((), &vec![Content::File(file.into())])?;
    while !runner.is_interrupted() {
        match runner.wait().map_err(Error::Processes)?.pop() {
            Some(((), run)) if run.ending == Ending::Exit(0) => {
                return fs::read(&result).map_err(|cause| Error::Formatter(cause.to_string()));
            }
            Some(((), run)) => return Err(Error::Formatter(run.to_string())),
            None => {}
        }
    }
    Err(Error::Formatter("it was interrupted".to_owned()))
}

/// Whether a file would be easier to read if it were laid out.
pub(super) fn is_cramped(path: &Path, file: &[u8]) -> bool {
    !file.is_empty() && (is_program(path) || indent(file).trim_ascii() != file.trim_ascii())
}

pub(super) fn is_program(path: &Path) -> bool {
    const ENDINGS: [&str; 16] = [
        "c", "cc", "cpp", "cxx", "go", "h", "hpp", "i", "java", "js", "lua", "py", "rs", "sh",
        "sql", "ts",
    ];
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|it| ending == *it))
}
