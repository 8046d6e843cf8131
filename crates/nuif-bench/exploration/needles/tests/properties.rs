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
