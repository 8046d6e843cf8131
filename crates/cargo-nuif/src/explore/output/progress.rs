//! What standard error shows on the way: a live table on a terminal, and plain lines in a log.

use std::cmp::Reverse;
use std::time::Duration;

use super::table;
use super::text::{counted, label, origin};
use crate::explore::campaign::{Finding, Goal, Observer, Plan, Record, Remark};
use crate::explore::property::Property;
use crate::terminal::{LiveLines, columns, rows};
use crate::units::clock;

const REDRAW: Duration = Duration::from_millis(200);
/// The pause between the lines of a log grows from the first of these to the second.
const LOG_PAUSE: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(60));

pub(crate) struct Progress {
    live: LiveLines,
    limit: Option<Duration>,
    shown_at: Duration,
    /// How many cases each property had run at its last line in the log.
    logged: Vec<u64>,
}

impl Progress {
    pub(crate) fn new(plan: &Plan, count: usize) -> Self {
        let properties = counted(count, "property", "properties");
        let (workers, seed) = (counted(plan.jobs, "worker", "workers"), plan.seed);
        let until =
            plan.time.map_or("until Ctrl-C".to_owned(), |time| format!("for {}", clock(time)));
        let live = LiveLines::new();
        live.note(&match plan.goal {
            Goal::Search => {
                format!("Exploring {properties} {until}, with {workers} and seed {seed}")
            }
            Goal::Minimize => format!("Minimizing the corpus of {properties}"),
        });
        Self { live, limit: plan.time, shown_at: Duration::ZERO, logged: vec![0; count] }
    }

    fn log(&mut self, records: &[Record]) {
        for (index, record) in records.iter().enumerate() {
            if self.logged[index] < record.cases {
                self.logged[index] = record.cases;
                let figures = table::HEADINGS.iter().zip(table::figures(record));
                let figures: Vec<_> = figures.map(|(name, it)| format!("{name} {it}")).collect();
                let time = clock(self.shown_at);
                self.live.note(&format!("{time}  {}  {}", record.property, figures.join("  ")));
            }
        }
    }

    /// A line that scrolls away could not be drawn over, so only as many rows are shown as fit.
    fn draw(&self, records: &[Record]) {
        let shown = most_notable(records, rows().saturating_sub(4).max(1));
        let marks = shown.iter().map(|record| if record.effort.workers > 0 { '▸' } else { ' ' });
        let table = table::lines(&shown, columns().saturating_sub(3));
        let mut lines: Vec<_> = [' ']
            .into_iter()
            .chain(marks)
            .zip(table)
            .map(|(mark, it)| format!("{mark} {it}"))
            .collect();
        lines.push(self.footer(records.len() - shown.len()));
        self.live.draw(&lines);
    }

    fn footer(&self, hidden: usize) -> String {
        let limit = self.limit.map(|limit| format!(" of {}", clock(limit))).unwrap_or_default();
        let hidden = if hidden > 0 { format!("; {hidden} more not shown") } else { String::new() };
        format!("  {}{limit}{hidden}; Ctrl-C stops and keeps everything", clock(self.shown_at))
    }
}

impl Observer for Progress {
    fn finding(&mut self, property: &Property, finding: &Finding) {
        self.live.note(&format!(
            "finding: {property}: {} ({})",
            finding.failure.cause,
            origin(finding)
        ));
    }

    fn remark(&mut self, property: &Property, remark: &Remark) {
        self.live.note(&format!("{}: {property}: {}", label(remark.level), remark.text));
    }

    /// Shows the state if it is time to.
    fn tick(&mut self, now: Duration, records: &[Record]) {
        let is_live = self.live.are_shown();
        let pause = if is_live { REDRAW } else { self.shown_at.clamp(LOG_PAUSE.0, LOG_PAUSE.1) };
        if now >= self.shown_at + pause {
            self.shown_at = now;
            if is_live { self.draw(records) } else { self.log(records) }
        }
    }
}

/// Those at work and those with findings come first, but the order on the screen stays the same.
fn most_notable<'a>(records: &'a [Record<'a>], count: usize) -> Vec<&'a Record<'a>> {
    let mut ranked: Vec<_> = records.iter().enumerate().collect();
    ranked.sort_by_key(|(_, record)| Reverse((record.effort.workers, record.findings.len())));
    ranked.truncate(count);
    ranked.sort_by_key(|(index, _)| *index);
    ranked.into_iter().map(|(_, record)| record).collect()
}
