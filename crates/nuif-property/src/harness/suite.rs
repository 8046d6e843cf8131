//! One run of the tests, with what libtest can do and libtest-mimic cannot: shuffling, stopping at a
//! failure, and timing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, thread};

use libtest_mimic::{Completion, Conclusion, Failed, Trial};
use tempfile::NamedTempFile;

use super::arguments::{Arguments, Timing, Usage};
use super::entry::{Entry, Outcome};
use super::junit;
use crate::run::Test;

pub(super) fn run(mut entries: Vec<Entry>, arguments: &Arguments) -> Usage<Conclusion> {
    entries.sort_by(|left, right| left.name.cmp(&right.name));
    if let Some(seed) = arguments.shuffle_seed.filter(|_| !arguments.mimic.list) {
        eprintln!("shuffle seed: {seed}");
        entries.sort_by_cached_key(|it| {
            <[u8; 32]>::from(blake3::hash(format!("{seed} {}", it.name).as_bytes()))
        });
    }

    // libtest-mimic has room for only one filter, but for any number of names to skip.
    let unwanted =
        entries.iter().filter(|it| !arguments.selects(&it.name, it.test.expected_panic.is_some()));
    let skip = unwanted.map(|entry| entry.name.clone()).collect();
    let mut mimic = libtest_mimic::Arguments { exact: true, skip, ..arguments.mimic.clone() };
    // It cannot be silenced either, so its text goes to a file when the output has to be XML.
    let unread = arguments.writes_junit.then(NamedTempFile::new).transpose()?;
    if let Some(file) = &unread {
        mimic.logfile.get_or_insert(file.path().to_string_lossy().into_owned());
    }

    let Arguments { fails_fast, timing, .. } = *arguments;
    let suite = Arc::new(Suite { fails_fast, timing, outcomes: Mutex::default() });
    let trials = entries.into_iter().map(|entry| {
        let (suite, is_ignored) = (Arc::clone(&suite), entry.test.is_ignored);
        Trial::ignorable_test(entry.name.clone(), move || suite.run(entry))
            .with_ignored_flag(is_ignored)
    });
    let conclusion = libtest_mimic::run(&mimic, trials.collect());
    if arguments.writes_junit {
        println!("{}", junit::document(&suite.outcomes(), conclusion.num_ignored));
    }
    Ok(conclusion)
}

struct Suite {
    fails_fast: bool,
    timing: Timing,
    outcomes: Mutex<Vec<Outcome>>,
}

impl Suite {
    fn run(&self, Entry { name, test, body }: Entry) -> Result<Completion, Failed> {
        if self.fails_fast && self.outcomes().iter().any(|it| it.verdict.is_err()) {
            return Ok(Completion::ignored_with("an earlier test failed"));
        }
        let start = Instant::now();
        // As under libtest, a test has a thread of its name, with fresh thread-locals and the usual stack.
        let thread = thread::Builder::new().name(name.clone()).spawn(body)?;
        // The panic hook has already shown any panic that gets this far.
        let mut verdict = thread.join().unwrap_or(Err(Failed::without_message()));
        let time = start.elapsed();
        if self.timing != Timing::Silent {
            eprintln!("{name} <{:.3}s>", time.as_secs_f64());
        }
        if self.timing == Timing::Ensured {
            verdict = verdict.and_then(|()| ensure_time(&test, time));
        }
        self.outcomes().push(Outcome { name, test, time, verdict: verdict.clone() });
        verdict.map(|()| Completion::Completed)
    }

    fn outcomes(&self) -> MutexGuard<'_, Vec<Outcome>> {
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// libtest's variables hold two times in milliseconds: one for a warning, and then the limit.
fn ensure_time(test: &Test, time: Duration) -> Result<(), Failed> {
    let (variable, default) = match test.scratch_dir {
        Some(_) => ("RUST_TEST_TIME_INTEGRATION", "500,1000"),
        None => ("RUST_TEST_TIME_UNIT", "50,100"),
    };
    let times = env::var(variable).unwrap_or_else(|_| default.to_owned());
    match times.split_once(',').and_then(|(_, limit)| limit.parse().ok()) {
        Some(limit) if time < Duration::from_millis(limit) => Ok(()),
        Some(limit) => Err(format!("time limit exceeded: {variable} allows {limit} ms").into()),
        None => {
            Err(format!("{variable} is {times:?}: expected two times, such as {default}").into())
        }
    }
}
