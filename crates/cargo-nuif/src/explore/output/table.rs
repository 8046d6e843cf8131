//! A row of figures for each property.

use crate::explore::campaign::Record;
use crate::units::grouped;

pub(super) const HEADINGS: [&str; 5] = ["cases", "cases/s", "edges", "corpus", "findings"];
/// Fixed, so that a live table holds still.
const WIDTHS: [usize; 5] = [13, 10, 8, 7, 9];
const FIRST_HEADING: &str = "property";

pub(super) fn figures(record: &Record) -> [String; 5] {
    let Record { cases, reach, findings, .. } = record;
    [*cases as usize, record.rate() as usize, reach.covered, reach.files, findings.len()]
        .map(grouped)
}

/// The headings and the rows. Names lose their starts if the lines would be wider than `columns`.
pub(super) fn lines(records: &[&Record], columns: usize) -> Vec<String> {
    let names: Vec<_> = records.iter().map(|record| record.property.to_string()).collect();
    let room = columns.saturating_sub(WIDTHS.iter().map(|width| width + 1).sum());
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let width = longest.min(room).max(FIRST_HEADING.len());
    let line = |name: &str, cells: [String; 5]| {
        let cells = cells.iter().zip(WIDTHS).map(|(cell, width)| format!(" {cell:>width$}"));
        format!("{:width$}{}", shortened(name, width), cells.collect::<String>())
    };
    let rows = names.iter().zip(records).map(|(name, record)| line(name, figures(record)));
    [line(FIRST_HEADING, HEADINGS.map(str::to_owned))].into_iter().chain(rows).collect()
}

fn shortened(name: &str, width: usize) -> String {
    match name.chars().count().saturating_sub(width) {
        0 => name.to_owned(),
        excess => ['…'].into_iter().chain(name.chars().skip(excess + 1)).collect(),
    }
}
