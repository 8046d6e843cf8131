//! One draw of every built-in generator. What each records is part of the stored formats.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::*;
use std::ffi::{CString, OsString};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use crate::Step;
use crate::fixture::{Files, Format, FormatError, Provenance};
use crate::prelude::*;

#[derive(Debug, Generate)]
#[generate(crate = crate)]
#[expect(dead_code, reason = "it is only printed")]
enum Shape {
    Group(Box<Shape>, Box<Shape>),
    Empty,
    #[generate(weight = 2)]
    Circle(Circle),
}

#[derive(Debug, Generate)]
#[generate(crate = crate)]
#[expect(dead_code, reason = "it is only printed")]
struct Circle {
    #[generate(from = ints(1..9))]
    radius: u8,
    is_filled: bool,
}

struct Decimal;

impl Format<u32> for Decimal {
    fn save(&self, number: &u32, _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new().with("number.txt", number.to_string()))
    }

    fn load(&self, files: &Files) -> Result<u32, FormatError> {
        Ok(str::from_utf8(files.read("number.txt")?)?.parse()?)
    }
}

/// A line for each draw.
pub(super) fn every_generator(src: &mut Source) -> Vec<String> {
    let mut lines = Vec::new();
    macro_rules! draw {
        ($($name:ident: $generator:expr;)+) => {$(
            let text = from_fn(|src| ascii(&$generator.generate(src))).generate(src);
            lines.push(format!("{}: {text}", stringify!($name)));
        )+};
    }
    let byte = any::<u8>;
    draw! {
        signed: (any::<(i8, i16, i32, i64, i128)>(), ints(-99..99isize));
        unsigned: (any::<(u8, u16, u32, u64, u128)>(), ints(3..999usize), any::<NonZero<i32>>());
        floats: (any::<f32>(), any::<f64>(), floats(0.5..9.0f64));
        flags: any::<((), [bool; 6], PhantomData<u8>)>();
        text: (any::<char>(), chars(['0'..='9']), any::<String>(), strings().len(2..=4));
        alphabets: (strings().alphabet("xy7é").len(3..=6), strings().chars(['p'..='t']).len(3..=6));
        regex: regex(r"[a-z]{2,4}(-[0-9]+|\.x?)+");
        lists: (vecs(byte()).len(2..=4), bytes().len(2..=4), arrays::<3, _>(byte()));
        collections: any::<(Vec<u8>, VecDeque<u8>, LinkedList<u8>)>();
        heap: any::<BinaryHeap<u8>>().map(BinaryHeap::into_sorted_vec);
        unique: (bytes().unique().len(2..=4), bytes().unique_by(|it| it % 5).len(2..=4));
        ordered: (btree_sets(byte()).len(2..=4), btree_maps(byte(), byte()).len(2..=4));
        any_ordered: any::<(BTreeSet<u8>, BTreeMap<u8, u8>)>();
        hash_set: hash_sets(byte()).len(2..=4).map(BTreeSet::from_iter);
        hash_map: hash_maps(byte(), byte()).len(2..=4).map(BTreeMap::from_iter);
        any_hash_set: any::<HashSet<u8>>().map(BTreeSet::from_iter);
        any_hash_map: any::<HashMap<u8, u8>>().map(BTreeMap::from_iter);
        orders: (permutations(0..6), subsequences(0..9).len(2..), select(0..9), just(7));
        alternatives: arrays::<6, _>(one_of((just(-1), ints(0..99))));
        weighted: arrays::<6, _>(one_of([ints(0..9), ints(90..99)]).weights([1, 2]));
        options: (arrays::<4, _>(options(byte())), any::<[Option<u8>; 4]>());
        enums: any::<([Result<u8, i8>; 4], [Bound<u8>; 8], [Ordering; 6])>();
        ranges: any::<(Range<u8>, RangeInclusive<u8>)>();
        filters: (byte().filter(|it| it % 2 == 1), byte().filter_map(|it| it.checked_add(99)));
        dependent: ints(2..6).flat_map(|len| vecs(byte().boxed()).len(len..=len));
        recursive: arrays::<3, _>(recursive(byte().map(|it| it.to_string()), |inner| {
            vecs(inner).len(1..=2).map(|all| format!("({})", all.join(" ")))
        }).max_depth(3));
        derived: any::<[Shape; 5]>();
        pointers: any::<(Box<u8>, Rc<u8>, Arc<u8>, Box<str>, Rc<[u8]>, Cow<'_, str>)>();
        cells: any::<(Cell<u8>, RefCell<u8>)>().map(|(a, b)| (a.into_inner(), b.into_inner()));
        locks: any::<(Mutex<u8>, RwLock<u8>)>().map(|(a, b)| (a.into_inner(), b.into_inner()));
        wrappers: any::<(Reverse<u8>, Wrapping<u8>, Saturating<u8>)>().map(|(a, b, c)| (a.0, b.0, c.0));
        times: (any::<Duration>(), durations(..Duration::from_secs(9)));
        system_text: any::<(CString, OsString)>().map(|(c, os)| (c.into_bytes(), os.into_string()));
        paths: any::<[PathBuf; 4]>().map(|all| all.map(|it| it.to_string_lossy().replace('\\', "/")));
        addresses: any::<([IpAddr; 16], [SocketAddr; 4])>();
        stored: any::<u32>().stored_as(Decimal);
        source: from_fn(source);
        loops: from_fn(loops);
        machine: from_fn(machine);
    }
    lines
}

/// Which characters `Debug` escapes depends on the version of Unicode, so all are escaped.
fn ascii(value: &impl Debug) -> String {
    let escape =
        |it: char| if it.is_ascii() { it.to_string() } else { it.escape_unicode().to_string() };
    format!("{value:?}").chars().map(escape).collect()
}

fn source(src: &mut Source) -> impl Debug + use<> {
    let drawn = src.group(|src| (src.draw(any::<u8>()), src.draw_as("named", any::<u8>())));
    let variant = src.variant(&[1, 2, 3], |src, index| (index, u8::generate(src)));
    (drawn, variant, src.branch(9), src.weighted_branch(&[1, 2, 3]), src.chance(0.9))
}

fn loops(src: &mut Source) -> Vec<u8> {
    let mut log = Vec::new();
    src.repeat(2..=4, |src| log.push(u8::generate(src)));
    src.try_repeat(2..=4, |src| u8::generate(src).checked_sub(9).map(|it| log.push(it)));
    src.steps(2..=4, |src| match u8::generate(src) {
        ..99 => Step::Skipped,
        large => {
            log.push(large);
            Step::Taken
        }
    });
    log
}

fn machine(src: &mut Source) -> Vec<[Option<u8>; 4]> {
    let mut machine = Machine::<(Pool<u8>, Vec<_>)>::new();
    machine.rule("add", |(pool, _), src| {
        let value = u8::generate(src);
        pool.add(src, value);
    });
    machine.rule("use", |(pool, log), src| {
        let picks = (pool.picks().generate(src), pool.pick(src).copied());
        log.push([Some(picks.0), picks.1, pool.pick_mut(src).copied(), pool.take(src)]);
    });
    let mut state = Default::default();
    machine.steps(12..=12).run(src, &mut state);
    state.1
}
