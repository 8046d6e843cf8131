//! Derived fields whose generators use the fields before them.

use std::fmt::Debug;

use nuif_property::prelude::*;

fn simplest<T: Generate + Debug>(test: impl Fn(&T) -> bool) -> T {
    Runner::new().seed(1).find(any(), test).unwrap()
}

/// Neither `Clone` nor `Copy`.
#[derive(Debug, PartialEq, Generate)]
struct Item(u8);

#[derive(Debug, PartialEq, Generate)]
struct Selection<T> {
    items: Vec<T>,
    #[generate(from = ints(0..=items.len()))]
    start: usize,
    #[generate(from = ints(start..=items.len()))]
    end: usize,
}

#[nuif_property(seed = 1)]
fn every_value_keeps_its_dependencies(selection: &Selection<Item>) {
    assert!(selection.items.get(selection.start..selection.end).is_some());
}

#[test]
fn a_given_value_shrinks_within_them() {
    let given = Selection { items: (5..12).map(Item).collect(), start: 3, end: 6 };
    let smaller = Runner::new().shrink(any(), given, |it| 0 < it.start && it.start < it.end);
    assert_eq!(smaller, Some(Selection { items: vec![Item(0), Item(0)], start: 1, end: 2 }));
}

#[test]
fn a_variant_can_use_a_field_in_any_expression() {
    #[derive(Debug, PartialEq, Generate)]
    enum Message {
        Empty,
        Text {
            #[generate(from = ints(2..5))]
            r#type: usize,
            #[generate(from = strings().len(r#type))]
            text: String,
            #[generate(from = just(format!("<{text}>")))]
            quoted: String,
            #[generate(from = ints(1..9).map(|n| n + text.len()).boxed())]
            longer: usize,
        },
    }
    let expected = Message::Text { r#type: 2, text: "aa".into(), quoted: "<aa>".into(), longer: 3 };
    assert_eq!(simplest::<Message>(|it| *it != Message::Empty), expected);
}

fn double(number: u8) -> u8 {
    number * 2
}

fn applied(function: fn(u8) -> u8) -> impl Generator<Value = u8> {
    just(4).map(function)
}

#[test]
fn a_field_does_not_hide_a_function_of_its_name() {
    fn triple(number: u8) -> u8 {
        number * 3
    }

    #[derive(Debug, Generate)]
    struct Namesakes {
        bytes: (),
        double: (),
        triple: (),
        options: (),
        #[generate(from = bytes().len(5).map(|bytes| bytes.len()))]
        called: usize,
        #[generate(from = applied(double))]
        passed: u8,
        #[generate(from = just(4).map(triple))]
        mapped: u8,
        #[generate(from = just([7]).flat_map(|options| select(options)))]
        shadowed: u8,
    }
    let Namesakes {
        bytes: (),
        double: (),
        triple: (),
        options: (),
        called,
        passed,
        mapped,
        shadowed,
    } = simplest(|_| true);
    assert_eq!((called, passed, mapped, shadowed), (5, 8, 12, 7));
}
