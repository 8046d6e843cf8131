//! Version 1 of the case file and the token, which every later release must still read.

use std::fs;

use nuif_property::prelude::*;

use crate::{assert_says, inputs, seeded};

const CASE: &str = include_str!("version_1.case");
const TOKEN: &str = "mB8BAAAABikXwlAAAAAQAAAAAAAAAAAAAAABGBgbQAAAAAAAAAAYGTo_gAAAGDAABAERAgoAGCIKABhV\
                     AhgbABgbARgcAW3g15c";

/// Makes every kind of choice, and fails to show them.
#[track_caller]
fn assert_replays(runner: Runner) {
    let report = runner.cases(0).run(|src| {
        src.draw((any::<i64>(), any::<u128>(), any::<f64>(), any::<f32>()));
        src.draw((any::<bool>(), vecs(any::<char>())));
        let branch = src.branch(3);
        let mut pool = Pool::new();
        pool.add(src, "old");
        pool.add(src, "new");
        panic!("branch {branch}, picked {:?}", pool.pick(src))
    });
    assert_says(&report, "branch 2, picked Some(\"new\")");
    let expected = "(-10, 1267650600228229401496703205377, 2.0, -1.0), (true, ['a', 'a'])";
    assert_eq!((inputs(&report), report.warnings()), (vec![expected.to_owned()], &[][..]));
}

#[test]
fn the_token_replays() {
    assert_replays(seeded().replay(TOKEN));
}

#[test]
fn the_file_replays_however_an_editor_saved_it() {
    let utf16 = "\u{feff}".encode_utf16().chain(CASE.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [
        CASE.into(),
        CASE.replace('\n', " \r\n\r\n").into(),
        format!("\u{feff}{}", CASE.trim_end()).into(),
        CASE.replace("GBgb", "GB\ngb").into(),
        format!("# Found in review.\n{CASE}# Fixed since.").into(),
        Vec::from_iter(utf16),
    ] {
        let store = tempfile::tempdir().unwrap();
        fs::create_dir(store.path().join("subject")).unwrap();
        fs::write(store.path().join("subject/renamed.case"), bytes).unwrap();
        assert_replays(seeded().store(store.path()));
    }
}
