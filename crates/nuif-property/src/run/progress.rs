//! A line on the terminal that shows a long shrink at work.

use std::io::{self, IsTerminal as _, Write};
use std::time::Duration;

use crate::fixture::ShrinkCounts;
use crate::text::{counted, printable};

const QUIET_START: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(250);
const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared, so the terminal is told to cut it off.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

/// It writes directly, since the test harness holds back whatever `eprint!` prints.
pub(super) fn terminal() -> Option<io::Stderr> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    Some(io::stderr()).filter(|stderr| !cfg!(miri) && stderr.is_terminal() && !is_dumb)
}

pub(super) struct Progress<W: Write> {
    name: String,
    terminal: Option<W>,
    next_update: Duration,
}

impl<W: Write> Progress<W> {
    pub(super) fn new(name: &str, terminal: Option<W>) -> Self {
        Self { name: printable(name).replace('\n', " "), terminal, next_update: QUIET_START }
    }

    pub(super) fn update(&mut self, elapsed: Duration, counts: &ShrinkCounts, choices: usize) {
        if let Some(terminal) = self.terminal.as_mut().filter(|_| elapsed >= self.next_update) {
            let (name, choices) = (&self.name, counted(choices as u64, "choice"));
            let (steps, runs) =
                (counted(counts.accepted, "step"), counted(counts.evaluations, "run"));
            let line = format!(
                "{CLEAR_LINE}{WRAP_OFF}shrinking {name}: {choices}, {steps}, {runs}{WRAP_ON}"
            );
            // In one piece, since other tests may be shrinking too.
            let _ = terminal.write_all(line.as_bytes());
            self.next_update = elapsed + INTERVAL;
        }
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if let Some(terminal) = self.terminal.as_mut().filter(|_| self.next_update > QUIET_START) {
            let _ = terminal.write_all(CLEAR_LINE.as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is written by a shrink whose runs end so many milliseconds after its start.
    fn written(name: &str, times: &[u64]) -> String {
        let mut terminal = Vec::new();
        let mut progress = Progress::new(name, Some(&mut terminal));
        for (evaluations, time) in (1..).zip(times) {
            let counts = ShrinkCounts { evaluations, accepted: 1, ..ShrinkCounts::default() };
            progress.update(Duration::from_millis(*time), &counts, 7);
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
