//! Sharing the cores among the properties until the time is up.

mod event;
mod explorer;
mod observer;
mod outcome;
mod plan;
mod record;
mod schedule;

use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, mem};

use event::{Event, Failure, Reach};
use explorer::Explorer;
pub(crate) use observer::Observer;
pub(crate) use outcome::Outcome;
pub(crate) use plan::{Goal, Plan};
pub(crate) use record::{Finding, Level, Record, Remark};

use super::property::Property;
use crate::process::{Signals, forbid_core_dumps};

/// How long a test may go on shrinking once the campaign is over.
const GRACE: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(100);

const NO_SIGNAL: &str = "there is no coverage signal, so the search is blind: no instrumented code \
                         ran in the property's body";
const STUCK: &str = "the run ended in the middle of a case that may hang; to find out, give a \
                     longer --time or a shorter --timeout";
const NO_TURN: &str =
    "the run ended before any of its cases had been counted; give a longer --time";

pub(crate) struct Campaign<'a, O> {
    plan: &'a Plan,
    records: Vec<Record<'a>>,
    turns: Vec<Turn>,
    observer: O,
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
    /// None until it first tells of its progress.
    cases: Option<u64>,
    /// When it last did, or else its start.
    last_progress: Duration,
}

impl<'a, O: Observer> Campaign<'a, O> {
    pub(crate) fn new(plan: &'a Plan, properties: &'a [Property], observer: O) -> Self {
        Self {
            plan,
            records: properties.iter().map(Record::new).collect(),
            turns: Vec::new(),
            observer,
            start: Instant::now(),
            now: Duration::ZERO,
        }
    }

    pub(crate) fn run(mut self) -> io::Result<Outcome<'a>> {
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
        for turn in mem::take(&mut self.turns) {
            if self.is_stuck(&turn) {
                self.remark(turn.record, Level::Error, STUCK.to_owned());
            }
        }
        for index in 0..self.records.len() {
            let record = &self.records[index];
            if record.is_blind() {
                self.remark(index, Level::Warning, NO_SIGNAL.to_owned());
            } else if record.cases == 0 && record.findings.is_empty() && !record.is_over {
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

    /// Whether a test that has outlasted the campaign is in a case that may never end. One that has
    /// a finding is shrinking it, and a slow one has been silent for about as long before.
    fn is_stuck(&self, turn: &Turn) -> bool {
        let record = &self.records[turn.record];
        record.findings.is_empty()
            && self.now - turn.last_progress >= (GRACE / 2).max(2 * record.longest_round)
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
        let has_queue = self.records.iter().any(|it| it.effort.starts == 0 && !it.is_over);
        let longest =
            if has_queue { self.plan.first_turn(self.records.len()) } else { Duration::MAX };
        for index in 0..self.turns.len() {
            let Turn { record, start, end, .. } = self.turns[index];
            let is_up = end.is_some_and(|end| end <= self.now) || self.now - start >= longest;
            let is_due = is_up && self.plan.goal == Goal::Search;
            if self.records[record].is_over || (is_due && !self.would_be_next(record)) {
                self.turns[index].explorer.dismiss();
            } else if is_due {
                self.turns[index].end = Some(self.now + self.records[record].effort.turn());
            }
        }
    }

    /// Whether a core that this record gave up would come straight back to it.
    fn would_be_next(&mut self, record: usize) -> bool {
        self.records[record].effort.workers -= 1;
        let next = self.next();
        self.records[record].effort.workers += 1;
        next == Some(record)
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
                        cases: None,
                        last_progress: self.now,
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
        signals.sleep(self.turns.iter().map(|turn| &turn.explorer.output), TICK)?;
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
        self.observer.tick(self.now, &self.records);
        Ok(())
    }

    fn hear(&mut self, turn: &mut Turn, event: Event) {
        match event {
            Event::Progress { cases, reach } => self.advance(turn, cases, reach),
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

    fn advance(&mut self, turn: &mut Turn, cases: u64, reach: Reach) {
        let record = &mut self.records[turn.record];
        let before = turn.cases.replace(cases);
        let round = self.now - mem::replace(&mut turn.last_progress, self.now);
        // The first round includes starting up, which says nothing of how long a case takes.
        if before.is_some() {
            record.longest_round = record.longest_round.max(round);
        }
        record.advance(self.now, cases.saturating_sub(before.unwrap_or(0)), reach);
        // Its first cases are those of the corpus, which is no exploring yet.
        if turn.end.is_none() && cases >= reach.files as u64 {
            record.effort.start_up = self.now - turn.start;
            turn.end = Some(self.now + record.effort.turn());
        }
        // The first event may have been cut short by a failure, which the next one would name.
        if before.is_some() && record.is_blind() {
            self.remark(turn.record, Level::Warning, NO_SIGNAL.to_owned());
        }
    }

    fn close(&mut self, turn: &Turn, status: ExitStatus) {
        let record = &mut self.records[turn.record];
        record.effort.workers -= 1;
        let has_explored = status.success() && turn.cases.is_some();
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
            self.observer.finding(property, finding);
        }
    }

    fn remark(&mut self, index: usize, level: Level, text: String) {
        let record = &mut self.records[index];
        let property = record.property;
        if let Some(remark) = record.add_remark(level, text) {
            self.observer.remark(property, remark);
        }
    }
}
