//! Fifteen problems of varied kinds, on which the shrinker may be tuned. Each comment derives the
//! minimum from the fault: the fewest choices, and then the first choice of lower rank.

use nuif_property::prelude::*;

use super::is;
use crate::Problem;

/// One of each kind.
pub fn all() -> Vec<Problem> {
    vec![
        grace_period(),
        two_sensors(),
        heavy_parcel(),
        rechunked(),
        image_buffer(),
        inherited_timeout(),
        change_of_rules(),
        versions_as_text(),
        check_digit(),
        truncated_text(),
        merge_conflict(),
        full_bucket(),
        captured_variable(),
        folder_cycle(),
        write_across_pages(),
    ]
}

/// The issue time can be 0, the shortest life then ends at 600, and the grace starts just after it.
fn grace_period() -> Problem {
    let seconds = ints(0..=86_400u32);
    Problem::new(
        "grace period",
        (seconds, seconds, seconds),
        |&(issued, expires, now)| expires >= issued + 600 && now > expires && now - expires <= 300,
        is((0, 600, 601)),
    )
}

/// The first is the whole number at its bound. No whole number is then at the right distance, and of
/// those with one decimal place -39.3 is nearest to zero.
fn two_sensors() -> Problem {
    let degrees = floats(-100.0..100.0f64);
    Problem::new(
        "two sensors",
        (degrees, degrees),
        |(a, b)| *a <= -40.0 && (0.25..=0.75).contains(&(a - b).abs()),
        is((-40.0, -39.3)),
    )
}

/// A line weighs at most 5,000, so there are two and the first weighs over 2,000. That takes five
/// items of 401, and then only the heaviest second line is enough.
fn heavy_parcel() -> Problem {
    Problem::new(
        "heavy parcel",
        vecs((ints(1..=10u32), ints(1..=500u32))),
        |lines| lines.iter().map(|(count, grams)| count * grams).sum::<u32>() > 7000,
        is([(5, 401), (10, 500)]),
    )
}

/// Twenty bytes take two chunks on each side. The first side starts as low as it can, and the second
/// has the next way to cut the same total.
fn rechunked() -> Problem {
    let total = |chunks: &[u32]| chunks.iter().sum::<u32>();
    Problem::new(
        "rechunked",
        (vecs(ints(1..=16u32)), vecs(ints(1..=16u32))),
        move |(sent, read)| total(sent) >= 20 && total(sent) == total(read) && sent != read,
        is((vec![4, 16], vec![5, 15])),
    )
}

/// The fewest samples are ten. With a width of 1, only five rows of two channels make that many, and
/// the bright sample goes last.
fn image_buffer() -> Problem {
    let images = (ints(1..=6usize), ints(1..=6usize), ints(1..=4usize)).flat_map(|shape| {
        let len = shape.0 * shape.1 * shape.2;
        (just(shape), bytes().len(len..=len))
    });
    Problem::new(
        "image buffer",
        images,
        |(_, samples)| samples.len() >= 10 && samples.iter().any(|sample| *sample >= 128),
        is(((1, 5, 2), vec![0, 0, 0, 0, 0, 0, 0, 0, 0, 128])),
    )
}

/// Two endpoints are needed. One that inherits draws no timeout, so both do, and the default is at
/// the bound.
fn inherited_timeout() -> Problem {
    let seconds = ints(0..=120u32);
    let endpoints = from_fn(move |src| {
        let inherits = src.draw(any::<bool>());
        (!inherits).then(|| src.draw(seconds))
    });
    Problem::new(
        "inherited timeout",
        (seconds, vecs(endpoints)),
        |(default, endpoints)| {
            endpoints.iter().filter(|own| own.unwrap_or(*default) >= 30).count() >= 2
        },
        is((30, vec![None, None])),
    )
}

/// A stay must span the day on which the rules change. It can begin on the first day of all, and it
/// ends on that day at the earliest.
fn change_of_rules() -> Problem {
    const CHANGE: (u16, u8, u8) = (2024, 3, 10);
    let dates = (ints(1990..=2060u16), ints(1..=12u8), ints(1..=28u8));
    Problem::new(
        "change of rules",
        (dates, dates),
        |(from, until)| (*from..=*until).contains(&CHANGE),
        is(((1990, 1, 1), CHANGE)),
    )
}

/// No later version sorts before 0.0.0 or 0.0.1 as text. The first that sorts before 0.0.2 is 0.0.10.
fn versions_as_text() -> Problem {
    let versions = || arrays::<3, _>(ints(0..=20u8));
    let text = |[major, minor, patch]: &[u8; 3]| format!("{major}.{minor}.{patch}");
    Problem::new(
        "versions as text",
        (versions(), versions()),
        move |(old, new)| old < new && text(old) > text(new),
        is(([0, 0, 2], [0, 0, 10])),
    )
}

/// One number in ten passes Luhn's check. The least of four digits starts with 100, whose 1 is
/// doubled, so its check digit is 8.
fn check_digit() -> Problem {
    let is_valid = |number: &str| {
        let digits = number.bytes().rev().map(|digit| u32::from(digit - b'0'));
        let weighted = digits.zip([1, 2].into_iter().cycle()).map(|(digit, weight)| digit * weight);
        weighted.map(|n| n / 10 + n % 10).sum::<u32>() % 10 == 0
    };
    Problem::new(
        "check digit",
        ints(0..10_000_000u32).map(|number| number.to_string()),
        move |number| number.len() >= 4 && is_valid(number),
        is("1008"),
    )
}

