//! What standard error shows on the way: a live line on a terminal, and plain lines in a log.

use std::time::{Duration, Instant};

use crate::terminal::LiveLines;
use crate::units::{clock, grouped, percent};

const REDRAW: Duration = Duration::from_millis(100);
/// A log gets a line for gains at most this often.
const LOG_GAIN: Duration = Duration::from_secs(1);
/// And this often a sign of life.
const LOG_IDLE: Duration = Duration::from_secs(60);

const PLOT_COLUMNS: u32 = 16;
const PLOT_LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) struct Progress {
    start: Instant,
    live: LiveLines,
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

    pub(super) fn resize(&mut self, size: usize) {
        self.sizes.push((self.elapsed(), size));
    }

    pub(super) fn begin_pass(&mut self, name: &str) {
        name.clone_into(&mut self.pass);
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
            self.live.draw(&[format!("{time}  {}  {state}  {pace}  {pass}", self.plot(now))]);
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
