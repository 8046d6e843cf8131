//! What a case shows to people: its inputs, notes and labels.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt::Debug;

use super::Place;
use crate::fixture::{Files, Origin, Reducer, Summaries, Summary};
use crate::wire::wire;

/// Values that fit a line of this length stay on it.
const LINE: usize = 100;
/// Text of a value beyond this many bytes is left out. The choices still hold all of it.
const LONGEST: usize = 1 << 16;

/// One line, or block, of a report.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Input(Input),
    Note(String),
}
wire!(
    enum Entry {
        Input(input),
        Note(note),
    }
);

impl Entry {
    pub(crate) fn input(&self) -> Option<&Input> {
        match self {
            Self::Input(input) => Some(input),
            Self::Note(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub(crate) name: InputName,
    pub(crate) text: String,
    /// The index of its span on the tape.
    pub(crate) node: usize,
}
wire!(struct Input { name, text, node });

#[derive(Clone, Copy, Debug)]
pub(crate) enum InputName {
    Given(&'static str),
    DrawnAt(Place),
    /// A step of a state machine, counted from 1.
    Step(usize),
}
wire!(
    enum InputName {
        Given(name),
        DrawnAt(place),
        Step(number),
    }
);

/// How much a run writes down. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    #[default]
    Choices,
    /// A summary of each value that is stored as itself.
    Summaries,
    /// Inputs, notes and the files of fixtures.
    Text,
    Backtrace,
}
wire!(
    enum Detail {
        Choices,
        Summaries,
        Text,
        Backtrace,
    }
);

/// A value that is stored as itself.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub(crate) summary: Option<Summary>,
    pub(crate) files: Option<Result<Files, String>>,
    pub(crate) reducer: Option<Reducer>,
}
wire!(struct Kept { summary, files; reducer });

#[derive(Debug, Default)]
pub(crate) struct Journal {
    pub(crate) detail: Detail,
    pub(crate) entries: Vec<Entry>,
    pub(crate) kept: Vec<Kept>,
    /// What to tell formats about the failure when they save a value.
    pub(crate) origin: Origin,
    /// Stored values that stand in for generated ones, in order. Those left over were not used.
    pub(crate) fixtures: VecDeque<Files>,
    pub(crate) load_error: Option<String>,
    /// What the case printed, if it ran in a worker.
    pub(crate) output: String,
    /// Whether a kept value is being generated. Its parts are then not kept a second time.
    pub(super) is_keeping: bool,
}
wire!(struct Journal { detail, entries, kept, origin, fixtures, load_error; output, is_keeping });

impl Journal {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    pub(crate) fn with_fixtures(detail: Detail, values: &[Files]) -> Self {
        Self { fixtures: values.iter().cloned().collect(), ..Self::new(detail) }
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.entries.iter().filter_map(Entry::input)
    }

    pub(crate) fn summaries(&self) -> Summaries {
        self.kept.iter().map(|kept| kept.summary.clone()).collect()
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = &String> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Note(note) => Some(note),
            Entry::Input(_) => None,
        })
    }

    /// Adds an input in place of those drawn since `first`, which are parts of it.
    pub(super) fn add_input(
        &mut self,
        first: usize,
        name: InputName,
        node: usize,
        value: &dyn Debug,
    ) {
        self.replace_inputs(first, Input { name, text: describe(value), node });
    }

    /// Shows the inputs drawn since `first` as the arguments of a call.
    pub(super) fn add_step(&mut self, first: usize, number: usize, rule: &str, node: usize) {
        let arguments =
            self.entries[first..].iter().filter_map(Entry::input).map(|input| match input.name {
                InputName::Given(name) => format!("{name}: {}", input.text),
                _ => input.text.clone(),
            });
        let text = format!("{rule}({})", arguments.collect::<Vec<_>>().join(", "));
        self.replace_inputs(first, Input { name: InputName::Step(number), text, node });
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
