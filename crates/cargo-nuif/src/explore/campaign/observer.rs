//! How a campaign tells of its progress without knowing how that is shown.

use std::time::Duration;

use super::record::{Finding, Record, Remark};
use crate::explore::property::Property;

pub(crate) trait Observer {
    fn finding(&mut self, property: &Property, finding: &Finding);

    fn remark(&mut self, property: &Property, remark: &Remark);

    /// Called several times a second, with the time since the start.
    fn tick(&mut self, now: Duration, records: &[Record]);
}
