//! The start and the end of a run whose cases the user wants to see.

use super::counterexample::Found;
use super::mode::Mode;
use super::session::Session;
use super::{Counterexample, Report};
use crate::case::Verdict;
use crate::search::{Interest, Line, Log, Writer};
use crate::source::Observations;

/// A log that cannot be written is only a warning, so that it never hides the run's verdict.
pub(super) fn begin(Session { settings, report, interest, .. }: &mut Session) {
    *interest = settings.shows_statistics.then_some(Interest::Census);
    if let (Some(directory), Mode::Check | Mode::Replay(_)) = (&settings.observe, &settings.mode) {
        match Log::create(directory, &report.name) {
            Ok(log) => *interest = Some(Interest::Log(log)),
            Err(warning) => report.warnings.push(warning),
        }
    }
}

/// Ends the log with the failures as they are reported, and then with the report.
pub(super) fn end(Session { report, interest, .. }: &mut Session) {
    let stopped = report.statistics.observed.warning.take();
    if let Some(Interest::Log(log)) = interest {
        let warning = stopped.or_else(|| write_report(log, report).err());
        report.warnings.extend(warning);
    }
}

fn write_report(log: &Log, report: &Report) -> Result<(), String> {
    let mut writer = Writer::open(log)?;
    for Counterexample { failure, entries, found, counts, .. } in report.failures() {
        writer.case(&Line {
            verdict: &Verdict::Fail(failure.clone().into()),
            entries,
            observations: &Observations::default(),
            how_generated: match found {
                Found::Example(_) => "explicit example",
                Found::Replayed => "replayed case",
                Found::Stored => "stored case",
                _ if counts.is_none() => "failing case, not shrunk",
                _ => "minimal failing case",
            },
            elapsed: None,
        })?;
    }
    writer.info("Statistics", &Report { shows_statistics: true, ..report.clone() }.to_string())
}
