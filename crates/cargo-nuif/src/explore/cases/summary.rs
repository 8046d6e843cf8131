//! What the command found and did, for people and for programs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::case::Case;
use crate::explore::error::Error;

pub(super) struct Summary<'a> {
    /// People are shown paths from here.
    workspace: &'a Path,
    /// In order of path.
    pub(super) cases: Vec<Case>,
    /// The old path and the new.
    pub(super) moves: Vec<(PathBuf, PathBuf)>,
    pub(super) errors: Vec<Error>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(workspace: &'a Path) -> Self {
        Self { workspace, cases: Vec::new(), moves: Vec::new(), errors: Vec::new() }
    }

    pub(super) fn text(&self) -> String {
        let moved = |(from, to): &(PathBuf, PathBuf)| {
            format!("moved {} to {}", self.shown(from), self.shown(to))
        };
        let mut lines: Vec<_> = self.moves.iter().map(moved).collect();
        lines.extend(self.cases.iter().map(|case| self.line(case)));
        if self.moves.is_empty() {
            lines.push(self.totals());
        }
        lines.join("\n")
    }

    fn line(&self, case: &Case) -> String {
        let mut line = format!("{:8}  {}", case.state.label(), self.shown(&case.path));
        line.extend(case.removed.then_some("  (removed)"));
        line.extend(case.upgraded.then_some("  (upgraded)"));
        line.extend(case.detail.lines().flat_map(|detail| ["\n            ", detail]));
        line
    }

    /// `3 stored: 1 fails, 2 fixed`.
    fn totals(&self) -> String {
        let mut counts = BTreeMap::new();
        self.cases.iter().for_each(|case| *counts.entry(case.state).or_insert(0) += 1);
        let counts: Vec<_> =
            counts.iter().map(|(state, count)| format!("{count} {}", state.label())).collect();
        match self.cases.len() {
            0 => "No stored cases".to_owned(),
            total => format!("{total} stored: {}", counts.join(", ")),
        }
    }

    /// A line feed in a file's name must not pass for another case.
    fn shown(&self, path: &Path) -> String {
        path.strip_prefix(self.workspace).unwrap_or(path).to_string_lossy().replace('\n', r"\n")
    }

    pub(super) fn json(&self) -> Value {
        let case = |case: &Case| {
            json!({
                "path": case.path.to_string_lossy(),
                "state": case.state,
                "detail": case.detail,
                "property": case.property,
                "version": case.version,
                "is_upgraded": case.upgraded,
                "is_removed": case.removed,
            })
        };
        let moved = |(from, to): &(PathBuf, PathBuf)| json!({ "from": from.to_string_lossy(), "to": to.to_string_lossy() });
        json!({
            "cases": self.cases.iter().map(case).collect::<Value>(),
            "moves": self.moves.iter().map(moved).collect::<Value>(),
            "errors": self.errors.iter().map(ToString::to_string).collect::<Value>(),
        })
    }
}
