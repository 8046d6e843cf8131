//! Problems and measurements, shared by the benchmark and the quality tests.

mod cpu;
pub mod finding;
mod input;
pub mod libraries;
pub mod needles;
pub mod problems;
pub mod races;
pub mod reducing;
mod trial;
pub mod workloads;

pub use cpu::cpu_seconds;
pub use input::{Counts, Input, Meter, Property, Run, Verdict};
pub use trial::{CASES, Probe, Problem, Tally, Trial};
