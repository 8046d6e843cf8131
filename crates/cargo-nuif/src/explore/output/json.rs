//! The summary for programs.

use std::time::Duration;

use serde_json::{Value, json};

use crate::explore::campaign::{Finding, Level, Outcome, Record};

pub(in crate::explore) fn json(outcome: &Outcome) -> String {
    json_line(&json!({
        "seconds": seconds(outcome.time),
        "seed": outcome.plan.seed,
        "jobs": outcome.plan.jobs,
        "is_interrupted": outcome.is_interrupted,
        "properties": outcome.records.iter().map(property).collect::<Value>(),
    }))
}

pub(in crate::explore) fn json_line(value: &Value) -> String {
    value.to_string()
}

fn property(record: &Record) -> Value {
    json!({
        "name": record.property.name,
        "target": record.property.binary.target,
        "seconds": seconds(record.time),
        "cases": record.cases,
        "covered": record.reach.covered,
        "edges": record.reach.edges,
        "corpus": record.reach.files,
        "findings": record.findings.iter().map(finding).collect::<Value>(),
        "skipped": record.remarks_of(Level::Skipped).next(),
        "warnings": record.remarks_of(Level::Warning).collect::<Value>(),
        "errors": record.remarks_of(Level::Error).collect::<Value>(),
    })
}

fn finding(finding: &Finding) -> Value {
    let mut object = json!(finding.failure);
    object["seconds"] = seconds(finding.time).into();
    object["is_shrunk"] = finding.is_shrunk.into();
    object
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
