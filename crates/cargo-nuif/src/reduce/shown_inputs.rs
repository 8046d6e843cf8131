//! The case within a stored fixture shows the inputs as text. Once a value has been reduced, that text
//! is out of date, and the engine would take the difference for drift.

use std::path::Path;

use nuif_property::__command::CaseFile;

use super::error::Error;
use crate::input::{self, CASE};
use crate::output_file::OutputFile;

/// The case in `directory` without that text, if there is a case and it can be read.
pub(super) fn case_without(directory: &Path) -> Option<Vec<u8>> {
    let path = Some(directory.join(CASE)).filter(|path| path.is_file())?;
    let mut case = CaseFile::read(&input::bytes(&path).ok()?).ok()?;
    case.inputs.clear();
    Some(case.to_text().into_bytes())
}

/// A later value, such as `2/`, has its case in the directory above. That case is rewritten, and the
/// old one joins the value's `backup`.
pub(super) fn drop_above(backup: &Path) -> Result<(), Error> {
    let above = backup.parent().filter(|_| !backup.join(CASE).exists());
    let Some((above, text)) = above.and_then(|it| Some((it, case_without(it)?))) else {
        return Ok(());
    };
    let path = above.join(CASE);
    let rewrite = || {
        let file = OutputFile::reserve(&path, path.metadata()?.permissions())?;
        file.back_up(&backup.join(CASE))?;
        file.replace(file.stage(&text)?)
    };
    rewrite().map_err(Error::write(&path))
}
