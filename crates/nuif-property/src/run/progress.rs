//! A line on the terminal that shows a long shrink at work.

use std::io::{self, IsTerminal as _, Stderr, Write};
use std::time::{Duration, Instant};

use crate::fixture::ShrinkCounts;
use crate::text::{counted, printable};

const QUIET_START: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(250);
const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared, so the terminal is told to cut it off.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

pub(super) struct Progress<W: Write = Stderr> {
    name: String,
    terminal: Option<W>,
    next_update: Instant,
    is_shown: bool,
}

impl Progress {
    /// Writes directly, since the test harness holds back whatever `eprint!` prints.
    pub(super) fn new(name: &str) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let terminal = Some(io::stderr()).filter(|stderr| stderr.is_terminal() && !is_dumb);
        Self::starting_at(Instant::now(), name, terminal)
    }

    pub(super) fn update(&mut self, counts: &ShrinkCounts, choices: usize) {
        self.update_at(Instant::now(), counts, choices);
    }
}

impl<W: Write> Progress<W> {
    fn starting_at(now: Instant, name: &str, terminal: Option<W>) -> Self {
        let name = printable(name).replace('\n', " ");
        Self { name, terminal, next_update: now + QUIET_START, is_shown: false }
    }

    fn update_at(&mut self, now: Instant, counts: &ShrinkCounts, choices: usize) {
        let Some(terminal) = self.terminal.as_mut().filter(|_| now >= self.next_update) else {
            return;
        };
        let line = format!(
            "{CLEAR_LINE}{WRAP_OFF}shrinking {}: {}, {}, {}{WRAP_ON}",
            self.name,
            counted(choices as u64, "choice"),
            counted(counts.accepted, "step"),
            counted(counts.evaluations, "run"),
        );
        // In one piece, since other tests may be shrinking too.
        let _ = terminal.write_all(line.as_bytes());
        self.next_update = now + INTERVAL;
        self.is_shown = true;
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if let Some(terminal) = self.terminal.as_mut().filter(|_| self.is_shown) {
            let _ = terminal.write_all(CLEAR_LINE.as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is written by a shrink whose runs end so many milliseconds after its start.
    fn written(name: &str, times: &[u64]) -> String {
        let (start, mut terminal) = (Instant::now(), Vec::new());
        let mut progress = Progress::starting_at(start, name, Some(&mut terminal));
        for (evaluations, time) in (1..).zip(times) {
            let counts = ShrinkCounts { evaluations, accepted: 1, ..ShrinkCounts::default() };
            progress.update_at(start + Duration::from_millis(*time), &counts, 7);
        }
        drop(progress);
        String::from_utf8(terminal).unwrap()
    }

    #[test]
    fn a_short_shrink_writes_nothing() {
        assert_eq!(written("sorts", &[0, 1000, 1999]), "");
    }

    #[test]
    fn a_long_shrink_redraws_one_line_at_intervals_and_clears_it() {
        let line = |runs| {
            format!("\r\x1b[K\x1b[?7lshrinking sorts: 7 choices, 1 step, {runs} runs\x1b[?7h")
        };
        assert_eq!(written("sorts", &[10, 2000, 2249, 2250]), line(2) + &line(4) + "\r\x1b[K");
    }

    #[test]
    fn a_name_stays_inert_and_on_the_line() {
        assert!(written("a\nb\x1b[2J", &[2000]).contains(r"shrinking a b\u{1b}[2J: "));
    }
}
