//! Derived generators: their shapes, their odds, and recursion.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::marker::PhantomData;

use nuif_property::prelude::*;

fn smallest<T: Generate>(test: impl Fn(&T) -> bool) -> Option<T> {
    Runner::new().seed(1).cases(2_000).find(any(), test)
}

/// None may be rejected, as a value that failed to end would be.
fn sample<T: Generate + Debug>() -> Vec<T> {
    let mut values = Vec::new();
    let report = Runner::new().seed(1).cases(1_000).run_with(any(), |value| values.push(value));
    assert!(report.passed() && !report.to_string().contains("rejected"), "{report}");
    values
}

#[derive(Debug, PartialEq, Generate)]
struct Unit;

#[derive(Debug, PartialEq, Generate)]
struct Tuple(Unit, #[generate(from = ints(5..10))] u8);

#[derive(Debug, PartialEq, Generate)]
struct Named {
    r#type: bool,
    src: Tuple,
}

#[test]
fn structs_shrink_field_by_field() {
    let found = smallest(|named: &Named| named.r#type);
    assert_eq!(found, Some(Named { r#type: true, src: Tuple(Unit, 5) }));
}

#[derive(Debug, Default, PartialEq)]
struct Opaque;

#[derive(Debug, PartialEq, Generate)]
struct Generic<'a, T: Copy, I, Marker, const N: usize = 2>
where
    I: IntoIterator,
{
    array: [T; N],
    item: Option<I::Item>,
    marker: PhantomData<&'a Marker>,
}

#[derive(Debug, PartialEq, Generate)]
#[generate(bound(T: Default))]
struct Bounded<T>(#[generate(from = from_fn(|_| T::default()))] T);

#[test]
fn only_the_parameters_that_are_generated_need_generators() {
    let found = smallest(|it: &Generic<u8, std::ops::Range<i8>, Opaque>| it.item.is_some());
    assert_eq!(found, Some(Generic { array: [0, 0], item: Some(0), marker: PhantomData }));
    assert_eq!(smallest(|_| true), Some(Bounded(Opaque)));
}

const OFTEN: u32 = 9;

#[derive(Debug, PartialEq, Generate)]
enum Weighted {
    #[generate(weight = 0)]
    #[expect(dead_code)]
    Never(Opaque),
    Rare,
    #[generate(weight = OFTEN)]
    Common {},
}

#[test]
fn weights_set_the_odds() {
    let rare = sample::<Weighted>().iter().filter(|it| **it == Weighted::Rare).count();
    assert!((50..250).contains(&rare), "{rare}");
    assert_eq!(smallest(|_| true), Some(Weighted::Rare));
}

#[derive(Debug, PartialEq, Generate)]
enum Expr<T> {
    If(Box<Self>, Box<Self>, Box<Self>),
    Add(Box<Expr<T>>, Box<Expr<T>>),
    Leaf(T),
}

impl Expr<u8> {
    fn leaves(&self) -> Vec<u8> {
        match self {
            Self::If(test, yes, no) => [test.leaves(), yes.leaves(), no.leaves()].concat(),
            Self::Add(left, right) => [left.leaves(), right.leaves()].concat(),
            Self::Leaf(leaf) => vec![*leaf],
        }
    }
}

#[track_caller]
fn assert_varied(sizes: impl Iterator<Item = usize>) {
    let sizes: BTreeSet<usize> = sizes.collect();
    assert!(sizes.len() >= 10 && sizes.contains(&1) && sizes.last() < Some(&5_000), "{sizes:?}");
}

#[test]
fn an_enum_that_starts_with_itself_varies_in_size() {
    assert_varied(sample::<Expr<u8>>().iter().map(|expr| expr.leaves().len()));
}

#[test]
fn an_enum_that_starts_with_itself_shrinks_to_a_subterm() {
    for seed in 0..20 {
        let find = |test: fn(&Expr<u8>) -> bool| Runner::new().seed(seed).find(any(), test);
        let leaf = || Box::new(Expr::Leaf(0));
        assert_eq!(find(|_| true), Some(Expr::Leaf(0)), "seed {seed}");
        assert_eq!(
            find(|it| it.leaves().iter().any(|n| *n > 99)),
            Some(Expr::Leaf(100)),
            "seed {seed}"
        );
        assert_eq!(
            find(|it| it.leaves().len() > 1),
            Some(Expr::Add(leaf(), leaf())),
            "seed {seed}"
        );
    }
}

#[derive(Debug, PartialEq, Generate)]
enum Statement {
    Block(Box<Block>),
    Return(Value),
}

#[derive(Debug, PartialEq, Generate)]
struct Block {
    first: Statement,
    rest: Vec<Statement>,
}

#[derive(Debug, PartialEq, Generate)]
enum Value {
    Closure(Box<Statement>),
    Number(u8),
}

impl Statement {
    fn numbers(&self) -> Vec<u8> {
        match self {
            Self::Block(it) => it.rest.iter().chain([&it.first]).flat_map(Self::numbers).collect(),
            Self::Return(Value::Closure(body)) => body.numbers(),
            Self::Return(Value::Number(number)) => vec![*number],
        }
    }
}

#[test]
fn types_that_hold_each_other_end_and_shrink_to_a_subterm() {
    assert_varied(sample::<Statement>().iter().map(|it| it.numbers().len()));
    for seed in 0..20 {
        let has_large = |it: &Statement| it.numbers().iter().any(|number| *number > 99);
        let found = Runner::new().seed(seed).find(any(), has_large);
        assert_eq!(found, Some(Statement::Return(Value::Number(100))), "seed {seed}");
    }
}

#[derive(Debug, PartialEq, Generate)]
struct Tree {
    left: Option<Box<Tree>>,
    right: Option<Box<Tree>>,
    others: Vec<Tree>,
    is_marked: bool,
}

impl Tree {
    fn marks(&self) -> Vec<bool> {
        let children = self.left.iter().chain(&self.right).map(AsRef::as_ref).chain(&self.others);
        children.flat_map(Self::marks).chain([self.is_marked]).collect()
    }
}

#[test]
fn a_struct_that_holds_itself_ends_and_shrinks_to_a_subterm() {
    assert_varied(sample::<Tree>().iter().map(|tree| tree.marks().len()));
    for seed in 0..20 {
        let found = Runner::new().seed(seed).find(any(), |it: &Tree| it.marks().contains(&true));
        let leaf = Tree { left: None, right: None, others: Vec::new(), is_marked: true };
        assert_eq!(found, Some(leaf), "seed {seed}");
    }
}

#[derive(Debug, PartialEq, Generate)]
enum Custom {
    Many(#[generate(from = vecs(any()).len(2..=4))] Vec<Custom>),
    One(#[generate(from = ints(1..=9))] u8),
}

#[test]
fn recursion_through_a_fields_own_generator_ends() {
    assert!(sample::<Custom>().iter().any(|it| matches!(it, Custom::Many(_))));
    assert_eq!(smallest(|_| true), Some(Custom::One(1)));
}

#[derive(Debug, Generate)]
#[expect(dead_code)]
enum Endless {
    Left(Box<Endless>),
    Middle(Box<Endless>),
    Right(Box<Endless>),
}

#[test]
fn a_type_with_no_finite_value_is_a_usage_error() {
    let report = Runner::new().seed(1).run_with(any::<Endless>(), drop);
    assert!(report.failures().is_empty());
    assert!(report.to_string().contains("no value of `macros::derive::Endless` ends"), "{report}");
}
