//! What a built-in generator records is a stored format: these tokens must keep their values.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ffi::{CString, OsString};
use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::ops::{Bound, Range};
use std::path::PathBuf;
use std::time::Duration;

use nuif_property::generators::Boxed;
use nuif_property::prelude::*;

/// Lines of name, token and value, separated by tabs.
const VERSION_1: &str = include_str!("tokens-v1.tsv");

fn shown<G: Generator<Value: Debug> + 'static>(generator: G) -> Boxed<'static, String> {
    generator.map(|value| format!("{value:?}")).boxed()
}

fn steps(src: &mut Source) -> Vec<(u8, Option<u8>)> {
    let mut machine = Machine::<(Pool<u8>, Vec<_>)>::new();
    machine.rule("add", |(pool, _), src| {
        let value = src.draw(any());
        pool.add(src, value);
    });
    machine.rule("pick", |(pool, log), src| log.push((src.branch(3) as u8, src.draw(&*pool))));
    let mut state = Default::default();
    machine.run(src, &mut state);
    state.1
}

fn generators() -> BTreeMap<&'static str, Boxed<'static, String>> {
    BTreeMap::from([
        ("integers", shown(any::<(u8, i16, u64, i128, u128, NonZero<i32>, bool)>())),
        ("floats", shown((any::<f32>(), any::<f64>(), floats(0.5..9.0f64)))),
        ("text", shown((any::<char>(), strings(), strings().alphabet("xy7é"), chars(['0'..='9'])))),
        ("regex", shown(regex(r"[a-z]{2,4}(-\d+|\.x?)+"))),
        ("lists", shown(any::<(Vec<u8>, VecDeque<bool>, [i8; 3])>())),
        ("distinct", shown((any::<(BTreeSet<u8>, BTreeMap<u8, i8>)>(), bytes().unique()))),
        ("orders", shown((permutations(0..6), subsequences(0..9), select(0..9)))),
        ("enums", shown(any::<[(Option<u8>, Result<u8, i8>, Bound<u8>, std::cmp::Ordering); 3]>())),
        ("alternatives", shown(arrays::<4, _>(one_of((just(-1), ints(0..99))).weights([1, 2])))),
        (
            "dependent",
            shown(
                ints(1..6).flat_map(|len| vecs(ints(0..99).filter(|n| n % 2 == 1)).len(len..=len)),
            ),
        ),
        (
            "recursive",
            shown(recursive(shown(any::<u8>()), |inner| {
                vecs(inner).map(|all| format!("({})", all.join(" ")))
            })),
        ),
        ("system", shown(any::<(Duration, Range<u8>, CString, OsString)>())),
        ("addresses", shown(any::<([IpAddr; 6], SocketAddr)>())),
        (
            "paths",
            shown(
                any::<[PathBuf; 2]>()
                    .map(|paths| paths.map(|path| path.to_string_lossy().replace('\\', "/"))),
            ),
        ),
        ("steps", shown(from_fn(steps))),
    ])
}

#[test]
fn tokens_of_version_1_give_the_values_that_they_gave() {
    let mut generators = generators();
    for line in VERSION_1.lines() {
        let [name, token, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut replayed = String::new();
        let report = Runner::new()
            .replay(token)
            .run_with(generators.remove(name).unwrap(), |value| replayed = value);
        assert!(report.passed() && report.warnings().is_empty(), "{name}: {report}");
        assert_eq!(replayed, expected, "{name}");
    }
    assert!(generators.is_empty(), "no token for {:?}", generators.keys());
}
