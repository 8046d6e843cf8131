//! Storing a failing value as itself, so that its regression outlives its generator.
//!
//! Choices mean something only to the generator that made them. A generator wrapped with
//! [`Generator::stored_as`](crate::Generator::stored_as) also has its failing value written to a
//! fixture directory, and later runs read the value from there.
//!
//! ```
//! use nuif_property::fixture::{Files, Format, FormatError, Provenance};
//! use nuif_property::prelude::*;
//!
//! struct PlainText;
//!
//! impl Format<String> for PlainText {
//!     fn save(&self, text: &String, _: &Provenance) -> Result<Files, FormatError> {
//!         Ok(Files::new().with("input.txt", text.as_str()))
//!     }
//!
//!     fn load(&self, files: &Files) -> Result<String, FormatError> {
//!         Ok(String::from_utf8(files.read("input.txt")?.to_vec())?)
//!     }
//! }
//!
//! Runner::new().check_with(strings().stored_as(PlainText), |text| {
//!     assert!(text.trim().len() <= text.len());
//! });
//! ```

use std::collections::BTreeMap;
use std::error::Error;

/// Why a value could not be saved or loaded. It should name the file, the place and the cause.
pub type FormatError = Box<dyn Error + Send + Sync>;

/// How values of one type are written to files and read back.
pub trait Format<T> {
    /// The files that hold `value`. Names are plain file names, and `inputs.case` is taken.
    fn save(&self, value: &T, provenance: &Provenance) -> Result<Files, FormatError>;

    /// Reads what [`Format::save`] wrote, in this or any earlier version of the format.
    fn load(&self, files: &Files) -> Result<T, FormatError>;

    /// Describes a value met while shrinking, for [`Provenance::steps`].
    fn summarize(&self, _value: &T) -> Option<Summary> {
        None
    }
}

/// The files of one stored value, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.into(), content.into());
        self
    }

    /// The content of a file that may be absent.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice)
    }

    /// The content of a file, or an error that names it.
    pub fn read(&self, name: &str) -> Result<&[u8], FormatError> {
        self.get(name).ok_or_else(|| format!("{name} is missing").into())
    }

    /// Names and contents, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, content)| (name.as_str(), content.as_slice()))
    }
}

/// A value in brief.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Tells the value from others.
    pub hash: String,
    /// How large it is, in a unit of the format's choosing.
    pub size: usize,
}

impl Summary {
    /// A summary with this hash and size.
    pub fn new(hash: impl Into<String>, size: usize) -> Self {
        Self { hash: hash.into(), size }
    }
}

/// Where a failing value came from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Provenance {
    /// The name of the property.
    pub property: String,
    /// The seed of the run that found the failure, unless it was replayed.
    pub seed: Option<u64>,
    /// The value as it was first found.
    pub original: Option<Summary>,
    /// Every accepted step of shrinking, in order.
    pub steps: Vec<ShrinkStep>,
    /// What became of the candidates.
    pub counts: ShrinkCounts,
    /// The notes of the minimal case.
    pub notes: Vec<String>,
}

/// One accepted step of shrinking.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShrinkStep {
    /// The pass that made it.
    pub pass: &'static str,
    /// How many choices the whole case had afterwards.
    pub choices: usize,
    /// The value afterwards. It is unchanged if the step simplified another input.
    pub value: Option<Summary>,
}

/// What became of the candidates that shrinking proposed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShrinkCounts {
    /// Candidates on which the property ran.
    pub evaluations: u64,
    /// Candidates that failed in the same way and were simpler.
    pub accepted: u64,
    /// Candidates on which the property passed, or failed in another way.
    pub uninteresting: u64,
    /// Candidates that a filter or an assumption rejected.
    pub rejected: u64,
    /// Candidates that had been tried before.
    pub duplicates: u64,
}

/// The summaries of all the kept values of one case.
pub(crate) type Summaries = Vec<Option<Summary>>;

/// The provenance of all the kept values of a failure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The fields that all values share.
    pub(crate) shared: Provenance,
    pub(crate) original: Summaries,
    pub(crate) steps: Vec<(ShrinkStep, Summaries)>,
}

impl Origin {
    pub(crate) fn provenance(&self, index: usize) -> Provenance {
        let own = |summaries: &Summaries| summaries.get(index).cloned().flatten();
        let steps =
            self.steps.iter().map(|(step, after)| ShrinkStep { value: own(after), ..*step });
        Provenance { original: own(&self.original), steps: steps.collect(), ..self.shared.clone() }
    }
}
