//! Which pass is under way, and whether the user wants it.

use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Passes {
    pub(super) left_out: Vec<String>,
    begun: BTreeSet<String>,
    state: State,
}

#[derive(Default, PartialEq)]
enum State {
    /// The runs are checks, which cannot be skipped.
    #[default]
    Between,
    Running,
    Skipped,
}

impl Passes {
    pub(super) fn begin(&mut self, name: &str) {
        let is_left_out = self.left_out.iter().any(|it| it == name);
        self.state = if is_left_out { State::Skipped } else { State::Running };
        self.begun.insert(name.to_owned());
    }

    pub(super) fn end(&mut self) {
        self.state = State::Between;
    }

    /// Skips the rest of the pass under way, and says whether there is one.
    pub(super) fn skip(&mut self) -> bool {
        if self.state == State::Running {
            self.state = State::Skipped;
        }
        self.is_skipped()
    }

    pub(super) fn is_skipped(&self) -> bool {
        self.state == State::Skipped
    }

    /// Of a name to leave out that never came up, and so may be misspelt.
    pub(super) fn warning(&self) -> Option<String> {
        let name = self.left_out.iter().find(|name| !self.begun.contains(*name))?;
        let begun = Vec::from_iter(self.begun.iter().cloned()).join(", ");
        Some(format!("warning: no pass called `{name}` came up; these did: {begun}"))
    }
}
