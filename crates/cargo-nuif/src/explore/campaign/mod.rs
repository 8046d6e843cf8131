//! Sharing the cores among the properties until the time is up.

mod event;
mod explorer;
mod plan;
mod record;
mod schedule;

use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, mem};

use event::{Event, Failure};
use explorer::Explorer;
pub(super) use plan::{Goal, Plan};
pub(super) use record::{Finding, Level, Record, Remark};

use super::output::Progress;
use super::property::Property;
use crate::Status;
use crate::process::{Signals, forbid_core_dumps};

/// How long a test may go on shrinking once the campaign is over.
const GRACE: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(100);

const NO_SIGNAL: &str = "there is no coverage signal, so the search is blind: no instrumented code \
                         ran in the property's body";
const NO_TURN: &str = "the run ended before any of its cases had been counted";

pub(super) struct Campaign<'a> {
    plan: &'a Plan,
    records: Vec<Record<'a>>,
    turns: Vec<Turn>,
    progress: Progress,
    start: Instant,
    /// The time since the start, as of this round of the loop.
    now: Duration,
}

/// A process at work on the property of one record.
struct Turn {
    record: usize,
    explorer: Explorer,
    start: Duration,
    /// None until it has started up.
    end: Option<Duration>,
    cases: u64,
}

pub(super) struct Outcome<'a> {
    pub(super) plan: &'a Plan,
    pub(super) records: Vec<Record<'a>>,
    pub(super) time: Duration,
    pub(super) is_interrupted: bool,
}

impl<'a> Campaign<'a> {
    pub(super) fn new(plan: &'a Plan, properties: &'a [Property]) -> Self {
        Self {
            plan,
            records: properties.iter().map(Record::new).collect(),
            turns: Vec::new(),
            progress: Progress::new(plan, properties.len()),
            start: Instant::now(),
            now: Duration::ZERO,
        }
    }

