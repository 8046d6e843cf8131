//! Problems of other shapes. Each comment derives the minimum from the fault.

use std::collections::{BTreeMap, BTreeSet};

use nuif_property::prelude::*;

use super::is;
use crate::Problem;

/// All of them.
pub fn all() -> Vec<Problem> {
    [numbers(), text(), structures(), steps()].into_iter().flatten().collect()
}

fn numbers() -> Vec<Problem> {
    vec![
        // Three values are needed, and the first is least when the others are at their maximum.
        Problem::new(
            "sum",
            vecs(ints(0..=100u32)),
            |list| list.iter().sum::<u32>() >= 250,
            is([50, 100, 100]),
        ),
        // One value can do it alone.
        Problem::new(
            "product",
            vecs(ints(0..=2000u64)),
            |list| {
                !list.is_empty()
                    && list.iter().fold(1u64, |product, n| product.saturating_mul(*n)) >= 1000
            },
            is([1000]),
        ),
        // The first cannot be 0, and 1 overflows only with the maximum.
        Problem::new(
            "overflow",
            any::<(u32, u32)>(),
            |(a, b)| a.checked_add(*b).is_none(),
            is((1, u32::MAX)),
        ),
        // The first can be 0 if the second goes below it.
        Problem::new(
            "gap",
            any::<(i32, i32)>(),
            |(a, b)| i64::from(*a) - i64::from(*b) > 100,
            is((0, -101)),
        ),
        // 500 = 71 * 7 + 3.
        Problem::new("remainder", any::<u64>(), |n| *n >= 495 && n % 7 == 3, is(500)),
        // The two bits and no others.
        Problem::new("bits", any::<u32>(), |n| n & 0x1010 == 0x1010, is(0x1010)),
        // The first is least at its bound, and the others as far below as they may be.
        Problem::new(
            "chain",
            any::<(u32, u32, u32)>(),
            |(a, b, c)| *a >= 1000 && a.abs_diff(*b) <= 100 && b.abs_diff(*c) <= 100,
            is((1000, 900, 800)),
        ),
        // The second is twice the first, which is at its bound.
        Problem::new(
            "ratio",
            (ints(0..500u32), ints(0..1000u32)),
            |(a, b)| *a >= 10 && *b == 2 * a,
            is((10, 20)),
        ),
        // Each as small as the order allows.
        Problem::new(
            "ascending",
            any::<(u16, u16, u16)>(),
            |(a, b, c)| a < b && b < c,
            is((0, 1, 2)),
        ),
        // One value suffices, and the least whole one above the bound is 101.
        Problem::new(
            "float sum",
            vecs(floats(0.0..1000.0)),
            |list| list.iter().sum::<f64>() > 100.5,
            is([101.0]),
        ),
        // No whole number lies between, and 2.4 is the least with one decimal place.
        Problem::new("float window", floats(0.0..10.0), |x: &f64| *x > 2.345 && *x < 2.9, is(2.4)),
        // The first can be 0, and NaN is the only value that has no order with it.
        Problem::new(
            "float order",
            any::<(f64, f64)>(),
            |(a, b)| a.partial_cmp(b).is_none(),
            |(a, b)| a.to_bits() == 0 && b.is_nan(),
        ),
    ]
}

fn text() -> Vec<Problem> {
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
    ]
}

