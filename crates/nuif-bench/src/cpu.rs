//! The clock of every timed measurement in this process.

use rustix::time::{ClockId, clock_gettime};

/// What all threads of this process have used.
pub fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
