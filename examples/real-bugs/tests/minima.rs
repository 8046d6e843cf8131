//! Every seed finds each bug, and nearly all end no larger than the input with which it was first reported.

use nuif_property::Runner;
use real_bugs::HUNTS;

const SEEDS: u64 = 10;

/// The inputs of each seed's minimal case.
fn minima(name: &str) -> impl Iterator<Item = Vec<String>> {
    let hunt = HUNTS.into_iter().find(|hunt| hunt.name == name).unwrap();
    (0..SEEDS).map(move |seed| {
        let report = hunt.run(Runner::new().seed(seed));
        let failure = report.failures().first().unwrap_or_else(|| panic!("{report}"));
        failure.inputs().map(str::to_owned).collect()
    })
}

#[track_caller]
fn assert_minimum(name: &str, expected: &[&str]) {
    minima(name).for_each(|inputs| assert_eq!(inputs, expected));
}

/// For a bug with several minima: none has more inputs than the known case, or a longer text.
#[track_caller]
fn assert_no_larger(name: &str, known: &[&str]) {
    for inputs in minima(name) {
        assert!(inputs.len() <= known.len(), "{inputs:?}");
        assert!(inputs.concat().len() <= known.concat().len(), "{inputs:?}");
    }
}

#[test]
fn taffy() {
    let steps = [
        "create([])",
        "create([Width(1)])",
        "attach(NodeId(4294967297), NodeId(4294967298))",
        "lay_out(NodeId(4294967297))",
        "remove(NodeId(4294967298))",
        "lay_out(NodeId(4294967297))",
    ];
    // Two children with a gap between them show the bug too, and no small edit leads from there to here.
    assert!(minima("taffy").filter(|inputs| *inputs == steps).count() >= 8);
}

#[test]
fn roaring() {
    assert_no_larger("roaring", &["insert_range(0..3)", "insert(4)", "remove_smallest(3)"]);
}

#[test]
fn pest() {
    let steps = ["push(0)", "snapshot()", "snapshot()", "pop()", "clear_snapshot()", "restore()"];
    assert_minimum("pest", &steps);
}

#[test]
fn ipnet() {
    assert_minimum("ipnet", &["0.0.0.0", "255.255.255.254"]);
}

/// Adding 2π loses anything below 4.4e-16, so this has one digit less than the known -1e-17.
#[test]
fn euclid() {
    assert_minimum("euclid", &["-1e-16"]);
}

#[test]
fn vte() {
    assert_minimum("vte", &[r#""\u{80}""#, "[1]"]);
}

#[test]
fn ciborium() {
    let known =
        ["Tag(0, Bytes([0, 0, 0, 0, 0, 0, 0, 0, 0, 0]))", "Tag(24, Null)", r#"Text("aaa")"#];
    assert_no_larger("ciborium", &known);
}

/// One thread loads a key and is stopped. A second waits for it, and a third inserts that key meanwhile.
#[test]
fn quick_cache() {
    let parts = ["Key(", "GetOrInsert(Key(0))", " Insert(Key(0))", "switch"];
    // Each seed takes thousands of executions.
    for inputs in minima("quick_cache").take(2) {
        assert_eq!(
            parts.map(|part| inputs[0].matches(part).count()),
            [3, 2, 1, 1],
            "{}",
            inputs[0]
        );
    }
}
