//! A table with a column for each thread, in which time runs downwards.

use std::collections::BTreeMap;
use std::fmt;

/// Of a longer table, the middle is left out.
const MOST_ROWS: usize = 120;

/// Each row has one cell, in the column with that number.
pub(crate) struct Table {
    pub(crate) rows: Vec<(usize, String)>,
    pub(crate) heading: fn(usize) -> String,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out = self.rows.len().saturating_sub(MOST_ROWS);
        let (start, rest) = self.rows.split_at((self.rows.len() - left_out) / 2);
        let end = &rest[left_out..];
        let mut widths = BTreeMap::new();
        for (column, text) in start.iter().chain(end) {
            let width = widths.entry(*column).or_insert_with(|| (self.heading)(*column).len());
            *width = text.chars().count().max(*width);
        }
        let line = |cell: &dyn Fn(usize) -> String| {
            let cells = widths.iter().map(|(column, width)| format!("{:width$}", cell(*column)));
            Vec::from_iter(cells).join(" | ").trim_end().to_owned()
        };
        let row = |(column, text): &(usize, String)| {
            line(&|other| if other == *column { text.clone() } else { String::new() })
        };
        let mut lines = vec![line(&self.heading), line(&|column| "-".repeat(widths[&column]))];
        lines.extend(start.iter().map(row));
        lines.extend((left_out > 0).then(|| format!("({left_out} more rows)")));
        lines.extend(end.iter().map(row));
        f.write_str(&lines.join("\n"))
    }
}
