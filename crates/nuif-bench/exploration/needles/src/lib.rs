//! Code that panics on inputs which chance does not find. Both fuzzers run these same functions.

use std::hint::black_box;

use nuif_document::{EntityId, Operation, Patch};
use nuif_property::Generate;

/// Eight tests of one byte each, which the optimiser may not merge.
pub fn nested_bytes(bytes: &[u8]) {
    macro_rules! expect {
        ($($index:literal $byte:literal)*) => {$(
            if black_box(bytes.get($index)) != Some(&$byte) {
                return;
            }
        )*};
    }
    expect!(0 b'h' 1 b'a' 2 b'y' 3 b's' 4 b't' 5 b'a' 6 b'c' 7 b'k');
    panic!("found");
}

pub fn constant_32(number: u32) {
    assert!(number != 0xDEAD_BEEF, "found");
}

pub fn constant_64(number: u64) {
    assert!(number != 0x5EED_1234_ABCD_9876, "found");
}

pub fn keyword(line: &str) {
    assert!(line.split(' ').next() != Some("authenticate"), "found");
}

#[derive(Clone, Copy, Debug, Generate)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Message {
    Hello,
    Login { user: u8 },
    Begin,
    Write { key: u8, value: u32 },
    Read { key: u8 },
    Commit,
    Rollback,
    Logout,
}

/// Twelve messages in a row. Any other message starts the session again.
pub fn protocol(messages: &[Message]) {
    use Message::*;
    let (mut state, mut written, mut first_user) = (0, 0, 0);
    for message in messages {
        state = match (black_box(state), *message) {
            (0, Hello) => 1,
            (1, Login { user }) => (first_user = user, 2).1,
            (2, Begin) => 3,
            (3, Write { key, .. }) => (written = key, 4).1,
            (4, Rollback) => 5,
            (5, Logout) => 6,
            (6, Login { user }) if user != first_user => 7,
            (7, Begin) => 8,
            (8, Read { key }) if key == written => 9,
            (9, Write { value: 1_000_000.., .. }) => 10,
            (10, Commit) => 11,
            (11, Rollback) => panic!("found"),
            _ => 0,
        };
    }
}

#[derive(Debug, Generate)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Expr {
    Number(i32),
    Variable(u8),
    Negate(Box<Expr>),
    Add(Box<Expr>, Box<Expr>),
    Multiply(Box<Expr>, Box<Expr>),
    Divide(Box<Expr>, Box<Expr>),
}

/// A rewrite rule for `(-x * 86400) / (x + -(y / 60))`.
pub fn rewrite(expr: &Expr) {
    use Expr::*;
    if let Divide(above, below) = expr
        && let (Multiply(negated, factor), Add(again, rest)) = (&**above, &**below)
        && let (Negate(x), Number(86_400)) = (&**negated, &**factor)
        && let (Variable(x), Variable(again)) = (&**x, &**again)
        && x == again
        && let Negate(quotient) = &**rest
        && let Divide(y, divisor) = &**quotient
        && let (Variable(_), Number(60)) = (&**y, &**divisor)
    {
        panic!("found");
    }
}

/// An entity is inserted, renamed, moved, positioned and removed, with nothing between.
pub fn five_operations(patch: &Patch) {
    let (mut state, mut id) = (0, EntityId(0));
    for operation in patch.operations() {
        state = match (black_box(state), operation) {
            (_, Operation::Insert { entity, .. }) => (id = entity.id, 1).1,
            (1, Operation::Rename { entity, .. }) if *entity == id => 2,
            (2, Operation::Move { entity, .. }) if *entity == id => 3,
            (3, Operation::SetPosition { entity, .. }) if *entity == id => 4,
            (4, Operation::Remove { entity }) if *entity == id => panic!("found"),
            _ => 0,
        };
    }
}
