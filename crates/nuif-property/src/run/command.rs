//! The cargo command that runs one test again.

use std::path::Path;

use super::Test;
use super::folder::Kind;
use crate::text::shell_word;

pub(super) fn cargo_test(test: &Test) -> String {
    let mut words = vec!["cargo", "test"];
    words.extend(test.package.into_iter().flat_map(|package| ["-p", package]));
    words.extend((!cfg!(debug_assertions)).then_some("--release"));
    words.extend(test.lacks_default_features.then_some("--no-default-features"));
    let features = test.features.iter().copied().filter(|feature| *feature != "default");
    let features = features.collect::<Vec<_>>().join(",");
    if !features.is_empty() {
        words.extend(["--features", &features]);
    }

    if test.is_doctest() {
        // Rustdoc names a doctest after its file and cannot choose a test within it. So all the
        // doctests of the file run, and a variable says which property the token is for.
        words.extend(["--doc", "--", test.file]);
        return format!("NUIF_REPLAY_TEST={} {}", shell_word(test.name()), line(&words));
    }
    let (flag, target) = (format!("--{}", test.target_kind()), target_name(test));
    words.push(&flag);
    words.extend((test.target_kind() != Kind::Lib).then_some(target.as_str()));
    words.extend(["--", "--exact", test.name()]);
    words.extend(test.is_ignored.then_some("--include-ignored"));
    line(&words)
}

fn line(words: &[&str]) -> String {
    words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
}

/// The compiler has turned any hyphens into underscores. The path may show them, and otherwise a
/// pattern matches both.
fn target_name(test: &Test) -> String {
    let mut stems = Path::new(test.file).ancestors().filter_map(|path| path.file_stem()?.to_str());
    let known =
        test.binary.or_else(|| stems.find(|stem| stem.replace('-', "_") == test.crate_name()));
    known.map_or_else(|| test.crate_name().replace('_', "?"), str::to_owned)
}
