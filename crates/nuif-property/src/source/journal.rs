//! What a case shows to people: its inputs, notes and labels.

use std::borrow::Cow;
use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::{Place, Position, Proposals, Tally};
use crate::fixture::{Files, Format, Origin, Reducer, Saved, Summaries};
use crate::supply::Changes;
use crate::tape::Names;

/// Values that fit a line of this length stay on it.
const LINE: usize = 100;
/// Text of a value beyond this many bytes is left out. The choices still hold all of it.
const LONGEST: usize = 1 << 16;

/// One line, or block, of a report.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    Input(Input),
    Note(String),
}

impl Entry {
    pub(crate) fn input(&self) -> Option<&Input> {
        match self {
            Self::Input(input) => Some(input),
            Self::Note(_) => None,
        }
    }

    pub(crate) fn note(&self) -> Option<&str> {
        match self {
            Self::Note(note) => Some(note),
            Self::Input(_) => None,
        }
    }
}

/// The name and the text of each input.
pub(crate) fn named_inputs(entries: &[Entry]) -> Vec<(String, String)> {
    (1..)
        .zip(entries.iter().filter_map(Entry::input))
        .map(|(number, input)| (input.name.shown(number), input.text.clone()))
        .collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Input {
    pub(crate) name: InputName,
    pub(crate) text: String,
    /// The index of its span on the tape.
    pub(crate) node: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum InputName {
    Given(Cow<'static, str>),
    DrawnAt(Place),
    /// A step of a state machine, counted from 1.
    Step(usize),
}

impl InputName {
    /// `number` counts the inputs of the case from 1.
    pub(crate) fn shown(&self, number: usize) -> String {
        match self {
            Self::Given(name) => name.to_string(),
            Self::DrawnAt(_) => format!("draw {number}"),
            Self::Step(step) => format!("step {step}"),
        }
    }
}

/// How much a run writes down. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Detail {
    #[default]
    Choices,
    /// A summary of each value that is stored as itself.
    Summaries,
    /// Inputs, notes, names and the files of fixtures.
    Text,
    Backtrace,
}

/// A value that is stored as itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredValue {
    summary: Option<(String, usize)>,
    pub(crate) files: Option<Result<Saved, String>>,
    #[serde(skip)]
    pub(crate) reducer: Option<Reducer>,
    /// Whether a function has since made another value of it.
    pub(crate) is_mapped: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    pub(crate) detail: Detail,
    /// Whether inputs and notes are written down.
    pub(crate) has_text: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) names: Names,
    /// Set if the run is for statistics.
    pub(crate) tally: Option<Box<Tally>>,
    /// Set if the run is for the shrinker, to find other branches that make the same values.
    pub(crate) proposals: Option<Box<Proposals>>,
    /// How the code differs from what a stored case remembers.
    pub(crate) changes: Changes,
    pub(crate) stored: Vec<StoredValue>,
    /// What to tell formats about the failure when they save a value.
    pub(crate) origin: Origin,
    /// Stored values that stand in for generated ones, in order. Each is taken out when it is used.
    pub(crate) fixtures: Vec<Option<Saved>>,
    /// What the case printed, if it ran in a worker.
    pub(crate) output: String,
    /// Whether the case said that it [fails noisily](crate::case::fails_noisily).
    pub(crate) is_noisy: bool,
    /// Whether a stored value is being generated. Its parts are then not stored a second time.
    pub(super) is_in_stored: bool,
}

impl Journal {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, has_text: detail >= Detail::Text, ..Self::default() }
    }

    pub(crate) fn with_fixtures(self, values: &[Files]) -> Self {
        Self { fixtures: values.iter().cloned().map(Saved).map(Some).collect(), ..self }
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.entries.iter().filter_map(Entry::input)
    }

    pub(crate) fn summaries(&self) -> Summaries {
        self.stored.iter().map(|value| value.summary.clone()).collect()
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(Entry::note)
    }

    /// Adds an input in place of those drawn since `start`, which are parts of it.
    pub(super) fn add_input(&mut self, start: Position, name: InputName, value: &dyn Debug) {
        let text = describe(value);
        self.replace_inputs(start.entries, Input { name, text, node: start.nodes });
    }

    /// Shows the inputs drawn since `start` as the arguments of a call. The last node before
    /// `start` is the choice of the rule.
    pub(crate) fn add_step(&mut self, start: Position, number: usize, rule: &str) {
        let inputs = self.entries[start.entries..].iter().filter_map(Entry::input);
        let arguments = inputs.map(|input| match &input.name {
            InputName::Given(name) => format!("{name}: {}", input.text),
            _ => input.text.clone(),
        });
        let text = format!("{rule}({})", arguments.collect::<Vec<_>>().join(", "));
        let name = InputName::Step(number);
        let step = Input { name, text, node: start.nodes - 1 };
        self.replace_inputs(start.entries, step);
    }

    pub(super) fn mark_mapped(&mut self, first: usize) {
        self.stored[first..].iter_mut().for_each(|value| value.is_mapped = true);
    }

    pub(super) fn add_stored<T>(&mut self, format: &dyn Format<T>, value: &T) {
        if self.detail < Detail::Summaries {
            return;
        }
        let files = (self.detail >= Detail::Text).then(|| {
            let provenance = self.origin.provenance(self.stored.len());
            format.save(value, &provenance).map(Saved).map_err(|error| error.to_string())
        });
        let summary = format.summarize(value).map(|summary| (summary.hash, summary.size));
        self.stored.push(StoredValue {
            summary,
            files,
            reducer: format.reducer(),
            is_mapped: false,
        });
    }

    fn replace_inputs(&mut self, first: usize, whole: Input) {
        let parts = self.entries.split_off(first);
        self.entries.push(Entry::Input(whole));
        self.entries.extend(parts.into_iter().filter(|entry| matches!(entry, Entry::Note(_))));
    }
}

fn describe(value: &dyn Debug) -> String {
    let mut text = format!("{value:?}");
    // A long list of numbers reads better on one line than on thousands.
    if text.len() > LINE && text.contains('{') {
        text = format!("{value:#?}");
    }
    shortened(text)
}

/// Leaves out what is beyond the limit on text, and says how much that was.
pub(crate) fn shortened(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().find(|(index, _)| *index >= LONGEST) {
        text = format!("{}… ({} more bytes)", &text[..cut], text.len() - cut);
    }
    text
}

/// What a case says about itself, whether or not it is recorded.
#[derive(Debug, Default)]
pub(crate) struct Observations {
    pub(crate) labels: Vec<Cow<'static, str>>,
    pub(crate) score: Option<f64>,
}

impl Observations {
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.labels.is_empty() {
            self.labels.clear();
        }
        self.score = None;
    }
}