/// Nine bytes take three characters. The first can be `a` if both others have four bytes.
fn truncated_text() -> Problem {
    Problem::new(
        "truncated text",
        strings(),
        |text| text.len() > 8 && !text.is_char_boundary(8),
        is("a\u{10000}\u{10000}"),
    )
}

/// Our side has the three simplest keys with the simplest value. Theirs needs only the first of those
/// keys, with the next value.
fn merge_conflict() -> Problem {
    let maps = || btree_maps(ints(0..50u8), ints(0..1000u32));
    Problem::new(
        "merge conflict",
        (maps(), maps()),
        |(ours, theirs)| {
            ours.len() >= 3
                && theirs.iter().any(|(key, value)| ours.get(key).is_some_and(|own| own != value))
        },
        is(([(0, 0), (1, 0), (2, 0)].into(), [(0, 1)].into())),
    )
}

/// Three different keys must share a bucket, and the bucket of 0 has the least.
fn full_bucket() -> Problem {
    Problem::new(
        "full bucket",
        vecs(any::<u16>()).unique(),
        |keys| (0..16).any(|bucket| keys.iter().filter(|key| *key % 16 == bucket).count() >= 3),
        is([0, 16, 32]),
    )
}

/// A capture takes an application, two binders with different names and a use of each name. The outer
/// binder is drawn first, so it has the name 0.
fn captured_variable() -> Problem {
    #[derive(Debug, PartialEq, Generate)]
    enum Term {
        Variable(#[generate(from = ints(0..4))] u8),
        Lambda(#[generate(from = ints(0..4))] u8, Box<Term>),
        Apply(Box<Term>, Box<Term>),
    }
    use Term::{Apply, Lambda, Variable};
    fn is_free(name: u8, term: &Term) -> bool {
        match term {
            Variable(used) => *used == name,
            Lambda(bound, body) => *bound != name && is_free(name, body),
            Apply(left, right) => is_free(name, left) || is_free(name, right),
        }
    }
    fn captures(term: &Term) -> bool {
        match term {
            Variable(_) => false,
            Lambda(_, body) => captures(body),
            Apply(function, argument) => {
                let is_here = matches!(&**function, Lambda(outer, body)
                    if matches!(**body, Lambda(inner, _) if is_free(inner, argument))
                        && is_free(*outer, body));
                is_here || captures(function) || captures(argument)
            }
        }
    }
    let constant = Lambda(0, Lambda(1, Variable(0).into()).into());
    Problem::new(
        "captured variable",
        any::<Term>(),
        captures,
        is(Apply(constant.into(), Variable(1).into())),
    )
}

/// The guard sees only a folder and its children, so a cycle takes three folders inside each other,
/// and one move of the outermost into the innermost.
fn folder_cycle() -> Problem {
    #[derive(Debug, PartialEq)]
    enum Step {
        MakeIn(usize),
        Move(usize, usize),
    }
    #[derive(Default)]
    struct Disk {
        folders: Pool<usize>,
        parents: Vec<usize>,
        steps: Vec<Step>,
    }
    use Step::{MakeIn, Move};
    const ROOT: usize = 0;
    let run = |src: &mut Source| {
        let mut machine = Machine::<Disk>::new();
        machine.rule("make", |disk, src| {
            let parent = src.draw(disk.folders.picks());
            disk.folders.add(src, disk.parents.len());
            disk.parents.push(parent);
            disk.steps.push(MakeIn(parent));
        });
        machine.rule("move", |disk, src| {
            let (folder, into) = src.draw((disk.folders.picks(), disk.folders.picks()));
            assume(folder != ROOT && folder != into && folder != disk.parents[into]);
            disk.parents[folder] = into;
            disk.steps.push(Move(folder, into));
        });
        let mut disk = Disk { parents: vec![ROOT], ..Disk::default() };
        disk.folders.add(src, ROOT);
        machine.run(src, &mut disk);
        (disk.steps, disk.parents)
    };
    let has_cycle = |(_, parents): &(Vec<Step>, Vec<usize>)| {
        (0..parents.len()).any(|folder| parents.iter().fold(folder, |at, _| parents[at]) != ROOT)
    };
    Problem::drawing("folder cycle", run, has_cycle, |(steps, _)| {
        *steps == [MakeIn(0), MakeIn(1), MakeIn(2), Move(1, 3)]
    })
}

/// The longest write leaves the first page from offset 770 on, and the next aligned offset is 776.
/// From there it takes 249 bytes, which is odd.
fn write_across_pages() -> Problem {
    let offsets = ints(0..4096u32).filter(|offset| offset % 8 == 0);
    let lengths = ints(1..256u32).filter(|length| length % 2 == 1);
    Problem::new(
        "write across pages",
        (offsets, lengths),
        |(offset, length)| offset / 1024 != (offset + length - 1) / 1024,
        is((776, 249)),
    )
}
