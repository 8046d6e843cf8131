//! Every shape of function that the attribute takes.

use std::fmt::Debug;
use std::num::ParseIntError;
use std::time::Duration;

use nuif_property::prelude::*;

#[derive(Clone, Debug, Generate)]
struct Point {
    x: u8,
    #[generate(from = ints(1..=9))]
    y: u8,
}

/// A doc comment.
#[nuif_property(seed = 1)]
fn mixes_the_three_forms(flag: bool, src: &mut Source, #[from(ints(1..10))] limit: u8) {
    let below = src.draw(ints(0..limit));
    assert!(below + u8::from(flag) <= limit);
}

#[nuif_property(seed = 1)]
fn takes_patterns(
    mut list: Vec<u8>,
    (left, _): (u8, u8),
    Point { x, y: height }: Point,
    _: bool,
    _unused: char,
    r#type: u8,
) {
    list.extend([left, x, r#type, height]);
    assert!(matches!(list[..], [.., 1..=9]));
}

#[nuif_property(seed = 1)]
#[example("text", [1, 2], &Point { x: 0, y: 1 }, vec![], "b", "c")]
fn borrows(
    text: &str,
    bytes: &mut [u8],
    point: &Point,
    list: &mut Vec<u8>,
    #[from(select(vec!["a", "b"]))] fixed: &'static str,
    #[from(strings().len(1..))] filled: &str,
) {
    bytes.fill(point.y);
    list.push(1);
    assert!(!bytes.contains(&0) && !filled.is_empty() && fixed.len() == 1, "{text}");
}

#[nuif_property(seed = 1)]
fn generators_use_earlier_parameters(
    #[from(vecs(any()).len(1..))] list: Vec<u8>,
    Point { x: _, y }: Point,
    #[from(ints(0..list.len()))] index: usize,
    #[from(select(list.clone()))] member: u8,
    #[from(ints(0..y))] lower: u8,
) {
    assert!(list.into_iter().skip(index).count() > 0 && lower < y, "{member}");
}

#[nuif_property(seed = 1)]
#[example(1, 2, 3)]
fn parameters_have_attributes(
    #[cfg(any())] absent: NoSuchType,
    #[expect(unused_variables)] unused: u8,
    #[cfg(test)]
    #[from(ints(3..=3))]
    present: u8,
) {
    assert_eq!(present, 3);
}

#[nuif_property(seed = 1)]
fn takes_impl_trait(#[from(just(7))] value: impl Debug) {
    assert_eq!(format!("{value:?}"), "7");
}

#[nuif_property(seed = 1)]
fn takes_generics<'a, T: Debug>(#[from(just(7))] value: T, a: &'a str, b: &'a str) {
    assert_eq!(format!("{value:?}"), "7", "{}", a.max(b));
}

#[nuif_property(seed = 1)]
#[expect(clippy::too_many_arguments, clippy::many_single_char_names)]
#[rustfmt::skip]
fn takes_thirteen(
    a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8, i: u8, j: u8, k: u8, l: u8,
    #[from(just([a, b, c, d, e, f, g, h, i, j, k, l]))] all: [u8; 12],
) {
    assert_eq!(all, [a, b, c, d, e, f, g, h, i, j, k, l]);
}

#[nuif_property(seed = 1)]
#[should_panic(expected = "it ran")]
fn takes_nothing() {
    panic!("it ran");
}

#[nuif_property(seed = 1, cases = 20, time = "1h", shrink_time = Duration::from_secs(9))]
fn returns_a_result(number: i32) -> Result<(), ParseIntError> {
    assert_eq!(number.to_string().parse::<i32>()?, number);
    Ok(())
}

#[nuif_property(seed = 1)]
#[should_panic(expected = "PosOverflow")]
fn an_error_fails(number: u16) -> Result<(), ParseIntError> {
    number.to_string().parse::<u8>().map(drop)
}

#[nuif_property(seed = 1)]
#[should_panic(expected = "100 is\n\x1btoo big")]
fn should_panic_sees_the_minimal_message(number: u32) {
    assert!(number < 100, "{number} is\n\x1btoo big");
}

#[nuif_property(seed = 1, cases = 0)]
#[example(1, "a".to_owned())]
#[example(48_271, String::from("needle"))]
#[should_panic(expected = "48271 needle")]
fn examples_always_run(number: u32, text: String) {
    assert!(text.into_bytes() != b"needle", "{number} needle");
}

#[nuif_property]
#[cfg(any())]
fn is_configured_out(value: NoSuchType) {}

#[nuif_property(seed = 1)]
#[expect(non_snake_case, unused_variables)]
fn Lint_levels_reach_the_name_and_the_body(number: u8) {
    let unused = number;
    assert_eq!(number.reverse_bits().count_ones(), number.count_ones());
}

macro_rules! property_of {
    ($name:ident, $ty:ty, $source:ty, $sum:expr) => {
        #[nuif_property(seed = 1)]
        fn $name(value: $ty, src: $source) {
            let factor = src.draw(just(2));
            assert_eq!($sum * factor, 4, "{value}");
        }
    };
}

property_of!(is_written_by_a_macro, &str, &mut Source, 1 + 1);

#[expect(dead_code, unused_macros, non_camel_case_types)]
mod shadowed {
    struct Vec;
    struct Result;
    struct Option;
    struct String;
    struct Ok;
    struct Some;
    struct None;
    struct bool;
    struct u32;
    mod core {}
    mod std {}
    mod nuif_property {}
    macro_rules! module_path {
        () => {};
    }

    #[derive(Debug, ::nuif_property::Generate)]
    enum Level {
        Low,
        High(#[generate(from = ::nuif_property::ints(1..))] u8),
    }

    #[::nuif_property::nuif_property(seed = 1, time = "1h", cases = 50)]
    #[example([1], "", &Level::Low)]
    fn survives(src: &[u8], runner: &str, inputs: &Level) {
        assert!(!matches!(inputs, Level::High(0)), "{src:?} {runner}");
    }
}

/// It has a `draw` of its own, which must not be taken for a source's.
struct Canvas(u8);

impl Canvas {
    fn group(&self, paint: impl Fn(&Self)) {
        paint(self);
    }

    fn draw(&self, width: u8) -> u8 {
        self.0 + width
    }
}

// The token is of a case in which these draws came in the opposite order, as 3, 2 and (1, true).
#[nuif_property(cases = 0)]
#[example(
    choices = "lgKDggCBZXRoaXJkggCBZnNlY29uZIIAgW8oZmlyc3QsIGlzX3NldCkAAA4AEAYDGD4BEAYCGC4CEAAGARQBimPF9A"
)]
fn a_draw_is_named_in_any_closure_and_under_any_pattern(src: &mut Source) {
    let (first, is_set) = src.draw(any::<(u8, bool)>());
    let second = src.draw(any::<u8>()).min(9);
    src.group(|inner| {
        let other = inner.draw(any::<u8>());
        let third = inner.draw(any::<u8>());
        assert_eq!((first, is_set, second, other, third), (1, true, 2, 0, 3));
    });
    Canvas(0).group(|canvas| {
        let width = canvas.draw(7);
        assert_eq!(width, 7);
    });
}
