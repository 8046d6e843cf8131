//! A stored case, laid out as its report was.

use std::collections::HashSet;

use nuif_property::__command::{CaseFile, Stage};

use super::section;

/// `values` are the paragraphs of a fixture. An input that only repeats them is not spelled out.
pub(super) fn describe(case: &CaseFile, values: &[String]) -> Vec<String> {
    let below: HashSet<&str> = values.iter().flat_map(|it| it.lines()).map(str::trim).collect();
    let input = |(name, value): &(String, String)| {
        let is_below = value.contains('\n') && value.lines().all(|it| below.contains(it.trim()));
        format!("{name} = {}", if is_below { "(stored below)" } else { value })
    };
    let mut lines: Vec<String> = case.inputs.iter().map(input).collect();
    if lines.is_empty() {
        lines.push(if values.is_empty() { "(nothing was drawn)" } else { "(stored below)" }.into());
    }
    lines.extend_from_slice(&case.notes);
    let heading = match case.stage {
        Stage::Unshrunk => "failing case, not fully shrunk",
        Stage::Final => "stored case",
    };
    vec![
        format!("property `{}`", case.property),
        section(heading, &lines.join("\n")),
        section("failed with", &case.failure),
    ]
}
