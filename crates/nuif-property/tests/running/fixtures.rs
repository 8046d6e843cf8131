//! Values that are stored as themselves.

use std::fs;
use std::path::PathBuf;

use nuif_property::Report;
use nuif_property::fixture::{Files, Format, FormatError, Provenance, Summary};
use nuif_property::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::{assert_says, below_1000, inputs, seeded};

/// Writes the number to a file of this name, and its history beside it.
struct Decimal(&'static str);

const DECIMAL: Decimal = Decimal("number.txt");

impl Format<u32> for Decimal {
    fn save(&self, number: &u32, origin: &Provenance) -> Result<Files, FormatError> {
        let last = origin.steps.last().and_then(|step| step.value.as_ref()).map(|it| it.size);
        let is_whole =
            origin.original.is_some() && origin.steps.len() as u64 == origin.counts.accepted;
        let history = format!("{} {:?} {last:?} {is_whole}", origin.property, origin.seed);
        Ok(Files::new().with(self.0, number.to_string()).with("history.txt", history))
    }

    fn load(&self, files: &Files) -> Result<u32, FormatError> {
        Ok(str::from_utf8(files.read(self.0)?)?.parse()?)
    }

    fn summarize(&self, number: &u32) -> Option<Summary> {
        Some(Summary::new(number.to_string(), *number as usize))
    }
}

/// The fixture of a failure, which is left alone in the store.
fn only_fixture(report: &Report) -> PathBuf {
    let [case, fixture] = report.failures()[0].paths() else { panic!("{report}") };
    fs::remove_file(case).unwrap();
    fixture.clone()
}

fn stored() -> (TempDir, Runner, PathBuf) {
    let store = tempdir().unwrap();
    let runner = seeded().store(store.path());
    let fixture = only_fixture(&runner.run_with(any().stored_as(DECIMAL), below_1000));
    (store, runner, fixture)
}

#[test]
fn a_fixture_holds_the_minimal_value_and_its_history() {
    let (_store, _, fixture) = stored();
    let read = |name| fs::read_to_string(fixture.join(name)).unwrap();
    assert_eq!(read("number.txt"), "1000");
    assert_eq!(read("history.txt"), "subject Some(1) Some(1000) true");
}

#[test]
fn a_fixture_outlives_its_generator() {
    let (_store, runner, fixture) = stored();
    let other = vecs(any::<bool>()).len(..9).map(|flags| flags.len() as u32);
    let report = runner.run_with(other.stored_as(DECIMAL), below_1000);
    assert_eq!(inputs(&report), ["1000"]);
    assert_eq!((report.failures()[0].paths(), report.warnings()), (&[fixture][..], &[][..]));
}

#[test]
fn several_values_are_replayed_with_the_plain_inputs_between_them() {
    let store = tempdir().unwrap();
    let run = |highest| {
        seeded().store(store.path()).run(|src| {
            let first = src.draw(ints(0..=highest).stored_as(DECIMAL));
            let plain = src.draw(any::<u8>());
            let second = src.draw(ints(0..=highest).stored_as(DECIMAL));
            assert!(first < 100 || plain < 7 || second < 200);
        })
    };
    let fixture = only_fixture(&run(1000));
    assert_eq!(fs::read_to_string(fixture.join("2/number.txt")).unwrap(), "200");
    assert_eq!(inputs(&run(0)), ["100, 7, 200"]);
}

#[test]
fn a_fixture_needs_only_the_files_of_its_format() {
    let (_store, runner, fixture) = stored();
    fs::remove_file(fixture.join("inputs.case")).unwrap();
    fs::write(fixture.join("number.txt"), "4321").unwrap();
    assert_eq!(inputs(&runner.run_with(just(0).stored_as(DECIMAL), below_1000)), ["4321"]);
}

#[test]
fn a_damaged_fixture_fails_by_name_and_is_left_alone() {
    for (file, cause) in [("number.txt", "invalid digit"), ("inputs.case", "inputs.case: line 1")] {
        let (_store, runner, fixture) = stored();
        fs::write(fixture.join(file), "junk").unwrap();
        let report = runner.run_with(any().stored_as(DECIMAL), drop);
        assert!(!report.passed());
        assert_says(&report, &format!("cannot replay {}: {cause}", fixture.display()));
        assert_eq!(fs::read(fixture.join(file)).unwrap(), b"junk");
    }
}

#[test]
fn the_files_of_a_fixture_share_one_limit() {
    let (_store, runner, fixture) = stored();
    fs::File::create(fixture.join("padding")).unwrap().set_len(256 << 20).unwrap();
    let report = runner.run_with(any().stored_as(DECIMAL), drop);
    assert_says(&report, "padding: larger than the limit of 256 MiB");
}

#[test]
fn a_fixture_that_is_no_longer_drawn_has_drifted() {
    let (_store, runner, _) = stored();
    assert_says(&runner.run_with(any::<u32>(), drop), "no longer draws the values that it stores");
}

#[test]
fn a_format_cannot_write_outside_its_fixture() {
    let store = tempdir().unwrap();
    let escaping = any().stored_as(Decimal("../number.txt"));
    let report = seeded().store(store.path()).run_with(escaping, below_1000);
    assert_says(&report, "warning: cannot store a fixture: a format may not name a file");
    assert_eq!(fs::read_dir(store.path().join("subject")).unwrap().count(), 1);
}

#[test]
fn a_fixture_that_passes_when_it_is_read_back_is_not_kept() {
    let store = tempdir().unwrap();
    let options = any::<Option<Option<u8>>>().stored_as(nuif_property::fixture::Serde);
    let report = seeded().store(store.path()).run_with(options, |it| assert_ne!(it, Some(None)));
    assert_says(
        &report,
        "once its value is read back, the case no longer fails in this way; the choices are kept",
    );
    assert_eq!(fs::read_dir(store.path().join("subject")).unwrap().count(), 1);
}

#[test]
fn a_fixture_of_the_value_before_a_map_says_so() {
    let store = tempdir().unwrap();
    let doubled = ints(0..5000).stored_as(DECIMAL).map(|number| 2 * number);
    let report = seeded().store(store.path()).run_with(doubled, below_1000);
    assert_says(&report, ".fixture holds the value from before a `map`");
    let inputs = fs::read_to_string(only_fixture(&report).join("inputs.case")).unwrap();
    assert!(inputs.contains("from before a `map`"), "{inputs}");
    let tripled = ints(0..5000).stored_as(DECIMAL).map(|number| 3 * number);
    assert_says(&seeded().store(store.path()).run_with(tripled, drop), "has drifted");
}

#[test]
fn a_missing_fixture_is_written_by_the_next_failing_run() {
    let store = tempdir().unwrap();
    let run = || seeded().store(store.path()).run_with(any().stored_as(DECIMAL), below_1000);
    let paths = run().failures()[0].paths().to_vec();
    fs::remove_dir_all(&paths[1]).unwrap();
    assert_eq!(run().failures()[0].paths(), paths);
    assert_eq!(fs::read_to_string(paths[1].join("number.txt")).unwrap(), "1000");
}

#[test]
fn a_fixture_that_passes_on_another_value_than_it_shows_has_drifted() {
    let (_store, runner, fixture) = stored();
    fs::write(fixture.join("number.txt"), "7").unwrap();
    assert_says(&runner.cases(0).run_with(any().stored_as(DECIMAL), below_1000), "has drifted");
}
