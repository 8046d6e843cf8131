//! One property's coverage over time, in SVG.

use std::fmt;
use std::time::Duration;

use crate::explore::campaign::Record;
use crate::units::{clock, grouped};

/// The edges of the plot. Labels go to its left and below it.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 316.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 108.0;

pub(super) struct Chart<'a> {
    pub(super) record: &'a Record<'a>,
    /// How long the whole campaign took, so that all charts have one scale.
    pub(super) time: Duration,
}

impl Chart<'_> {
    fn x(&self, time: Duration) -> f64 {
        LEFT + (RIGHT - LEFT) * time.div_duration_f64(self.time)
    }

    fn y(&self, covered: usize) -> f64 {
        BOTTOM - (BOTTOM - TOP) * covered as f64 / self.record.reach.covered as f64
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (edges, time) = (grouped(self.record.reach.covered), clock(self.time));
        writeln!(
            f,
            r#"<svg viewBox="0 0 320 128" role="img" aria-label="{edges} edges in {time}">"#
        )?;
        write!(f, r#"<path class="coverage" d="M{LEFT} {BOTTOM}"#)?;
        for &(time, covered) in &self.record.history {
            write!(f, "H{:.1}V{:.1}", self.x(time), self.y(covered))?;
        }
        writeln!(
            f,
            r#"H{RIGHT}V{BOTTOM}"/><path class="axis" d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}"/>"#
        )?;
        for finding in self.record.findings.iter().filter(|finding| finding.failure.is_new) {
            writeln!(
                f,
                r#"<path class="found" d="M{:.1} {TOP}V{BOTTOM}"/>"#,
                self.x(finding.time)
            )?;
        }
        let labels = [
            (LEFT - 6.0, TOP + 4.0, &*edges),
            (LEFT - 6.0, BOTTOM, "0"),
            (RIGHT, BOTTOM + 15.0, &time),
        ];
        for (x, y, label) in labels {
            writeln!(f, r#"<text x="{x}" y="{y}">{label}</text>"#)?;
        }
        write!(f, "</svg>")
    }
}
