//! What a run tells `tracing`.

use std::sync::{Arc, Mutex};

use nuif_property::prelude::*;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::{assert_says, below_1000, seeded};

/// The name of each span, and "event" for each event.
#[derive(Default)]
struct Names(Mutex<Vec<&'static str>>);

impl Subscriber for Names {
    fn new_span(&self, span: &Attributes<'_>) -> Id {
        self.0.lock().unwrap().push(span.metadata().name());
        Id::from_u64(1)
    }

    fn event(&self, _: &Event<'_>) {
        self.0.lock().unwrap().push("event");
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn phases_and_passes_are_spans_and_accepted_steps_are_events() {
    // With a single subscriber, tracing would take another test's thread to speak for this one.
    let _second = tracing::Dispatch::new(Names::default());
    let names = Arc::new(Names::default());
    let run = || seeded().run_with(any(), below_1000);
    let report = tracing::subscriber::with_default(Arc::clone(&names), run);

    let mut names = names.0.lock().unwrap().clone();
    let events = names.iter().filter(|name| **name == "event").count();
    assert_says(&report, &format!("shrunk: {events} step"));
    names.retain(|name| *name != "event");
    names.dedup();
    assert_eq!(names, ["property", "replay", "generate", "shrink", "pass", "explain"]);
}
