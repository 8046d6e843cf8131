//! A document, and what patches make of it.

use nuif_document::{ApplyError, Document, Patch};

use super::marks::Marks;
use super::panel::Panel;
use super::viewport::Viewport;

pub(super) struct Scene {
    pub(super) document: Document,
    /// The patches are concurrent: each starts from `document`.
    outcomes: Vec<Outcome>,
}

struct Outcome {
    result: Result<Document, ApplyError>,
    marks: Marks,
}

impl Outcome {
    fn of(patch: &Patch, before: &Document) -> Self {
        let mut after = before.clone();
        match after.apply(patch) {
            Ok(_) => Self { marks: Marks::of_change(before, patch, &after), result: Ok(after) },
            Err(error) => Self { marks: Marks::of_refusal(before, patch), result: Err(error) },
        }
    }
}

impl Scene {
    pub(super) fn new(document: Document, patches: &[Patch]) -> Self {
        let outcomes = patches.iter().map(|patch| Outcome::of(patch, &document)).collect();
        Self { document, outcomes }
    }

    pub(super) fn panels(&self, viewport: &Viewport) -> Vec<Panel<'_>> {
        let Self { document, outcomes } = self;
        let original = |title| {
            let marks = Marks::merged(outcomes.iter().map(|outcome| &outcome.marks));
            Panel::new(title, document, marks, viewport)
        };
        match &outcomes[..] {
            [] => vec![original("document")],
            [refused @ Outcome { result: Err(_), .. }] => {
                vec![self.panel("document", refused, viewport)]
            }
            [applied] => vec![original("before"), self.panel("after", applied, viewport)],
            concurrent => {
                let sides = ["ours", "theirs"].into_iter().zip(concurrent);
                let sides = sides.map(|(title, outcome)| self.panel(title, outcome, viewport));
                [original("base")].into_iter().chain(sides).collect()
            }
        }
    }

    fn panel<'a>(
        &'a self,
        title: &'static str,
        Outcome { result, marks }: &'a Outcome,
        viewport: &Viewport,
    ) -> Panel<'a> {
        let document = result.as_ref().unwrap_or(&self.document);
        let mut panel = Panel::new(title, document, marks.clone(), viewport);
        panel.summary = marks.summary();
        panel.refusal = result.as_ref().err();
        panel
    }
}
