//! Shrinking problems with known minima, shared by the benchmark and the quality tests.

pub mod problems;
mod trial;

pub use trial::{CASES, Probe, Problem, Tally, Trial};
