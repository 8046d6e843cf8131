//! Tokens of the generators for editors, which every later release must replay to the same values.
//! Neither they nor `every_generator` may change.

use nuif_generate::{Document, edits, merges, packages, parts_of, refused_edits, screens};
use nuif_property::{Runner, Source};

/// Each line has the digest of the values' outlines, and then the token.
const TOKENS: &str = include_str!("../version-2/tokens.txt");
const MINE: &[u8] = include_bytes!("../version-2/mine.nuif.json5");

fn every_generator(src: &mut Source) -> String {
    let mine = Document::read(MINE).unwrap();
    let outlines = [
        format!("{:?}", src.draw(edits().on(parts_of(&mine)).operations(1..=2))),
        format!("{:?}", src.draw(edits().entities(2..=3).operations(0..=1).invalid_halfway())),
        format!("{:?}", src.draw(merges().on(screens().entities(6..=8)).operations(1..=3))),
        format!("{:?}", src.draw(refused_edits().entities(2..=3).operations(0..=1))),
        format!("{:?}", src.draw(packages().entities(0..=1))),
    ];
    blake3::hash(outlines.concat().as_bytes()).to_hex()[..16].to_owned()
}

#[test]
fn the_tokens_replay() {
    assert_eq!(TOKENS.lines().count(), 16);
    for (expected, token) in TOKENS.lines().map(|line| line.split_once(' ').unwrap()) {
        let mut digest = String::new();
        let report = Runner::new().replay(token).cases(0).run(|src| digest = every_generator(src));
        assert!(report.passed() && report.warnings().is_empty(), "{report}");
        assert_eq!(digest, expected);
    }
}
