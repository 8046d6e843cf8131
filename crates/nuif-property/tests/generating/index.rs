//! Positions in lists that are known only later.

use nuif_property::Index;
use nuif_property::prelude::*;

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum, sample, share};

#[test]
fn an_empty_list_has_no_position() {
    for index in sample(any::<Index>(), 100) {
        assert_eq!((index.index(0), index.get::<u8>(&[])), (None, None));
        assert_eq!(index.get(&[7]), Some(&7));
    }
    assert_eq!(Index::LAST.index(usize::MAX), Some(usize::MAX - 1));
    assert_eq!(Index(u64::MAX - 1).index(2), Some(0));
}

#[test]
fn every_tenth_of_a_list_gets_its_share() {
    let indexes = sample(any::<Index>(), 10_000);
    for len in [10, 30, 1000, 1 << 20, usize::MAX / 1000] {
        for tenth in 0..10 {
            let share = share(&indexes, |it| it.index(len).unwrap() * 10 / len == tenth);
            let most = if tenth == 0 || tenth == 9 { 0.15 } else { 0.11 };
            assert!((0.08..most).contains(&share), "{share} in tenth {tenth} of {len}");
        }
    }
}

#[test]
fn a_default_run_meets_both_ends_of_a_long_list() {
    let ends = any::<Index>().map(|index| (index, index.index(1_000_000).unwrap()));
    assert_met(256, ends, &[|(_, at)| *at == 0, |(_, at)| *at == 999_999]);
}

#[test]
fn it_shrinks_to_the_position_itself() {
    assert_minimum(any(), |_| true, Index::FIRST);
    assert_minimum(any(), |it: &Index| it.index(5) == Some(4), Index(4));
    assert_minimum(any(), |it: &Index| it.index(10) == Some(3), Index(3));
    assert_minimum(any(), |it: &Index| it.index(100) == Some(37), Index(37));
    assert_minimum(any(), |it: &Index| (300..600).contains(&it.index(1000).unwrap()), Index(300));
}

#[test]
fn it_follows_its_element_while_the_list_shrinks() {
    // Only the picked element matters, so it alone is left.
    let picks_a_rare_one = |list: &[u32], at: Index| at.get(list).is_some_and(|it| it % 100 == 77);
    assert_minimum(
        any(),
        |(list, at): &(Vec<_>, _)| picks_a_rare_one(list, *at),
        (vec![77], Index(0)),
    );
    assert_minimum(
        any(),
        |(at, list): &(_, Vec<_>)| picks_a_rare_one(list, *at),
        (Index(0), vec![77]),
    );
    // Two positions must differ, and hold the same large number.
    let are_twins = |(list, one, other): &(Vec<u32>, Index, Index)| {
        one.index(list.len()) != other.index(list.len())
            && one.get(list) == other.get(list)
            && one.get(list) > Some(&1000)
    };
    assert_minimum(any(), are_twins, (vec![1001, 1001], Index(0), Index(1)));
}

#[derive(Debug, Generate)]
enum Op {
    Push(u8),
    Remove(Index),
}

#[test]
fn a_removal_from_the_middle_needs_three_pushes() {
    let removes_from_the_middle = |ops: &Vec<Op>| {
        let mut list = Vec::new();
        for op in ops {
            match op {
                Op::Push(value) => list.push(*value),
                Op::Remove(at) => match at.index(list.len()) {
                    Some(at) if at > 0 && at + 1 < list.len() && list[at] > 200 => return true,
                    Some(at) => drop(list.remove(at)),
                    None => {}
                },
            }
        }
        false
    };
    let ops = vec![Op::Push(0), Op::Push(201), Op::Push(0), Op::Remove(Index(1))];
    assert_minimum(any(), removes_from_the_middle, ops);
}

#[test]
fn it_has_an_inverse_and_prints_on_one_line() {
    assert_inverts(any::<Vec<Op>>());
    assert_eq!(format!("{:#?}", (Index(3), Index::LAST)), "(\n    Index(3),\n    Index::LAST,\n)");
}
