//! A line on the terminal that shows a long shrink at work.

use std::io::{self, IsTerminal as _, Write as _};
use std::time::{Duration, Instant};

use crate::fixture::ShrinkCounts;
use crate::text::printable;

const QUIET_START: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(250);
const CLEAR_LINE: &str = "\r\x1b[K";

pub(super) struct Progress {
    name: String,
    /// `None` if there is no terminal.
    next_update: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    pub(super) fn new(name: &str) -> Self {
        let next_update = io::stderr().is_terminal().then(|| Instant::now() + QUIET_START);
        Self { name: printable(name).replace('\n', " "), next_update, is_shown: false }
    }

    pub(super) fn update(&mut self, counts: &ShrinkCounts, choices: usize) {
        if self.next_update.is_some_and(|due| Instant::now() >= due) {
            let ShrinkCounts { accepted, evaluations, .. } = counts;
            // Written directly, since the test harness holds back whatever `eprint!` prints.
            let _ = write!(
                io::stderr(),
                "{CLEAR_LINE}shrinking {}: {choices} choices, {accepted} steps, {evaluations} runs",
                self.name
            );
            self.next_update = Some(Instant::now() + INTERVAL);
            self.is_shown = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
    }
}
