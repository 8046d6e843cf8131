//! libtest's command line. `cargo test` gives the same words to every target, so this takes all that
//! libtest takes, which is more than libtest-mimic does, and reads them with libtest's own parser.

use std::env;
use std::error::Error;
use std::hash::{BuildHasher as _, RandomState};
use std::num::NonZeroUsize;
use std::str::FromStr;

use getopts::{Matches, Options};
use libtest_mimic::{ColorSetting, FormatSetting};

pub(super) type Usage<T> = Result<T, Box<dyn Error>>;

const NO_EFFECT: &str = "Has no effect here";
const SWITCHES: [(&str, &str, &str); 17] = [
    ("", "ignored", "Run only the ignored tests"),
    ("", "include-ignored", "Run the ignored tests too"),
    ("", "exclude-should-panic", "Leave out the properties with #[should_panic]"),
    ("", "exact", "A filter is a whole name"),
    ("", "test", "Run the tests, even with --bench"),
    ("", "bench", "Run no test"),
    ("", "list", "List the tests"),
    ("", "fail-fast", "Ignore the tests that remain after a failure"),
    ("", "shuffle", "Run the tests in a random order"),
    ("", "report-time", "Write the time of each test to standard error"),
    ("", "ensure-time", "Also fail a test that exceeds libtest's limit"),
    ("q", "quiet", "Short for --format terse"),
    ("h", "help", "Show this text"),
    ("", "no-capture", NO_EFFECT),
    ("", "nocapture", NO_EFFECT),
    ("", "show-output", NO_EFFECT),
    ("", "force-run-in-process", NO_EFFECT),
];

pub(super) struct Arguments {
    /// The part that libtest-mimic carries out.
    pub(super) mimic: libtest_mimic::Arguments,
    filters: Vec<String>,
    excludes_should_panic: bool,
    pub(super) shuffle_seed: Option<u64>,
    pub(super) fails_fast: bool,
    pub(super) timing: Timing,
    pub(super) writes_junit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    Silent,
    Reported,
    Ensured,
}

impl Arguments {
    /// `None` if only help was asked for, and has been given.
    pub(super) fn read() -> Usage<Option<Self>> {
        let options = options();
        let given = options.parse(env::args_os().skip(1))?;
        let has = |flag| given.opt_present(flag);
        if has("help") {
            print!("{}", options.usage("Usage: [OPTIONS] [FILTERS...]"));
            return Ok(None);
        }
        let mimic = libtest_mimic::Arguments {
            ignored: has("ignored"),
            include_ignored: has("include-ignored"),
            exact: has("exact"),
            bench: has("bench") && !has("test"),
            list: has("list"),
            skip: given.opt_strs("skip"),
            logfile: given.opt_str("logfile"),
            test_threads: threads(&given)?.map(NonZeroUsize::get),
            color: Some(color(&given)?),
            format: Some(format(&given)?),
            ..Default::default()
        };
        Ok(Some(Self {
            mimic,
            excludes_should_panic: has("exclude-should-panic"),
            shuffle_seed: shuffle_seed(&given)?,
            fails_fast: has("fail-fast"),
            timing: match (has("ensure-time"), has("report-time")) {
                (true, _) => Timing::Ensured,
                (false, true) => Timing::Reported,
                (false, false) => Timing::Silent,
            },
            writes_junit: given.opt_str("format").as_deref() == Some("junit") && !has("list"),
            filters: given.free,
        }))
    }

    /// Whether the filters, `--skip` and `--exclude-should-panic` leave this test in.
    pub(super) fn selects(&self, name: &str, should_panic: bool) -> bool {
        let matches = |it: &String| if self.mimic.exact { name == it } else { name.contains(it) };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.mimic.skip.iter().any(matches)
            && !(should_panic && self.excludes_should_panic)
    }
}

fn options() -> Options {
    let mut options = Options::new();
    for (short, long, help) in SWITCHES {
        options.optflag(short, long, help);
    }
    options
        .optmulti("", "skip", "Leave out the tests that match this", "FILTER")
        .optopt("", "test-threads", "Run this many tests at once", "N")
        .optopt("", "shuffle-seed", "Run the tests in the order of this seed", "N")
        .optopt("", "color", "When to use colour", "auto|always|never")
        .optopt("", "format", "How to show the results", "pretty|terse|json|junit")
        .optopt("", "logfile", "Write the results here", "PATH")
        .optopt("Z", "", "Heed RUST_TEST_SHUFFLE and RUST_TEST_SHUFFLE_SEED", "unstable-options");
    options
}

fn threads(given: &Matches) -> Usage<Option<NonZeroUsize>> {
    match given.opt_str("test-threads") {
        Some(text) => number("--test-threads", &text).map(Some),
        None => Ok(env::var("RUST_TEST_THREADS").ok().and_then(|text| text.parse().ok())),
    }
}

fn shuffle_seed(given: &Matches) -> Usage<Option<u64>> {
    let variable = |name| env::var(name).ok().filter(|_| given.opt_present("Z"));
    if let Some(text) = given.opt_str("shuffle-seed") {
        return number("--shuffle-seed", &text).map(Some);
    }
    if let Some(text) = variable("RUST_TEST_SHUFFLE_SEED") {
        return number("RUST_TEST_SHUFFLE_SEED", &text).map(Some);
    }
    let is_asked = variable("RUST_TEST_SHUFFLE").is_some_and(|text| text != "0");
    Ok((is_asked || given.opt_present("shuffle")).then(|| RandomState::new().hash_one(())))
}

fn number<T: FromStr<Err: Error>>(setting: &str, text: &str) -> Usage<T> {
    text.parse().map_err(|cause| format!("{setting} is {text:?}: {cause}").into())
}

fn color(given: &Matches) -> Usage<ColorSetting> {
    match given.opt_str("color").as_deref() {
        None | Some("auto") => Ok(ColorSetting::Auto),
        Some("always") => Ok(ColorSetting::Always),
        Some("never") => Ok(ColorSetting::Never),
        Some(other) => Err(format!("--color is {other:?}: expected auto, always or never").into()),
    }
}

fn format(given: &Matches) -> Usage<FormatSetting> {
    match given.opt_str("format").as_deref() {
        None if given.opt_present("quiet") => Ok(FormatSetting::Terse),
        None | Some("pretty" | "junit") => Ok(FormatSetting::Pretty),
        Some("terse") => Ok(FormatSetting::Terse),
        Some("json") => Ok(FormatSetting::Json),
        Some(other) => {
            Err(format!("--format is {other:?}: expected pretty, terse, json or junit").into())
        }
    }
}
