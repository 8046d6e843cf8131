//! The phase that runs fresh cases: in a worker, on this thread, or on several.

use std::sync::Arc;
use std::{mem, thread};

use super::session::Session;
use super::settings::{DEFAULT_CASES, Settings};
use super::{Runner, Test};
use crate::case::{Executor, Failure, Fallible};
use crate::search::{Aim, Crew, Ending, Search, Statistics};
use crate::supply::Script;

/// No more cases than this are ever under way at once.
const MOST_THREADS: usize = 64;

/// A failing case. The script gives it again.
pub(super) type Finding = (Script, Failure);

/// Runs fresh cases until the budget ends or one fails.
pub(super) fn generate(session: &mut Session) -> Fallible<Option<Finding>> {
    let Settings { cases, time, .. } = *session.settings;
    let search = Search {
        seed: session.report.seed,
        cases: cases.unwrap_or(if time.is_some() { u64::MAX } else { DEFAULT_CASES }),
        time,
        aim: if cases.is_none() && time.is_none() { Aim::Cover } else { Aim::Spend },
        interest: session.interest.clone(),
        seeds: mem::take(&mut session.seeds),
    };
    let (statistics, finding) = run(session, search)?;
    session.report.statistics = statistics;
    Ok(finding)
}

/// Fails the run if a label is rarer than `cover` asked for.
pub(super) fn check_coverage(session: &mut Session) -> Fallible<Option<Finding>> {
    let settings = session.settings;
    let first = session.report.statistics.clone();
    let mut missed = Vec::from_iter(&settings.coverage);
    missed.retain(|(label, share)| first.shortfall(label, *share).is_some());
    if missed.is_empty() {
        return Ok(None);
    }
    // A label such as "empty" may be common and yet fit only one case, which has run only once. So
    // the verdict comes from cases that are free to repeat.
    let enough = settings.cases.unwrap_or(DEFAULT_CASES).min(DEFAULT_CASES);
    let (seed, cases) = (!session.report.seed, first.passed.max(enough));
    let (survey, finding) = run(
        session,
        Search {
            seed,
            cases,
            time: settings.time,
            aim: Aim::Survey,
            interest: None,
            seeds: Vec::new(),
        },
    )?;
    let shortfalls = missed.iter().filter_map(|(label, share)| survey.shortfall(label, *share));
    // A slow machine must not fail the test by leaving too few cases to judge.
    if settings.time.is_some() && survey.passed < enough {
        session.report.warnings.extend(shortfalls.map(|it| format!("{it}, but time ran out")));
    } else if finding.is_none() {
        session.report.problems.extend(shortfalls);
    }
    Ok(finding)
}

fn run(session: &mut Session, search: Search) -> Fallible<(Statistics, Option<Finding>)> {
    let _span = tracing::info_span!("generate").entered();
    let threads = session.settings.threads.filter(|threads| *threads > 1);
    let (statistics, ending) = match threads.zip(session.settings.test) {
        Some((threads, test)) if session.host.worker.is_none() => {
            on_threads(search, threads, test, &mut session.host.local)
        }
        Some(_) if search.aim != Aim::Survey => {
            session.warn("isolated cases run on one thread, so that a crash has one cause".into());
            session.host.search(search)?
        }
        _ => session.host.search(search)?,
    };
    let mut finding = None;
    match ending {
        Ending::Failure(script, failure) => finding = Some((*script, *failure)),
        Ending::Problem(problem) => session.report.problems.push(problem),
        Ending::Budget => {}
    }
    Ok((statistics, finding))
}

/// Each thread starts the property for itself, so neither it nor its inputs need be `Send`.
fn on_threads(
    search: Search,
    threads: usize,
    test: Test,
    executor: &mut Executor,
) -> (Statistics, Ending) {
    let crew = Arc::new(Crew::new(search, executor.draws()));
    thread::scope(|scope| {
        for _ in 1..threads.min(MOST_THREADS) {
            let runner = Runner(Settings { crew: Some(Arc::clone(&crew)), ..Settings::default() });
            let thread = thread::Builder::new().name(test.name().to_owned());
            // If the system has no more threads, fewer make the same search.
            let _ = thread.spawn_scoped(scope, move || (test.property)(runner));
        }
        crew.work(executor);
    });
    crew.finish()
}
