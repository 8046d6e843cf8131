//! What a campaign leaves behind.

use std::time::Duration;

use super::{Finding, Level, Plan, Record};
use crate::Status;
use crate::explore::property::Property;

pub(crate) struct Outcome<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) records: Vec<Record<'a>>,
    pub(crate) time: Duration,
    pub(crate) is_interrupted: bool,
}

impl Outcome<'_> {
    pub(crate) fn findings(&self) -> impl Iterator<Item = (&Property, &Finding)> {
        self.records.iter().flat_map(|it| it.findings.iter().map(|finding| (it.property, finding)))
    }

    pub(crate) fn status(&self) -> Status {
        if self.findings().next().is_some() {
            Status::Finding
        } else if self.records.iter().any(|it| it.remarks_of(Level::Error).next().is_some()) {
            Status::Unusable
        } else {
            Status::Done
        }
    }
}