    pub(super) fn run(mut self) -> io::Result<Outcome<'a>> {
        forbid_core_dumps()?;
        let signals = Signals::listen()?;
        while !signals.is_interrupted() && !self.is_over() {
            self.review_turns();
            self.fill_cores();
            self.listen(&signals)?;
        }
        self.turns.iter_mut().for_each(|turn| turn.explorer.dismiss());
        let deadline = self.now + GRACE;
        while !self.turns.is_empty() && self.now < deadline {
            self.listen(&signals)?;
        }
        self.turns.clear();
        for index in 0..self.records.len() {
            let record = &self.records[index];
            if record.cases == 0 && record.findings.is_empty() && !record.is_over {
                self.remark(index, Level::Warning, NO_TURN.to_owned());
            }
        }
        let Self { plan, records, now, .. } = self;
        Ok(Outcome { plan, records, time: now, is_interrupted: signals.is_interrupted() })
    }

    fn is_over(&self) -> bool {
        let mut findings = self.records.iter().flat_map(|record| &record.findings);
        self.plan.time.is_some_and(|time| self.now >= time)
            || self.records.iter().all(|record| record.is_over)
            || (self.plan.fails_fast && findings.any(|finding| finding.is_shrunk))
    }

    /// The record that most deserves another worker.
    fn next(&self) -> Option<usize> {
        let is_open = |record: &Record| match self.plan.goal {
            Goal::Search => !record.is_over,
            Goal::Minimize => !record.is_over && record.effort.starts == 0,
        };
        let open = self.records.iter().enumerate().filter(|(_, record)| is_open(record));
        open.min_by_key(|(_, record)| record.effort.rank()).map(|(index, _)| index)
    }

    /// Ends each turn whose time is up, unless the next would go to the same property.
    fn review_turns(&mut self) {
        for index in 0..self.turns.len() {
            let Turn { record, end, .. } = self.turns[index];
            if self.records[record].is_over {
                self.turns[index].explorer.dismiss();
            } else if self.plan.goal == Goal::Search && end.is_some_and(|end| end <= self.now) {
                self.records[record].effort.workers -= 1;
                let goes_on = self.next() == Some(record);
                self.records[record].effort.workers += 1;
                self.turns[index].end = Some(self.now + self.records[record].effort.turn());
                if !goes_on {
                    self.turns[index].explorer.dismiss();
                }
            }
        }
    }

    fn fill_cores(&mut self) {
        while self.turns.len() < self.plan.jobs
            && let Some(record) = self.next()
        {
            let Record { property, effort, .. } = &mut self.records[record];
            match Explorer::start(self.plan.command(property, effort.starts)) {
                Ok(explorer) => {
                    effort.starts += 1;
                    effort.workers += 1;
                    self.turns.push(Turn {
                        record,
                        explorer,
                        start: self.now,
                        end: None,
                        cases: 0,
                    });
                }
                Err(error) => {
                    self.remark(record, Level::Error, format!("cannot start it: {error}"))
                }
            }
        }
    }

    /// Waits a moment for news, and takes it in.
    fn listen(&mut self, signals: &Signals) -> io::Result<()> {
        signals.sleep(self.turns.iter().filter_map(|turn| turn.explorer.pipe()), TICK)?;
        let before = mem::replace(&mut self.now, self.start.elapsed());
        self.records.iter_mut().for_each(|record| record.pass(self.now - before));
        for mut turn in mem::take(&mut self.turns) {
            let (events, ending) = turn.explorer.poll()?;
            events.into_iter().for_each(|event| self.hear(&mut turn, event));
            match ending {
                Some(status) => self.close(&turn, status),
                None => self.turns.push(turn),
            }
        }
        self.progress.tick(self.now, &self.records);
        Ok(())
    }

    fn hear(&mut self, turn: &mut Turn, event: Event) {
        match event {
            Event::Progress { cases, reach } => {
                let record = &mut self.records[turn.record];
                let fresh = cases.saturating_sub(mem::replace(&mut turn.cases, cases));
                record.advance(self.now, fresh, reach);
                if turn.end.is_none() {
                    record.effort.start_up = self.now - turn.start;
                    turn.end = Some(self.now + record.effort.turn());
                }
                if record.cases > 1000 && record.reach.covered == 0 {
                    self.remark(turn.record, Level::Warning, NO_SIGNAL.to_owned());
                }
            }
            Event::Found { cause, message } => {
                let failure = Failure { cause, message, is_new: true, ..Failure::default() };
                self.find(turn.record, Finding { time: self.now, is_shrunk: false, failure });
            }
            Event::Finding(failure) => {
                self.find(turn.record, Finding { time: self.now, is_shrunk: true, failure });
            }
            Event::Skipped { text } => self.remark(turn.record, Level::Skipped, text),
            Event::Warning { text } => self.remark(turn.record, Level::Warning, text),
            Event::Error { text } => self.remark(turn.record, Level::Error, text),
        }
    }

    fn close(&mut self, turn: &Turn, status: ExitStatus) {
        let record = &mut self.records[turn.record];
        record.effort.workers -= 1;
        let has_explored = status.success() && turn.end.is_some();
        if !has_explored && !record.is_over {
            let text = format!("its test stopped early ({status}){}", turn.explorer.last_words());
            self.remark(turn.record, Level::Error, text);
        } else if !turn.explorer.is_dismissed() {
            record.is_over = true;
        }
    }

    fn find(&mut self, index: usize, finding: Finding) {
        let record = &mut self.records[index];
        let property = record.property;
        if let Some(finding) = record.add_finding(finding) {
            self.progress.finding(property, finding);
        }
    }

    fn remark(&mut self, index: usize, level: Level, text: String) {
        let record = &mut self.records[index];
        let property = record.property;
        if let Some(remark) = record.add_remark(level, text) {
            self.progress.remark(property, remark);
        }
    }
}

impl Outcome<'_> {
    pub(super) fn findings(&self) -> impl Iterator<Item = (&Property, &Finding)> {
        self.records.iter().flat_map(|it| it.findings.iter().map(|finding| (it.property, finding)))
    }

    pub(super) fn status(&self) -> Status {
        if self.findings().next().is_some() {
            Status::Finding
        } else if self.records.iter().any(|it| it.remarks_of(Level::Error).next().is_some()) {
            Status::Unusable
        } else {
            Status::Done
        }
    }
}
