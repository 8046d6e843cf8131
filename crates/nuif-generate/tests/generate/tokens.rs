//! Replay tokens that must keep their meaning. If one of these fails, the grammar has changed in a
//! way that makes users' stored cases drift.

use nuif_generate::edits;
use nuif_property::Runner;

/// Each line has the hash of the document, its hash after the patch, and the token.
const PINNED: &str = include_str!("../pinned-tokens.txt");

#[test]
fn pinned_tokens_give_the_same_edits() {
    assert!(PINNED.lines().count() > 0);
    for line in PINNED.lines() {
        let [before, after, token] = Vec::from_iter(line.split(' ')).try_into().unwrap();
        let mut hashes = Vec::new();
        let report = Runner::new().replay(token).run_with(edits(), |mut edit| {
            hashes.push(edit.document.canonical_hash().unwrap().to_string());
            edit.document.apply(&edit.patch).unwrap();
            hashes.push(edit.document.canonical_hash().unwrap().to_string());
        });
        assert!(report.passed() && report.warnings().is_empty(), "{report}");
        assert_eq!(hashes, [before, after]);
    }
}
