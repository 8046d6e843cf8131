//! Refreshing the tables of a page.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::tables::Table;

const END: &str = "<!-- end -->";

/// Puts `text` between the comment that names `table` and the next `<!-- end -->`.
pub(crate) fn replace(path: &Path, table: Table, text: &str) -> Result<()> {
    let start = format!("<!-- {table} -->");
    let missing = |marker: &str| format!("{} has no `{marker}`", path.display());
    let page = fs::read_to_string(path)?;
    let (before, rest) = page.split_once(&start).ok_or_else(|| missing(&start))?;
    let (_, after) = rest.split_once(END).ok_or_else(|| missing(END))?;
    Ok(fs::write(path, format!("{before}{start}\n{}\n{END}{after}", text.trim_end()))?)
}
