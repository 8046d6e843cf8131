//! CPU time, which other work on the machine disturbs less than it does the wall clock.

use std::fs;
use std::ops::Range;

use nuif_bench::{Counts, Meter, Run, cpu_seconds};
use rustix::param::clock_ticks_per_second;

use crate::Result;

/// The least CPU time of one round.
const ROUND_SECONDS: f64 = 0.2;

/// What the finished children of this process have used, and theirs.
pub(crate) fn child_cpu_seconds() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let (_, fields) = status.rsplit_once(')').ok_or("the process status has no name")?;
    // `cutime` and `cstime` in proc_pid_stat(5).
    let ticks = fields.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<std::result::Result<f64, _>>()? / clock_ticks_per_second() as f64)
}

/// What a meter counted in a stretch of CPU time.
#[derive(Clone, Copy)]
pub(crate) struct Speed {
    pub(crate) counts: Counts,
    seconds: f64,
    /// The runs had the seeds below this.
    seeds: u64,
}

impl Speed {
    /// The same runs in the same time, as another meter counts them off the clock.
    pub(crate) fn recounted(self, meter: &Meter, cases: u64) -> Self {
        Self { counts: read(meter, 0..self.seeds, cases), ..self }
    }

    pub(crate) fn cases(self) -> f64 {
        self.counts.cases as f64 / self.seconds
    }

    pub(crate) fn elements(self) -> f64 {
        self.counts.total as f64 / self.seconds
    }
}

/// The best round of each meter, in runs of `cases`. The meters take turns, so that a busy spell
/// of the machine falls on them all.
pub(crate) fn race(meters: &[&Meter], cases: u64, rounds: u64) -> Vec<Speed> {
    let all = || meters.iter().map(|meter| round(meter, cases));
    let mut best: Vec<Speed> = all().collect();
    for _ in 1..rounds {
        for (best, speed) in best.iter_mut().zip(all()) {
            if speed.elements() > best.elements() {
                *best = speed;
            }
        }
    }
    best
}

fn round(meter: &Meter, cases: u64) -> Speed {
    let start = cpu_seconds();
    let mut speed = Speed { counts: Counts::default(), seconds: 0.0, seeds: 0 };
    while speed.seconds < ROUND_SECONDS {
        // Batches grow, since reading the clock is a system call.
        let seeds = speed.seeds + speed.seeds.div_ceil(4).max(1);
        let counts = speed.counts + read(meter, speed.seeds..seeds, cases);
        speed = Speed { counts, seconds: cpu_seconds() - start, seeds };
    }
    speed
}

fn read(meter: &Meter, seeds: Range<u64>, cases: u64) -> Counts {
    seeds.map(|seed| meter.read(Run { seed, cases: Some(cases) })).sum()
}
