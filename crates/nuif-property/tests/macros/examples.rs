//! Examples are shrunk if they fail, and varied if they pass.

use std::fmt::Debug;

use nuif_property::prelude::*;

use crate::child::{command, may_fail};

/// Runs a test of this binary with one setting, and gives the report that it prints.
fn report_of(name: &str, (variable, value): (&str, &str)) -> String {
    let store = tempfile::tempdir().unwrap();
    let mut child = command(&format!("examples::{name}"));
    child.env("NUIF_STATISTICS", if name == "is_covered" { "1" } else { "" });
    child.env("NUIF_STORE", store.path()).env(variable, value);
    let text = String::from_utf8(child.output().unwrap().stderr).unwrap();
    let report = &text[text.find("property `").unwrap_or_else(|| panic!("{text}"))..];
    assert!(!report.contains("explicit example") || !report.contains("stored:"), "{report}");
    report.split("\nstored:").next().unwrap().to_owned()
}

const ALONE: (&str, &str) = ("NUIF_THREADS", "1");
const ISOLATED: (&str, &str) = ("NUIF_ISOLATE", if cfg!(unix) { "1" } else { "0" });

#[nuif_property(cases = 0)]
#[example("", [1], 0)]
#[example("a needle!", [9, 8, 48_271, 7], 2)]
#[ignore = "another test runs it"]
fn depends(
    text: &str,
    #[from(vecs(any::<u32>()).len(1..))] list: &[u32],
    #[from(ints(0..list.len()))] index: usize,
    src: &mut Source,
) {
    let extra = src.draw(ints(5..1000));
    assert!(!text.contains("needle") || list[index] < 1000 || extra < 5 || !may_fail());
}

#[test]
fn a_failing_example_is_shrunk_and_still_named() {
    for setting in [ALONE, ISOLATED] {
        let report = report_of("depends", setting);
        let given = "explicit example 2:\n    text = \"a needle!\"\n    list = [9, 8, 48271, 7]\n";
        let minimal = "minimal case:\n    text = \"needle\"\n    list = [1000]\n    index = 0";
        assert!(report.contains(given) && report.contains(minimal), "{report}");
    }
}

#[nuif_property(cases = 0)]
#[example(500, 0)]
#[example(5, 77)]
#[ignore = "another test runs it"]
fn has_no_choices(
    #[from(ints(1..10))] small: u32,
    #[from(ints(0..small).map(|n| n * 2))] even: u32,
) {
    assert!(small < 5 || !may_fail(), "{even}");
}

#[test]
fn an_example_without_choices_is_reported_as_it_is() {
    let report = report_of("has_no_choices", ALONE);
    assert!(report.contains("explicit example 1:\n    small = 500\n"), "{report}");
    assert!(report.contains("explicit example 2:\n    small = 5\n    even = 77\n"), "{report}");
    assert!(!report.contains("minimal case") && !report.contains("error:"), "{report}");
}

#[nuif_property(seed = 1)]
#[example("GET /index.html")]
#[ignore = "another test runs it"]
fn is_near(line: &str) {
    assert!(!line.starts_with("GET /") || line.ends_with("html") || !may_fail());
}

#[nuif_property(seed = 1)]
#[example(3, vec![true])]
#[ignore = "another test runs it"]
fn is_covered(#[from(ints(0..10))] _digit: u8, #[from(vecs(any()).len(..=2))] _flags: Vec<bool>) {}

#[test]
fn passing_examples_seed_the_same_search_on_threads_and_in_a_worker() {
    for (name, part) in
        [("is_near", "line = \"GET /\""), ("is_covered", "70 cases passed, exhaustive")]
    {
        let show = |setting| report_of(name, setting);
        let alone = show(ALONE);
        assert!(alone.contains(part), "{alone}");
        assert_eq!([("NUIF_THREADS", "3"), ISOLATED].map(show), [alone.as_str(); 2]);
    }
}

fn names() -> impl Generator<Value = &'static str> {
    select(["a", "b"])
}

fn boxes() -> impl Generator<Value = Box<u8>> {
    any()
}

/// None of these has a way back, and each must compile all the same.
#[derive(Debug, Generate)]
struct Coerced<'a> {
    #[generate(from = boxes())]
    shown: Box<dyn Debug>,
    #[generate(from = names())]
    name: &'a str,
    packed: Packed,
}

#[derive(Clone, Copy, Debug, Generate)]
#[repr(C, packed)]
struct Packed(u8, u32);

#[nuif_property(seed = 1)]
fn a_field_may_be_coerced(value: &Coerced<'static>) {
    assert_eq!(value.name.len(), 1, "{:?} {:?}", value.shown, value.packed);
}
