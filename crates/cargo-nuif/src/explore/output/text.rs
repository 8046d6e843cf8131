//! The summary for people, and the phrases that it shares with the other forms.

use super::table;
use crate::explore::campaign::{Finding, Level, Outcome};
use crate::units::{clock, grouped};

pub(super) const UNSHRUNK: &str = "The run ended while this case was being shrunk. It is stored \
                                   unshrunk, and `cargo test` goes on shrinking it.";

pub(crate) fn text(outcome: &Outcome) -> String {
    let mut paragraphs = Vec::new();
    for (property, finding) in outcome.findings() {
        let failure = &finding.failure;
        let body = match finding.is_shrunk {
            true => failure.report.trim_end().to_owned(),
            false => format!("{}\n{UNSHRUNK}", failure.message),
        };
        paragraphs.push(format!(
            "---- {property}: {} ({}) ----\n{body}",
            failure.cause,
            origin(finding)
        ));
    }
    paragraphs.push(table::lines(&Vec::from_iter(&outcome.records), usize::MAX).join("\n"));
    paragraphs.push(verdict(outcome));
    paragraphs.join("\n\n")
}

/// `2 findings in 1,000,000 cases of 5 properties, after 30.0s`.
pub(super) fn verdict(outcome: &Outcome) -> String {
    let records = &outcome.records;
    let findings = match outcome.findings().count() {
        0 => "No findings".to_owned(),
        count => counted(count, "finding", "findings"),
    };
    let cases = counted(records.iter().map(|it| it.cases as usize).sum(), "case", "cases");
    let errors = match records.iter().flat_map(|it| it.remarks_of(Level::Error)).count() {
        0 => String::new(),
        count => format!(", with {}", counted(count, "error", "errors")),
    };
    let (properties, time) =
        (counted(records.len(), "property", "properties"), clock(outcome.time));
    format!("{findings} in {cases} of {properties}, after {time}{errors}")
}

pub(super) fn origin(finding: &Finding) -> String {
    match finding.failure.is_new {
        true => format!("found after {}", clock(finding.time)),
        false => "already stored".to_owned(),
    }
}

pub(super) fn label(level: Level) -> &'static str {
    match level {
        Level::Skipped => "skipped",
        Level::Warning => "warning",
        Level::Error => "error",
    }
}

pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}
