//! State machines with pools, and loops of steps.

use std::collections::{BTreeMap, BTreeSet};

use nuif_property::prelude::*;

use crate::Problem;
use crate::problems::is;

/// A step of the machines below.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Open,
    Close(usize),
    Add(usize, u8),
    Link(usize, usize),
}

#[derive(Debug, PartialEq, Generate)]
enum Mark {
    Point(u8),
    Stretch((u8, u8)),
}

impl Mark {
    fn start(&self) -> u8 {
        let (Self::Point(start) | Self::Stretch((start, _))) = self;
        *start
    }
}

#[derive(Debug, PartialEq, Generate)]
enum Motion {
    Seek(#[generate(from = ints(0..=2_000))] u32),
    Skip(#[generate(from = ints(0..=20))] u32),
}

impl Motion {
    fn after(position: u32, motion: &Self) -> u32 {
        match motion {
            Self::Seek(target) => *target,
            Self::Skip(distance) => position + distance,
        }
    }
}

/// Steps on handles that earlier steps opened. A closed handle is not used again.
fn actions(src: &mut Source) -> Vec<Action> {
    #[derive(Default)]
    struct Log {
        open: Pool<usize>,
        opened: usize,
        actions: Vec<Action>,
    }
    let pick = |log: &Log, src: &mut Source| src.draw(log.open.picks());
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

pub(super) fn all() -> Vec<Problem> {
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
    let is_chained = |actions: &Vec<Action>| {
        let links = || {
            actions.iter().filter_map(|action| {
                if let Link(from, to) = action { Some((from, to)) } else { None }
            })
        };
        links().any(|(a, b)| links().any(|(from, c)| from == b && a != b && b != c && a != c))
    };
    let is_busy_and_watched = |actions: &Vec<Action>| {
        let additions = |handle: &usize| {
            actions.iter().filter(|action| matches!(action, Add(to, _) if to == handle)).count()
        };
        let links = actions.iter().filter_map(|action| match action {
            Link(from, to) if from != to => Some((from, to)),
            _ => None,
        });
        links.clone().any(|(_, to)| actions.contains(&Close(*to)))
            && links.flat_map(|(from, to)| [from, to]).any(|handle| additions(handle) > 1)
    };
    let pushes_and_pops = |src: &mut Source| {
        let (mut depth, mut depths) = (0u32, Vec::new());
        while src.chance(0.9) {
            depth = if src.branch(2) == 0 { depth + 1 } else { depth.saturating_sub(1) };
            depths.push(depth);
        }
        depths
    };
    let is_evicted_and_asked_for = |keys: &Vec<u8>| {
        keys.windows(4).any(|it| it[0] == it[3] && BTreeSet::from_iter(it).len() == 3)
    };
    vec![
        // A cache of two loses a key to two others. Keys are names, so they come in order.
        Problem::new("cache miss", any::<Vec<u8>>(), is_evicted_and_asked_for, is([0, 1, 2, 0])),
        // One mark. Only its start matters, and a point needs fewer choices than a stretch.
        Problem::new(
            "point or stretch",
            any::<Vec<Mark>>(),
            |marks| marks.iter().any(|mark| mark.start() > 100),
            is([Mark::Point(101)]),
        ),
        // A seek alone can get there.
        Problem::new(
            "seek and skip",
            any::<Vec<Motion>>(),
            |motions| motions.iter().fold(0, Motion::after) >= 2_000,
            is([Motion::Seek(2_000)]),
        ),
        // One handle and two additions, the second as large as it can be.
        Problem::drawing("account", actions, overflows, is([Open, Add(0, 51), Add(0, 100)])),
        // Two handles, a link from the older to the newer, and the end of its target.
        Problem::drawing("dangling link", actions, dangles, is([Open, Open, Link(0, 1), Close(1)])),
        // One link can serve both conditions, so two handles, two additions, the link and an end.
        Problem::drawing("shared handles", actions, is_busy_and_watched, |steps| steps.len() == 6),
        // Three pushes in a row.
        Problem::drawing(
            "while loop",
            pushes_and_pops,
            |depths| depths.contains(&3),
            is([1, 2, 3]),
        ),
        // Three handles in a chain, from the oldest.
        Problem::drawing(
            "chain of links",
            actions,
            is_chained,
            is([Open, Open, Open, Link(0, 1), Link(1, 2)]),
        ),
    ]
}
