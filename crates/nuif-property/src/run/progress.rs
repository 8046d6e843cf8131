//! Telling of a long shrink while it goes on: once what has failed, and then how far it has come.
//!
//! A thread of its own keeps the time, since one run of the property may take minutes. It writes
//! to standard error directly, since the test harness holds back whatever `eprint!` prints.

use std::io::{self, IsTerminal as _, Write as _};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use crate::fixture::ShrinkCounts;
use crate::text::{counted, printable};

const QUIET_START: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(250);
/// The pauses between the lines of a log double until they are this long.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared, so the terminal is told to cut it off.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

/// Tells of one shrink until it is dropped.
pub(super) struct Progress {
    status: Arc<Mutex<Status>>,
    /// Nothing is ever sent. The thread ends as soon as this is dropped.
    _alive: Sender<()>,
}

impl Progress {
    /// The lines of `notice` are written once, before the first figures. Gives `None` if the system
    /// has no thread to spare.
    pub(super) fn start(name: &str, notice: Vec<String>, choices: usize) -> Option<Self> {
        let status = Arc::new(Mutex::new(Status::new(name, notice, choices, Screen::of_stderr())));
        let (alive, ended) = mpsc::channel();
        let (shared, started) = (Arc::clone(&status), Instant::now());
        let keep_time = move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // This is locked first, so that no line is drawn after the last one was cleared.
                let mut stderr = io::stderr().lock();
                let text = lock(&shared).text_at(started.elapsed());
                // In one piece, since other tests may be shrinking too.
                let _ = stderr.write_all(text.as_bytes());
            }
        };
        // It is never joined, since it may be waiting for a lock on standard error that the test holds.
        thread::Builder::new().spawn(keep_time).ok()?;
        Some(Self { status, _alive: alive })
    }

    pub(super) fn update(&self, counts: &ShrinkCounts, choices: usize) {
        let mut status = lock(&self.status);
        (status.counts, status.choices) = (*counts, choices);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        // A quick shrink must not wait for standard error, which another thread may have locked.
        let has_drawn = lock(&self.status).end();
        if has_drawn {
            let _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
    }
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    /// One line is drawn again and again.
    Terminal,
    /// Lines can only be added.
    Log,
}

impl Screen {
    fn of_stderr() -> Self {
        let is_dumb = env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        if io::stderr().is_terminal() && !is_dumb { Self::Terminal } else { Self::Log }
    }
}

/// What there is to say of a shrink, and when it is next due.
struct Status {
    name: String,
    notice: Vec<String>,
    counts: ShrinkCounts,
    choices: usize,
    screen: Screen,
    due: Duration,
}

impl Status {
    fn new(name: &str, notice: Vec<String>, choices: usize, screen: Screen) -> Self {
        let counts = ShrinkCounts::default();
        Self { name: name.to_owned(), notice, counts, choices, screen, due: QUIET_START }
    }

    /// What to write when the shrink has lasted this long, which is mostly nothing.
    fn text_at(&mut self, elapsed: Duration) -> String {
        if elapsed < self.due {
            return String::new();
        }
        let notice: String =
            mem::take(&mut self.notice).iter().map(|text| self.line(text) + "\n").collect();
        let figures = self.line(&format!(
            "{}, after {} and {} in {}s",
            counted(self.choices as u64, "choice"),
            counted(self.counts.accepted, "step"),
            counted(self.counts.evaluations, "evaluation"),
            elapsed.as_secs(),
        ));
        match self.screen {
            Screen::Terminal => {
                self.due = elapsed;
                format!("{CLEAR_LINE}{notice}{WRAP_OFF}{figures}{WRAP_ON}")
            }
            Screen::Log => {
                // The harness may have left `test name ... ` on the line.
                let fresh_line = if self.due == QUIET_START { "\n" } else { "" };
                self.due = elapsed + elapsed.min(LONGEST_PAUSE);
                format!("{fresh_line}{notice}{figures}\n")
            }
        }
    }

    /// Each line names its property, since those of other tests may come between them.
    fn line(&self, text: &str) -> String {
        printable(&format!("shrinking {}: {text}", self.name)).replace('\n', " ")
    }

    /// Nothing is due from now on. Returns whether a terminal has a line to be cleared.
    fn end(&mut self) -> bool {
        mem::replace(&mut self.due, Duration::MAX) != QUIET_START && self.screen == Screen::Terminal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(screen: Screen) -> Status {
        Status::new("sorts", vec!["failed".to_owned()], 7, screen)
    }

    #[test]
    fn a_short_shrink_writes_nothing() {
        for mut status in [Screen::Terminal, Screen::Log].map(status) {
            assert_eq!(status.text_at(Duration::from_millis(1999)), "");
            assert!(!status.end());
            assert_eq!(status.text_at(Duration::from_secs(3)), "");
        }
    }

    #[test]
    fn a_terminal_keeps_the_notice_and_has_one_line_redrawn_and_cleared() {
        let mut status = status(Screen::Terminal);
        assert_eq!(
            status.text_at(Duration::from_millis(2100)),
            "\r\x1b[Kshrinking sorts: failed\n\
             \x1b[?7lshrinking sorts: 7 choices, after 0 steps and 0 evaluations in 2s\x1b[?7h"
        );
        (status.choices, status.counts.accepted, status.counts.evaluations) = (5, 1, 9);
        assert_eq!(
            status.text_at(Duration::from_millis(2350)),
            "\r\x1b[K\x1b[?7lshrinking sorts: 5 choices, after 1 step and 9 evaluations in 2s\x1b[?7h"
        );
        assert!(status.end());
    }

    #[test]
    fn a_log_gets_the_notice_once_and_plain_lines_at_growing_intervals() {
        let mut status = status(Screen::Log);
        let log: String = (0..200).map(|time| status.text_at(Duration::from_secs(time))).collect();
        let lines = [2, 4, 8, 16, 32, 64, 124, 184].map(|time| {
            format!("shrinking sorts: 7 choices, after 0 steps and 0 evaluations in {time}s\n")
        });
        assert_eq!(log, format!("\nshrinking sorts: failed\n{}", lines.concat()));
        assert!(!status.end());
    }

    #[test]
    fn a_name_and_a_notice_stay_inert_and_on_their_line() {
        let mut status = Status::new("a\nb\x1b[2J", vec!["c\rd".to_owned()], 7, Screen::Log);
        assert!(status.text_at(QUIET_START).starts_with("\nshrinking a b\\u{1b}[2J: c\\rd\n"));
    }
}
