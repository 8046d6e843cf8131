//! The editor under generated edits.

mod demo;
mod minima;
mod properties;
