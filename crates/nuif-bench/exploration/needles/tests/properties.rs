use std::hint::black_box;

use needles::{Expr, Message};
use nuif_generate::Edit;
use nuif_property::prelude::*;

#[nuif_property]
fn nested_bytes(bytes: Vec<u8>) {
    needles::nested_bytes(&bytes);
}

#[nuif_property]
fn constant_32(number: u32) {
    needles::constant_32(number);
}

#[nuif_property]
fn constant_64(number: u64) {
    needles::constant_64(number);
}

#[nuif_property]
fn keyword(line: String) {
    needles::keyword(&line);
}

#[nuif_property]
fn protocol(messages: Vec<Message>) {
    needles::protocol(&messages);
}

#[nuif_property]
fn rewrite(expr: Expr) {
    needles::rewrite(&expr);
}

#[nuif_property]
fn five_operations(mut edit: Edit) {
    edit.document.apply(&edit.patch).unwrap();
    needles::five_operations(&edit.patch);
}

/// These two pass, and cost next to nothing. They measure what running a case costs.
#[nuif_property]
fn one_number(number: u64) {
    assert!(number.count_ones() <= 64);
}

#[nuif_property]
fn sorted_list(mut list: Vec<i64>) {
    list.sort_unstable();
    assert!(list.is_sorted());
}

/// These two pass after about a millisecond of work. They measure what a second thread adds.
#[nuif_property]
fn slow_with_parameter(number: u64) {
    compute(number);
}

#[nuif_property]
fn slow_with_draw(src: &mut Source) {
    compute(src.draw(any()));
}

/// A fixed amount of work, since a wait on the clock would go as fast on a shared core.
fn compute(number: u64) {
    (0..100_000).fold(number, |state, step| black_box(state.rotate_left(7) ^ step));
}
