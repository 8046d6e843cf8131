//! Tables, figures and verdicts as text.

use std::fmt;

/// A table whose first column names the row, and the targets that go with it.
pub(crate) struct Grid {
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Grid {
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let headings: Vec<String> = headings.into_iter().map(str::to_owned).collect();
        let rule = (0..headings.len()).map(|column| if column == 0 { "---" } else { "--:" });
        let rule = rule.map(str::to_owned).collect();
        Self { rows: vec![headings, rule], notes: Vec::new() }
    }

    pub(crate) fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push([name.to_owned()].into_iter().chain(cells).collect());
    }

    /// Adds a paragraph below the table.
    pub(crate) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// States a target, and what missed it.
    pub(crate) fn target(&mut self, target: &str, misses: impl IntoIterator<Item: AsRef<str>>) {
        let misses: Vec<String> = misses.into_iter().map(|miss| miss.as_ref().to_owned()).collect();
        self.note(match &misses[..] {
            [] => format!("Target: {target}. Met."),
            _ => format!("Target: {target}. **Missed** by: {}.", misses.join("; ")),
        });
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "| {} |", row.join(" | ")))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{note}"))
    }
}

/// Rounded down, so that 100% means all.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0 + 1e-9).floor())
}

/// Three significant digits, or more before the point.
pub(crate) fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|bound| value < **bound).count();
    format!("{value:.decimals$}")
}

pub(crate) fn times(ratio: f64) -> String {
    format!("{}x", figure(ratio))
}

/// With `k` or `M`.
pub(crate) fn rate(value: f64) -> String {
    match value {
        1e6.. => format!("{}M", figure(value / 1e6)),
        1e3.. => format!("{}k", figure(value / 1e3)),
        _ => figure(value),
    }
}
