//! The editor under generated edits.

mod demo;
mod feature_minima;
mod features;
mod minima;
mod properties;
