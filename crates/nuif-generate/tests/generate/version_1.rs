//! Samples that every later release must replay to the same values. Neither they nor
//! `every_generator` may change. If a token fails, users' stored cases would drift.

use std::collections::BTreeSet;

use nuif_generate::{OperationKind, documents, edits, patches, viewports};
use nuif_property::{Runner, Source};
use serde_json::json;

use crate::reach::{KINDS, SETTINGS, words};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1");
/// Each line has the digest of the values, and then the token.
const TOKENS: &str = include_str!("../version-1/tokens.txt");

struct Values {
    /// Of their wire form.
    digest: String,
    outline: String,
}

fn every_generator(src: &mut Source) -> Values {
    let edit = src.draw(edits().entities(0..=6));
    let document = src.draw(documents().entities(1..=3));
    let patch = src.draw(patches(&document).operations(1..=4).without([OperationKind::Rename]));
    let viewport = src.draw(viewports());
    let wire = [
        edit.document.to_text().unwrap(),
        serde_json::to_string(&edit.patch).unwrap(),
        document.to_text().unwrap(),
        serde_json::to_string(&patch).unwrap(),
        json!([viewport.width, viewport.height, viewport.theme]).to_string(),
    ];
    let digest = blake3::hash(wire.concat().as_bytes()).to_hex()[..16].to_owned();
    Values { digest, outline: format!("{edit:?}\n{document}\n{patch}\n{viewport:?}") }
}

fn replayed(runner: Runner) -> Values {
    let mut values = None;
    let report = runner.cases(0).run(|src| values = Some(every_generator(src)));
    assert!(report.passed() && report.warnings().is_empty(), "{report}");
    values.unwrap()
}

#[test]
fn the_tokens_replay_and_have_every_kind_operation_and_field() {
    let operations = OperationKind::ALL.iter().map(|kind| kind.name());
    let mut unseen: BTreeSet<_> = SETTINGS.split(' ').chain(KINDS).chain(operations).collect();
    for (digest, token) in TOKENS.lines().map(|line| line.split_once(' ').unwrap()) {
        let values = replayed(Runner::new().replay(token));
        assert_eq!(values.digest, digest, "{}", values.outline);
        words(&values.outline).for_each(|word| _ = unseen.remove(word));
    }
    assert!(unseen.is_empty(), "in no sample: {unseen:?}");
}

#[test]
fn the_fixture_of_every_generator_replays() {
    let expected = "\
document
  #1 container
patch
  move #1 into roots at start
document
  #1 container
  #2 container
patch
  remove #1
Viewport { width: 301.0, height: 1.0, theme: Some(\"light\") }";
    assert_eq!(replayed(Runner::new().store(SAMPLES).name("stored")).outline, expected);
}
