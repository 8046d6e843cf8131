#![cfg(test)]

use std::sync::Once;
use std::{env, panic, process, thread};

use nuif_property::prelude::*;

#[nuif_property(seed = 1)]
fn reported(list: Vec<u8>, unrelated: bool, src: &mut Source) {
    let limit = src.draw(ints(100..=200));
    src.note(format_args!("the list holds {}", list.len()));
    println!("out {list:?} {unrelated}");
    eprintln!("err {list:?} {unrelated}");
    check(&list, limit);
}

fn check(list: &[u8], limit: u8) {
    assert!(list.iter().all(|item| *item < limit), "over the limit");
}

#[nuif_property]
fn namesake(in_lib: u16) {
    assert!(in_lib < 100);
}

#[nuif_property(seed = 1)]
fn two_ways(#[from(ints(0..1_000_000))] number: u32) {
    println!("out {number}");
    assert!(number < 1000, "large");
    assert!(number != 999 || !is_set("SECOND_BUG"), "medium");
}

#[nuif_property]
#[example(1, "fine")]
#[example(77, "needle")]
fn with_examples(number: u8, text: &str) {
    println!("out {number}");
    assert_ne!(text, "needle");
}

#[nuif_property(seed = 1)]
fn killed(#[from(ints(0..1_000_000))] number: u32) {
    println!("out {number}");
    if number == 1000 && is_set("KILL") {
        process::exit(9);
    }
    assert!(number < 1000 || is_set("FIXED"));
}

#[nuif_property]
fn above_a_bound(number: u16) {
    assert!(number < env::var("BOUND").unwrap().parse().unwrap());
}

#[nuif_property(cases = 7, seed = 5, statistics, cover("any", 1.0))]
fn passing(src: &mut Source) {
    src.label("any");
}

#[nuif_property]
#[test]
fn marked_twice(number: u8) {
    assert_eq!(number.rotate_left(8), number);
}

#[nuif_property]
#[should_panic(expected = "too big")]
fn expected_to_fail(number: u8) {
    assert!(number < 10, "too big");
}

#[nuif_property]
#[should_panic]
fn rejects_everything() {
    assume(false);
}

#[nuif_property]
#[should_panic(expected = "minimal case")]
fn expects_words_of_the_report() {
    panic!("something else");
}

mod nested {
    #[ignore = "slow"]
    #[nuif_property::nuif_property]
    fn ignored_above(number: u16) {
        assert!(number < 400);
    }

    #[nuif_property::nuif_property]
    #[ignore]
    fn r#match(number: u16) {
        assert!(number < 500);
    }
}

#[test]
fn beside_another_panic() {
    static ELSEWHERE: Once = Once::new();
    panic::set_hook(Box::new(|info| println!("own hook: {info}")));
    Runner::new().seed(1).check_with(ints(0..1_000_000), |number| {
        if number == 1000 {
            ELSEWHERE.call_once(|| drop(thread::spawn(|| panic!("on another thread")).join()));
        }
        assert!(number < 1000, "in the property");
    });
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some()
}

#[nuif_property(seed = 1)]
fn named((mut left, _): (u8, u8), r#type: u8, choices: &mut Source) {
    let mut typed: Vec<u8> = choices.draw(just(Vec::new()));
    let length = choices.draw(just("abc")).len();
    let (first, second) = choices.draw(just((1, 2)));
    choices.repeat(1..=1, |choices| {
        let inner = choices.draw(just(4));
        left = inner;
    });
    typed.extend([left, r#type, first, second]);
    assert_eq!(typed.len(), length);
}

#[nuif_property(seed = 1)]
fn in_a_rule(src: &mut Source) {
    let mut machine = Machine::new();
    machine.rule("check", |(), _| check(&[1], 1));
    machine.run(src, &mut ());
}
