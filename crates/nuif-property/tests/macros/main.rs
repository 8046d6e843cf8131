//! The macros, as a strict crate uses them.

#![deny(warnings, clippy::pedantic)]
#![forbid(unsafe_code)]

mod asynchronous;
mod attribute;
mod child;
mod derive;
mod earlier_fields;
mod examples;
mod threads;
mod types;
