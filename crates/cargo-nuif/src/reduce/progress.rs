//! What standard error shows on the way: live lines on a terminal, and plain lines in a log.

use std::time::{Duration, Instant};

use super::preview::Preview;
use super::subject::{Contents, size};
use crate::keyboard::Keyboard;
use crate::terminal::{LiveLines, columns, rows};
use crate::units::{clock, grouped, percent};

const REDRAW: Duration = Duration::from_millis(100);
/// A log gets a line for gains at most this often.
const LOG_GAIN: Duration = Duration::from_secs(1);
/// And this often a sign of life.
const LOG_IDLE: Duration = Duration::from_secs(60);

const PLOT_COLUMNS: u32 = 16;
const PLOT_LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

const PREVIEW_ROWS: usize = 12;
const KEYS: &str = "s skip the pass, q stop, d file or change";

/// What the user has asked for with a key.
pub(super) enum Request {
    SkipPass,
    Stop,
}

pub(super) struct Progress {
    start: Instant,
    live: LiveLines,
    preview: Preview,
    keyboard: Option<Keyboard>,
    /// Each size of the best input, and when it was reached.
    sizes: Vec<(Duration, usize)>,
    pass: String,
    shown_at: Duration,
    shown_size: usize,
}

impl Progress {
    pub(super) fn new(size: usize) -> Self {
        Self {
            start: Instant::now(),
            live: LiveLines::new(),
            preview: Preview::default(),
            keyboard: None,
            sizes: vec![(Duration::ZERO, size)],
            pass: "checking the input".to_owned(),
            shown_at: Duration::ZERO,
            shown_size: size,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub(super) fn original_size(&self) -> usize {
        self.size_at(Duration::ZERO)
    }

    pub(super) fn size(&self) -> usize {
        self.size_at(Duration::MAX)
    }

    fn size_at(&self, time: Duration) -> usize {
        self.sizes[self.sizes.partition_point(|&(since, _)| since <= time) - 1].1
    }

    pub(super) fn show_best(&mut self, contents: &Contents<'_>) {
        self.sizes.push((self.elapsed(), size(contents)));
        if self.live.are_shown() {
            self.preview.update(contents);
        }
    }

    /// Keys are taken only where their effect can be seen.
    pub(super) fn offer_keys(&mut self) {
        self.keyboard = Keyboard::open().filter(|_| self.live.are_shown());
    }

    pub(super) fn request(&mut self) -> Option<Request> {
        loop {
            match self.keyboard.as_mut()?.key()? {
                b's' => return Some(Request::SkipPass),
                b'q' => return Some(Request::Stop),
                b'd' => self.preview.shows_change ^= true,
                _ => {}
            }
        }
    }

    pub(super) fn begin_pass(&mut self, name: &str) {
        name.clone_into(&mut self.pass);
    }

    pub(super) fn note_skip(&self) {
        self.note(&format!("skipped: {}", self.pass));
    }

    /// Prints lines that stay.
    pub(super) fn note(&self, text: &str) {
        self.live.note(text);
    }

    /// Shows the state if it is time to.
    pub(super) fn tick(&mut self, runs: u64) {
        let (now, size) = (self.elapsed(), self.size());
        let pause = match self.live.are_shown() {
            true => REDRAW,
            false if size != self.shown_size => LOG_GAIN,
            false => LOG_IDLE,
        };
        if now < self.shown_at + pause {
            return;
        }
        (self.shown_at, self.shown_size) = (now, size);
        let state = format!("{} bytes ({})", grouped(size), percent(size, self.original_size()));
        let pace = format!("{:.1} runs/s", runs as f64 / now.as_secs_f64());
        let (time, pass) = (clock(now), &self.pass);
        if self.live.are_shown() {
            let mut lines = self.preview.lines(PREVIEW_ROWS.min(rows() / 2), columns());
            lines.extend(self.keyboard.as_ref().map(|_| KEYS.to_owned()));
            lines.push(format!("{time}  {}  {state}  {pace}  {pass}", self.plot(now)));
            self.live.draw(&lines);
        } else {
            self.note(&format!("{time}  {state}  {pace}  {pass}"));
        }
    }

    /// Size over the whole time so far. The scale is logarithmic, so that late gains show too.
    fn plot(&self, now: Duration) -> String {
        let height = |size: usize| (size as f64).ln_1p();
        let levels = (PLOT_LEVELS.len() - 1) as f64 / height(self.original_size().max(1));
        let bar = |column: u32| {
            let level = (height(self.size_at(now * column / (PLOT_COLUMNS - 1))) * levels).round();
            PLOT_LEVELS[(level as usize).min(PLOT_LEVELS.len() - 1)]
        };
        (0..PLOT_COLUMNS).map(bar).collect()
    }
}
