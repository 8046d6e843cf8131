//! Strings that match a regular expression.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::source::{Lengths, Sequence, usage_error};
use crate::supply::{Elements, Odds};
use crate::tape::Alphabet;
use crate::{Generator, Source};

/// How many compiled patterns a thread keeps.
const CACHED: usize = 64;

thread_local! {
    /// A generator is often built anew for each case, and parsing costs more than generating.
    static COMPILED: RefCell<BTreeMap<String, Arc<Pattern>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Strings that match all of `pattern`, in the syntax of the `regex` crate.
///
/// Classes such as `\d` and `\w` cover Unicode, as they do there. Word boundaries, and anchors
/// anywhere but at the ends, are usage errors.
///
/// ```
/// # use nuif_property::prelude::*;
/// let addresses = regex("[a-z]+@[a-z]+\\.(com|org)");
/// assert_eq!(Runner::new().find(addresses, |text| text.ends_with('g')).unwrap(), "a@a.org");
/// ```
#[track_caller]
pub fn regex(pattern: &str) -> Regex {
    let compiled = COMPILED.with_borrow_mut(|compiled| -> Result<Arc<Pattern>, String> {
        if let Some(known) = compiled.get(pattern) {
            return Ok(Arc::clone(known));
        }
        let syntax = regex_syntax::parse(pattern).map_err(|error| error.to_string())?;
        let new = Arc::new(Pattern::compile(&syntax, Ends { start: true, end: true })?);
        if compiled.len() == CACHED {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), Arc::clone(&new));
        Ok(new)
    });
    match compiled {
        Ok(pattern) => Regex(pattern),
        Err(problem) => usage_error("regex", problem),
    }
}

/// See [`regex`].
#[derive(Clone, Debug)]
pub struct Regex(Arc<Pattern>);

impl Generator for Regex {
    type Value = String;

    fn generate(&self, src: &mut Source) -> String {
        let mut text = String::new();
        src.group(|src| self.0.write(src, &mut text));
        text
    }
}

#[derive(Debug)]
enum Pattern {
    Literal(String),
    Class(Alphabet),
    Concatenation(Vec<Pattern>),
    Alternation(Vec<Pattern>),
    Repetition(Lengths, Box<Pattern>),
}

/// Which ends of the whole string a part of the pattern is sure to touch.
#[derive(Clone, Copy)]
struct Ends {
    start: bool,
    end: bool,
}

impl Pattern {
    fn compile(syntax: &Hir, ends: Ends) -> Result<Self, String> {
        Ok(match syntax.kind() {
            HirKind::Empty => Self::Literal(String::new()),
            HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) if ends.start => {
                Self::Literal(String::new())
            }
            HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) if ends.end => {
                Self::Literal(String::new())
            }
            HirKind::Look(_) => {
                return Err("word boundaries and inner anchors are not supported".to_owned());
            }
            HirKind::Literal(literal) => {
                Self::Literal(String::from_utf8_lossy(&literal.0).into_owned())
            }
            HirKind::Class(class) => {
                Self::Class(alphabet(class).ok_or("a class matches no character")?)
            }
            HirKind::Capture(capture) => Self::compile(&capture.sub, ends)?,
            HirKind::Concat(parts) => {
                let compile = |(index, part): (usize, &Hir)| {
                    Self::compile(
                        part,
                        Ends {
                            start: ends.start && index == 0,
                            end: ends.end && index + 1 == parts.len(),
                        },
                    )
                };
                Self::Concatenation(
                    parts.iter().enumerate().map(compile).collect::<Result<_, _>>()?,
                )
            }
            HirKind::Alternation(parts) => Self::Alternation(
                parts.iter().map(|part| Self::compile(part, ends)).collect::<Result<_, _>>()?,
            ),
            HirKind::Repetition(repetition) => {
                let max = repetition.max.map_or(usize::MAX, |max| max as usize);
                let ends = if max > 1 { Ends { start: false, end: false } } else { ends };
                let part = Self::compile(&repetition.sub, ends)?;
                Self::Repetition(Lengths { min: repetition.min as usize, max }, Box::new(part))
            }
        })
    }

    fn write(&self, src: &mut Source, text: &mut String) {
        match self {
            Self::Literal(literal) => text.push_str(literal),
            Self::Class(alphabet) => text.push(src.choose_char(Some(alphabet))),
            Self::Concatenation(parts) => parts.iter().for_each(|part| part.write(src, text)),
            Self::Alternation(parts) => {
                src.choose_variant(Odds::Even(parts.len()), None, |src, index| {
                    parts[index].write(src, text)
                });
            }
            Self::Repetition(lengths, part) => {
                let elements = if matches!(**part, Self::Class(_)) {
                    Elements::Flat
                } else {
                    Elements::Nested
                };
                let list = Sequence::open(src, *lengths, elements);
                list.fill(src, |src| part.write(src, text));
            }
        }
    }
}

fn alphabet(class: &Class) -> Option<Alphabet> {
    match class {
        Class::Unicode(class) => {
            Alphabet::new(class.iter().map(|range| range.start()..=range.end()))
        }
        Class::Bytes(class) => {
            Alphabet::new(class.iter().map(|range| range.start().into()..=range.end().into()))
        }
    }
}
