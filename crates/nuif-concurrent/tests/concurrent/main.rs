//! Schedules and threads, used through the public API.

mod output;
mod schedules;
mod threads;
