//! Refreshing the tables of a page.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::tables::Table;

const END: &str = "<!-- end -->";

/// The tables for which the page has a place.
pub(crate) fn tables_in(path: &Path) -> Result<Vec<Table>> {
    let page = fs::read_to_string(path)?;
    let mut tables = Table::all().to_vec();
    tables.retain(|table| page.contains(&start_of(*table)));
    if tables.is_empty() {
        return Err(format!("{} has a place for no table", path.display()).into());
    }
    Ok(tables)
}

/// Puts `text` between the comment that names `table` and the next `<!-- end -->`.
pub(crate) fn replace(path: &Path, table: Table, text: &str) -> Result<()> {
    let start = start_of(table);
    let missing = |marker: &str| format!("{} has no `{marker}`", path.display());
    let page = fs::read_to_string(path)?;
    let (before, rest) = page.split_once(&start).ok_or_else(|| missing(&start))?;
    let (_, after) = rest.split_once(END).ok_or_else(|| missing(END))?;
    Ok(fs::write(path, format!("{before}{start}\n{}\n{END}{after}", text.trim_end()))?)
}

fn start_of(table: Table) -> String {
    format!("<!-- {table} -->")
}
