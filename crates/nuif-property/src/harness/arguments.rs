//! The parts of libtest's command line that libtest-mimic lacks.

use std::env;

use libtest_mimic::{Arguments, Trial};

const OPTIONS_WITH_A_VALUE: [&str; 6] =
    ["--color", "--format", "--logfile", "--skip", "--test-threads", "-Z"];

/// The command line, with any number of filters and with `RUST_TEST_THREADS`.
pub(super) fn selecting_from(trials: &[Trial]) -> Arguments {
    let (options, mut filters) = split(env::args());
    let mut arguments = Arguments::from_iter(options);
    let threads = || env::var("RUST_TEST_THREADS").ok()?.parse().ok().filter(|count| *count > 0);
    arguments.test_threads = arguments.test_threads.or_else(threads);
    if filters.len() < 2 {
        return Arguments { filter: filters.pop(), ..arguments };
    }
    // There is room for only one filter, but for any number of names to skip.
    let with_filter = |filter| Arguments { filter: Some(filter), ..arguments.clone() };
    let each: Vec<Arguments> = filters.into_iter().map(with_filter).collect();
    let unwanted = trials.iter().filter(|trial| each.iter().all(|it| it.is_filtered_out(trial)));
    let skip = unwanted.map(|trial| trial.name().to_owned()).collect();
    Arguments { exact: true, skip, ..arguments }
}

/// The program with its options, and the filters.
fn split(mut words: impl Iterator<Item = String>) -> (Vec<String>, Vec<String>) {
    let (mut options, mut filters) = (Vec::from_iter(words.next()), Vec::new());
    while let Some(word) = words.next() {
        if OPTIONS_WITH_A_VALUE.contains(&word.as_str()) {
            options.push(word);
            options.extend(words.next());
        } else if word.starts_with('-') {
            options.push(word);
        } else {
            filters.push(word);
        }
    }
    (options, filters)
}