fn structures() -> Vec<Problem> {
    let matrices = (ints(1..=8), ints(1..=8)).flat_map(|(rows, columns)| {
        vecs(vecs(ints(0..100u8)).len(columns..=columns)).len(rows..=rows)
    });
    let zipped = ints(0..=30).flat_map(|len| (bytes().len(len..=len), bytes().len(len..=len)));
    let indexed = bytes().len(1..).flat_map(|list| (ints(0..list.len()), just(list)));
    let graphs = ints(1..=10usize).flat_map(|nodes| vecs((ints(0..nodes), ints(0..nodes))));
    let has_repeat = |map: &BTreeMap<u8, i32>| BTreeSet::from_iter(map.values()).len() < map.len();
    vec![
        // One cell is enough.
        Problem::new(
            "matrix",
            matrices,
            |rows| rows.concat().iter().any(|cell| *cell >= 90),
            is([[90]]),
        ),
        // One position, where the first is above the second.
        Problem::new(
            "zipped",
            zipped,
            |(a, b)| a.iter().zip(b).any(|(a, b)| *a > 50 && a > b),
            is((vec![51], vec![0])),
        ),
        // One element, and the index of it.
        Problem::new("indexed", indexed, |(index, list)| list[*index] > 200, is((0, vec![201]))),
        // Two edges between the two first nodes.
        Problem::new(
            "graph cycle",
            graphs,
            |edges| edges.iter().any(|(from, to)| from != to && edges.contains(&(*to, *from))),
            is([(0, 1), (1, 0)]),
        ),
        // Two keys must differ, and their values be equal.
        Problem::new("map values", any(), has_repeat, is(BTreeMap::from([(0, 0), (1, 0)]))),
        // One common member, which can be 0.
        Problem::new(
            "set overlap",
            any::<(BTreeSet<i32>, BTreeSet<i32>)>(),
            |(a, b)| !a.is_disjoint(b),
            is((BTreeSet::from([0]), BTreeSet::from([0]))),
        ),
        // The first can be 0 if the second is below it.
        Problem::new("unsorted", any::<Vec<i32>>(), |list| !list.is_sorted(), is([0, -1])),
        // Two runs of two, of the two simplest values.
        Problem::new(
            "two runs",
            bytes(),
            |list| list.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).count() > 1,
            is([0, 0, 1, 1]),
        ),
    ]
}

/// A step of the machines below.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Open,
    Close(usize),
    Add(usize, u8),
    Link(usize, usize),
}

/// Steps on handles that earlier steps opened. A closed handle is not used again.
fn actions(src: &mut Source) -> Vec<Action> {
    #[derive(Default)]
    struct Log {
        open: Pool<usize>,
        opened: usize,
        actions: Vec<Action>,
    }
    let pick = |log: &Log, src: &mut Source| src.draw(&log.open).unwrap_or_else(|| src.reject());
    let mut machine = Machine::<Log>::new();
    machine.rule("open", |log, src| {
        log.open.add(src, log.opened);
        log.opened += 1;
        log.actions.push(Action::Open);
    });
    machine
        .rule("close", |log, src| log.actions.extend(log.open.take(src).map(Action::Close)))
        .when(|log| !log.open.is_empty());
    machine.rule("add", |log, src| {
        log.actions.push(Action::Add(pick(log, src), src.draw(ints(0..=100))))
    });
    machine.rule("link", |log, src| log.actions.push(Action::Link(pick(log, src), pick(log, src))));
    let mut log = Log::default();
    machine.run(src, &mut log);
    log.actions
}

fn steps() -> Vec<Problem> {
    use Action::{Add, Close, Link, Open};
    let overflows = |actions: &Vec<Action>| {
        let mut totals = BTreeMap::<usize, u32>::new();
        actions.iter().any(|action| match action {
            Add(handle, amount) => {
                *totals
                    .entry(*handle)
                    .and_modify(|total| *total += u32::from(*amount))
                    .or_insert(u32::from(*amount))
                    > 150
            }
            _ => false,
        })
    };
    let dangles = |actions: &Vec<Action>| {
        actions.iter().any(|action| matches!(action, Link(from, to) if from != to && actions.contains(&Close(*to))))
    };
    let pushes_and_pops = |src: &mut Source| {
        let (mut depth, mut depths) = (0u32, Vec::new());
        while src.chance(0.9) {
            depth = if src.branch(2) == 0 { depth + 1 } else { depth.saturating_sub(1) };
            depths.push(depth);
        }
        depths
    };
    vec![
        // One handle and two additions, the second as large as it can be.
        Problem::drawing("account", actions, overflows, is([Open, Add(0, 51), Add(0, 100)])),
        // Two handles, a link from the older to the newer, and the end of its target.
        Problem::drawing("dangling link", actions, dangles, is([Open, Open, Link(0, 1), Close(1)])),
        // Three pushes in a row.
        Problem::drawing(
            "while loop",
            pushes_and_pops,
            |depths| depths.contains(&3),
            is([1, 2, 3]),
        ),
    ]
}
