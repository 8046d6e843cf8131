//! Characters and strings.

use std::ops::RangeInclusive;

use super::Generate;
use crate::source::hints::repeatable;
use crate::source::{Choices, Length, Lengths, Sequence, Written, usage_error};
use crate::supply::{Elements, Sort};
use crate::tape::Alphabet;
use crate::{Generator, Source};

/// Characters from the given ranges. They shrink in the order `a-z`, `A-Z`, `0-9`, space,
/// punctuation, controls, and then by code point.
///
/// ```
/// # use nuif_property::prelude::*;
/// let hex = chars(['0'..='9', 'a'..='f']);
/// assert_eq!(Runner::new().find(hex, |c| c.is_numeric()), Some('0'));
/// ```
#[track_caller]
pub fn chars(ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Chars {
    Chars(alphabet("chars", ranges))
}

#[track_caller]
fn alphabet(call: &str, ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Alphabet {
    match Alphabet::new(ranges) {
        Some(alphabet) => alphabet,
        None => usage_error(call, "the alphabet is empty"),
    }
}

/// See [`chars`].
#[derive(Clone, Debug)]
pub struct Chars(Alphabet);

impl Generator for Chars {
    type Value = char;

    fn generate(&self, src: &mut Source) -> char {
        src.choose_char(Some(&self.0))
    }

    fn write_choices(&self, value: &char, choices: &mut Choices) -> Written {
        choices.character(Some(&self.0), *value)
    }
}

impl Generate for char {
    #[inline]
    fn generate(src: &mut Source) -> Self {
        src.choose_char(None)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        choices.character(None, *value)
    }
}

/// Strings of any characters, NUL, controls, combining marks and astral ones among them.
///
/// ```
/// # use nuif_property::prelude::*;
/// let words = strings().alphabet("xyz").len(2..=8);
/// assert_eq!(Runner::new().find(words, |word| word.contains('z')).unwrap(), "xz");
/// ```
pub fn strings() -> Strings {
    Strings { alphabet: None, lengths: Lengths::ANY }
}

/// See [`strings`].
#[derive(Clone, Debug)]
pub struct Strings {
    alphabet: Option<Alphabet>,
    lengths: Lengths,
}

impl Strings {
    /// Sets the length, or a range of lengths, counted in `char`s and not in bytes.
    #[must_use]
    #[track_caller]
    pub fn len<Form>(self, lengths: impl Length<Form>) -> Self {
        Self { lengths: Lengths::new("strings().len", lengths), ..self }
    }

    /// Uses only the characters of `members`.
    #[must_use]
    #[track_caller]
    pub fn alphabet(self, members: &str) -> Self {
        let ranges = members.chars().map(|member| member..=member);
        Self { alphabet: Some(alphabet("strings().alphabet", ranges)), ..self }
    }

    /// Uses only the characters in `ranges`.
    #[must_use]
    #[track_caller]
    pub fn chars(self, ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Self {
        Self { alphabet: Some(alphabet("strings().chars", ranges)), ..self }
    }
}

impl Generator for Strings {
    type Value = String;

    fn generate(&self, src: &mut Source) -> String {
        let alphabet = self.alphabet.as_ref();
        repeatable(
            src,
            || Sort::Text,
            |src| {
                let list = Sequence::open(src, self.lengths, Elements::Flat);
                let mut text = String::with_capacity(2 * list.capacity());
                list.fill(src, |src| text.push(src.choose_char(alphabet)));
                text
            },
        )
    }

    fn write_choices(&self, text: &String, choices: &mut Choices) -> Written {
        let alphabet = self.alphabet.as_ref();
        choices.list(self.lengths, text.chars(), |choices, it| choices.character(alphabet, it))
    }
}

impl Generate for String {
    fn generate(src: &mut Source) -> Self {
        strings().generate(src)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        strings().write_choices(value, choices)
    }
}
