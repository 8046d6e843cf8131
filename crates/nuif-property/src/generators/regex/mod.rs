//! Strings that match a regular expression.

mod looks;
mod matcher;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::Location;
use std::sync::Arc;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::source::hints::repeatable;
use crate::source::{
    Choices, Lengths, Sequence, Written, filtered, mark_overlap, propose, usage_error,
};
use crate::supply::{Elements, Odds, Sort};
use crate::tape::Alphabet;
use crate::{Generator, Source};

/// How many compiled patterns a thread keeps.
const CACHED: usize = 64;

thread_local! {
    /// A generator is often built anew for each case, and parsing costs more than generating.
    static COMPILED: RefCell<BTreeMap<String, Arc<Compiled>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Strings that match all of `pattern`, in the syntax of the `regex` crate.
///
/// Classes such as `\d` and `\w` cover Unicode, as they do there. Word boundaries and inner
/// anchors act as a [filter](Generator::filter). A pattern that has no match is a usage error.
///
/// ```
/// # use nuif_property::prelude::*;
/// let addresses = regex("[a-z]+@[a-z]+\\.(com|org)");
/// assert_eq!(Runner::new().find(addresses, |text| text.ends_with('g')).unwrap(), "a@a.org");
/// ```
#[track_caller]
pub fn regex(pattern: &str) -> Regex {
    let compiled = COMPILED.with_borrow_mut(|compiled| -> Result<Arc<Compiled>, String> {
        if let Some(known) = compiled.get(pattern) {
            return Ok(Arc::clone(known));
        }
        let new = Arc::new(Compiled::new(pattern)?);
        if compiled.len() == CACHED {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), Arc::clone(&new));
        Ok(new)
    });
    match compiled {
        Ok(compiled) => Regex { compiled, place: Location::caller() },
        Err(problem) => usage_error("regex", problem),
    }
}

/// See [`regex`].
#[derive(Clone, Debug)]
pub struct Regex {
    compiled: Arc<Compiled>,
    place: &'static Location<'static>,
}

impl Generator for Regex {
    type Value = String;

    fn generate(&self, src: &mut Source) -> String {
        let Compiled { pattern, sort } = &*self.compiled;
        filtered(src, self.place, |src| {
            let mut draft = Draft::default();
            repeatable(src, || *sort, |src| src.group(|src| pattern.write(src, &mut draft)));
            let Draft { text, looks } = draft;
            looks
                .into_iter()
                .all(|(look, offset)| looks::holds_at(look, &text, offset))
                .then_some(text)
        })
    }

    fn write_choices(&self, text: &String, choices: &mut Choices) -> Written {
        choices.group(|choices| matcher::write_choices(&self.compiled.pattern, text, choices))
    }
}

#[derive(Debug)]
struct Compiled {
    pattern: Pattern,
    sort: Sort,
}

impl Compiled {
    fn new(text: &str) -> Result<Self, String> {
        let syntax = regex_syntax::parse(text).map_err(|error| error.to_string())?;
        let pattern = Pattern::compile(&syntax, Ends { start: true, end: true })
            .filter(|_| looks::can_all_hold(&syntax))
            .ok_or("the pattern matches no string")?;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        Ok(Self { pattern, sort: Sort::Match(hash) })
    }
}

/// A string that matches if each of its anchors and boundaries holds at its offset.
#[derive(Default)]
struct Draft {
    text: String,
    looks: Vec<(Look, usize)>,
}

#[derive(Debug)]
enum Pattern {
    Literal(String),
    Class(Alphabet),
    /// An anchor or a word boundary that may not hold.
    Look(Look),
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
    /// Gives `None` if every match would need a character from an empty class.
    fn compile(syntax: &Hir, ends: Ends) -> Option<Self> {
        Some(match syntax.kind() {
            HirKind::Empty => Self::Literal(String::new()),
            HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) if ends.start => {
                Self::Literal(String::new())
            }
            HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) if ends.end => {
                Self::Literal(String::new())
            }
            HirKind::Look(look) => Self::Look(*look),
            HirKind::Literal(literal) => {
                Self::Literal(String::from_utf8_lossy(&literal.0).into_owned())
            }
            HirKind::Class(class) => Self::Class(alphabet(class)?),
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
                Self::Concatenation(parts.iter().enumerate().map(compile).collect::<Option<_>>()?)
            }
            HirKind::Alternation(parts) => {
                let parts =
                    Vec::from_iter(parts.iter().filter_map(|part| Self::compile(part, ends)));
                (!parts.is_empty()).then_some(Self::Alternation(parts))?
            }
            HirKind::Repetition(repetition) => {
                let max = repetition.max.map_or(usize::MAX, |max| max as usize);
                let ends = if max > 1 { Ends { start: false, end: false } } else { ends };
                let min = repetition.min as usize;
                match Self::compile(&repetition.sub, ends) {
                    None if min == 0 => Self::Literal(String::new()),
                    part => Self::Repetition(Lengths { min, max }, Box::new(part?)),
                }
            }
        })
    }

    fn write(&self, src: &mut Source, draft: &mut Draft) {
        match self {
            Self::Literal(literal) => draft.text.push_str(literal),
            Self::Class(alphabet) => draft.text.push(src.choose_char(Some(alphabet))),
            Self::Look(look) => draft.looks.push((*look, draft.text.len())),
            Self::Concatenation(parts) => parts.iter().for_each(|part| part.write(src, draft)),
            Self::Alternation(parts) => {
                let (odds, start, node) =
                    (Odds::Even(parts.len()), draft.text.len(), mark_overlap(src));
                src.choose_variant(odds, None, |src, index| parts[index].write(src, draft));
                if let Some(node) = node {
                    propose(src, node, odds, &|index, choices| {
                        matcher::write_choices(&parts[index], &draft.text[start..], choices)
                    });
                }
            }
            Self::Repetition(lengths, part) => {
                let mut repeat = |src: &mut Source, elements| {
                    Sequence::open(src, *lengths, elements).fill(src, |src| part.write(src, draft));
                };
                match **part {
                    Self::Class(_) => {
                        repeatable(src, || Sort::Text, |src| repeat(src, Elements::Flat))
                    }
                    _ => repeat(src, Elements::Nested),
                }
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
