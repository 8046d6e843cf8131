//! Anchors and word boundaries, which `regex-syntax` calls looks.
//!
//! A look depends only on what kind of character lies on each side of it. There are few kinds, so
//! following every pair of them through a pattern tells exactly whether it has a match.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};

/// What lies on one side of a place in a string.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Nothing,
    LineFeed,
    Return,
    AsciiWord,
    OtherWord,
    Other,
}

impl Side {
    const ALL: [Self; 6] = [
        Self::Nothing,
        Self::LineFeed,
        Self::Return,
        Self::AsciiWord,
        Self::OtherWord,
        Self::Other,
    ];

    fn of(character: char) -> Self {
        match character {
            '\n' => Self::LineFeed,
            '\r' => Self::Return,
            _ if !regex_syntax::is_word_character(character) => Self::Other,
            _ if character.is_ascii() => Self::AsciiWord,
            _ => Self::OtherWord,
        }
    }

    fn is_word(self) -> bool {
        matches!(self, Self::AsciiWord | Self::OtherWord)
    }
}

/// The places that a match can have reached, each as what lies before it and what must come next.
type Places = BTreeSet<(Side, Side)>;

pub(super) fn holds_at(look: Look, text: &str, offset: usize) -> bool {
    let side = |character: Option<char>| character.map_or(Side::Nothing, Side::of);
    holds(look, side(text[..offset].chars().next_back()), side(text[offset..].chars().next()))
}

/// Whether the looks of a pattern leave it a match.
pub(super) fn can_all_hold(syntax: &Hir) -> bool {
    syntax.properties().look_set().is_empty()
        || pass(syntax, after(Side::Nothing).collect()).iter().any(|place| place.1 == Side::Nothing)
}

fn holds(look: Look, before: Side, next: Side) -> bool {
    use Side::{AsciiWord, LineFeed, Nothing, Return};
    let ascii = (before == AsciiWord, next == AsciiWord);
    let unicode = (before.is_word(), next.is_word());
    let splits_line_end = (before, next) == (Return, LineFeed);
    match look {
        Look::Start => before == Nothing,
        Look::End => next == Nothing,
        Look::StartLF => matches!(before, Nothing | LineFeed),
        Look::EndLF => matches!(next, Nothing | LineFeed),
        Look::StartCRLF => matches!(before, Nothing | LineFeed | Return) && !splits_line_end,
        Look::EndCRLF => matches!(next, Nothing | LineFeed | Return) && !splits_line_end,
        Look::WordAscii => ascii.0 != ascii.1,
        Look::WordAsciiNegate => ascii.0 == ascii.1,
        Look::WordStartAscii => ascii == (false, true),
        Look::WordEndAscii => ascii == (true, false),
        Look::WordStartHalfAscii => !ascii.0,
        Look::WordEndHalfAscii => !ascii.1,
        Look::WordUnicode => unicode.0 != unicode.1,
        Look::WordUnicodeNegate => unicode.0 == unicode.1,
        Look::WordStartUnicode => unicode == (false, true),
        Look::WordEndUnicode => unicode == (true, false),
        Look::WordStartHalfUnicode => !unicode.0,
        Look::WordEndHalfUnicode => !unicode.1,
    }
}

/// Where a match of `syntax` can end, if it begins at one of `places`.
fn pass(syntax: &Hir, mut places: Places) -> Places {
    match syntax.kind() {
        HirKind::Empty => places,
        HirKind::Look(look) => places.into_iter().filter(|it| holds(*look, it.0, it.1)).collect(),
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
            .chars()
            .fold(places, |places, character| pass_char(&[Side::of(character)], &places)),
        HirKind::Class(class) => pass_char(&sides_in(class), &places),
        HirKind::Capture(capture) => pass(&capture.sub, places),
        HirKind::Concat(parts) => parts.iter().fold(places, |places, part| pass(part, places)),
        HirKind::Alternation(parts) => {
            parts.iter().flat_map(|part| pass(part, places.clone())).collect()
        }
        HirKind::Repetition(repetition) => {
            for turn in 0..repetition.max.unwrap_or(u32::MAX) {
                let mut next = pass(&repetition.sub, places.clone());
                if turn >= repetition.min {
                    next.extend(&places);
                }
                if next == places {
                    break;
                }
                places = next;
            }
            places
        }
    }
}

fn pass_char(sides: &[Side], places: &Places) -> Places {
    places
        .iter()
        .filter(|place| sides.contains(&place.1))
        .flat_map(|place| after(place.1))
        .collect()
}

fn after(before: Side) -> impl Iterator<Item = (Side, Side)> {
    Side::ALL.into_iter().map(move |next| (before, next))
}

/// The kinds of the characters in a class.
fn sides_in(class: &Class) -> Vec<Side> {
    static WORD: LazyLock<ClassUnicode> =
        LazyLock::new(|| match regex_syntax::parse(r"\w").map(Hir::into_kind) {
            Ok(HirKind::Class(Class::Unicode(word))) => word,
            _ => ClassUnicode::empty(),
        });
    let class = match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class().unwrap_or_else(ClassUnicode::empty),
    };
    let ascii =
        class.iter().flat_map(|range| range.start()..=range.end()).take_while(char::is_ascii);
    // Beyond ASCII there are two kinds, and one character of each will do.
    let mut words = ClassUnicode::new([ClassUnicodeRange::new('\u{80}', char::MAX)]);
    words.intersect(&class);
    let mut others = words.clone();
    words.intersect(&WORD);
    others.difference(&WORD);
    let wide = [words, others].map(|part| part.iter().next().map(ClassUnicodeRange::start));
    ascii.chain(wide.into_iter().flatten()).map(Side::of).collect()
}
