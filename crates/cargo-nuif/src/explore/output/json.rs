//! The summary for programs.

use std::time::Duration;

use serde_json::{Value, json};

use crate::explore::campaign::{Finding, Level, Outcome, Record};

pub(crate) fn json(outcome: &Outcome) -> Value {
    json!({
        "status": if outcome.is_interrupted { "interrupted" } else { "complete" },
        "seconds": seconds(outcome.time),
        "seed": outcome.plan.seed,
        "jobs": outcome.plan.jobs,
        "properties": outcome.records.iter().map(property).collect::<Value>(),
    })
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
