//! Conditions on strings.

use nuif_property::prelude::*;

use crate::Problem;
use crate::problems::is;

pub(super) fn all() -> Vec<Problem> {
    let has_double = |text: &String| text.chars().zip(text.chars().skip(1)).any(|(a, b)| a == b);
    vec![
        // Two equal characters, and `a` is the simplest.
        Problem::new("double letter", strings(), has_double, is("aa")),
        // One character of each class; capitals come before digits.
        Problem::new(
            "classes",
            strings(),
            |text| {
                text.contains(|c: char| c.is_ascii_digit())
                    && text.contains(|c: char| c.is_ascii_uppercase())
            },
            is("A0"),
        ),
        // The first character of three bytes.
        Problem::new(
            "wide char",
            strings(),
            |text| text.chars().any(|c| c.len_utf8() > 2),
            is("\u{800}"),
        ),
        // The part must not be empty, and must be in the text.
        Problem::new(
            "substring",
            (strings(), strings().len(1..)),
            |(text, part)| text.contains(part.as_str()),
            is(("a".to_owned(), "a".to_owned())),
        ),
        // The shortest digits for 256 are its own, and the name can be a single letter.
        Problem::new(
            "regex",
            regex("[a-z]{1,8}=[0-9]{1,4}"),
            |text| text.split_once('=').is_some_and(|(_, number)| number.parse::<u8>().is_err()),
            is("a=256"),
        ),
        // Nesting three deep takes three openings and nothing else.
        Problem::new(
            "brackets",
            strings().alphabet("()x"),
            |text| {
                let step = |depth: &mut i32, c: char| {
                    *depth += i32::from(c == '(') - i32::from(c == ')');
                    Some(*depth)
                };
                text.chars().scan(0, step).any(|depth| depth >= 3)
            },
            is("((("),
        ),
        // Two words that differ only in case: the simplest letter and its capital.
        Problem::new(
            "case clash",
            vecs(regex("[a-cA-C]{1,3}")),
            |words| words.iter().any(|a| words.iter().any(|b| a != b && a.eq_ignore_ascii_case(b))),
            is(["a", "A"]),
        ),
    ]
}
