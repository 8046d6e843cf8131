//! Replaying a stored case by name, and judging whether it is still the case that was stored.

use super::session::Session;
use crate::case::{Draws, Execute as _, Fallible, Part, Request, Run, Verdict};
use crate::source::{Journal, Rejection, named_inputs};
use crate::store::{Comparer, Unordered};
use crate::supply::{CaseSeed, Changes, Fit, Script};
use crate::tape::Named;

/// Replays that may go into finding out what was renamed. Each gets at least one level deeper.
const MOST_TRIALS: usize = 32;
/// Attempts at values for what is new, if the property rejects the simplest ones.
const SAMPLES: u64 = 64;
/// Replays in which the text of an input must stay the same, before a difference counts as drift.
const STEADY: usize = 24;

/// What a drifted case does to its test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum OnDrift {
    #[default]
    Warn,
    /// As in CI, where nobody reads warnings. A case of version 1 still only warns, since a
    /// harmless change is enough to make it drift.
    FailIfNamed,
    Fail,
}

pub(super) struct Replayed {
    /// Gives the same case again, together with the values of its fixture.
    pub(super) script: Script,
    pub(super) run: Run,
    /// How the case differs from the stored one, if it does.
    pub(super) drift: Option<String>,
}

/// `shown` holds the names and texts of the inputs as they were stored. A token has none.
pub(super) fn replay(
    session: &mut Session,
    choices: &Named,
    shown: &[(String, String)],
    journal: &Journal,
) -> Fallible<Replayed> {
    let (mut script, draws) = (Script::by_name(choices), session.host.draws());
    let mut run = |part: Part, script: &Script| {
        session.host.execute(Request::of(part, script.clone(), journal.clone()))
    };
    let mut trials = 0..if choices.labels.is_some() { MOST_TRIALS } else { 0 };
    // If it can be helped, the body does not run on values that turn out to be the wrong ones.
    while draws == Draws::First
        && trials.next().is_some()
        && script.learn(&run(Part::Inputs, &script)?.journal.changes)
    {}
    let mut last = run(Part::Whole, &script)?;
    while trials.next().is_some() && script.learn(&last.journal.changes) {
        last = run(Part::Whole, &script)?;
    }
    if let Some(better) = better_reading(&script, &last, &mut run)? {
        (script, last) = better;
    }
    let mut drift = misfit(&last, draws, !choices.nodes.is_empty()).map(str::to_owned);
    if let Verdict::Reject(cause @ (Rejection::Assumption(_) | Rejection::Filter(_))) =
        &last.verdict
    {
        drift = Some(format!("it is now rejected by {cause}"));
    } else if let Verdict::Misuse(message) = &last.verdict {
        drift = Some(format!("it now ends in a {message}"));
    } else if drift.is_none() && (journal.fixtures.is_empty() || last.verdict.failure().is_none()) {
        // A fixture that fails is worth having whatever it shows, since people edit their files.
        let part = if draws == Draws::First { Part::Inputs } else { Part::Whole };
        drift = other_input(shown, &last, || run(part, &script))?;
    }
    Ok(Replayed { script, run: last, drift })
}

/// Another way to run the case that gets further: with values for what is new that the property
/// accepts, or with a rename that makes it fail again.
fn better_reading(
    script: &Script,
    first: &Run,
    run: &mut dyn FnMut(Part, &Script) -> Fallible<Run>,
) -> Fallible<Option<(Script, Run)>> {
    // A rejected step of a machine is dropped, which shows in the fit.
    let is_refused = |run: &Run| match &run.verdict {
        Verdict::Reject(cause) => !matches!(cause, Rejection::Unreadable(_)),
        verdict => matches!(verdict, Verdict::Pass) && run.fit == Fit::Adjusted,
    };
    let changes = &first.journal.changes;
    let samples = if is_refused(first) && changes.has_new_choices { SAMPLES } else { 0 };
    for bits in 0..samples {
        let sampling = script.clone().sampling_new(CaseSeed { bits, index: bits });
        let sampled = run(Part::Whole, &sampling)?;
        if !is_refused(&sampled) {
            return Ok(Some((sampling, sampled)));
        }
    }
    for rival in
        changes.rivals.iter().take(MOST_TRIALS).filter(|_| first.verdict.failure().is_none())
    {
        let renaming = script.clone().renaming(rival);
        let renamed = run(Part::Whole, &renaming)?;
        if renamed.verdict.failure().is_some() {
            return Ok(Some((renaming, renamed)));
        }
    }
    Ok(None)
}

/// A fixture from another tool has no choices, so there is nothing for it to fit.
fn misfit(run: &Run, draws: Draws, has_choices: bool) -> Option<&'static str> {
    // Once its failure is fixed, a body that draws goes on past the end of the tape.
    let fits = run.fit == Fit::Exact || (run.fit == Fit::Extended && draws == Draws::Throughout);
    let changes = &run.journal.changes;
    Some(match run.verdict {
        Verdict::Reject(_) => "its choices no longer make a case",
        _ if has_choices && !fits => {
            "its choices no longer fit the generators, so the nearest case that does was run"
        }
        // If it still fails, it has not gone astray.
        Verdict::Pass
            if changes.is_ambiguous || (draws == Draws::First && !changes.rivals.is_empty()) =>
        {
            "its names no longer tell for certain where each of its values belongs"
        }
        _ => return None,
    })
}

/// Names an input that is not the one that the case shows.
fn other_input(
    shown: &[(String, String)],
    run: &Run,
    mut again: impl FnMut() -> Fallible<Run>,
) -> Fallible<Option<String>> {
    let inputs = named_inputs(&run.journal.entries);
    let differences = |old: &[(String, String)], changes: &Changes, unordered: Unordered| {
        Comparer { changes, unordered }.differences(old, &inputs)
    };
    // A case that fails is not run again to see whether the order of its lists varies.
    let has_failed = run.verdict.failure().is_some();
    let unordered = if has_failed { Unordered::ListsToo } else { Unordered::SetsAndMaps };
    let mut different = differences(shown, &run.journal.changes, unordered);
    // A text that differs between two replays, as a list from a hash set or a clock does, shows
    // more than the value. It is held only to what stays the same.
    for _ in 0..STEADY {
        if different.is_empty() || has_failed {
            break;
        }
        let other = named_inputs(&again()?.journal.entries);
        let varies = |index: usize, unordered: Unordered| {
            differences(&other, &Changes::default(), unordered).iter().any(|it| it.1 == index)
        };
        let beyond_order = differences(shown, &run.journal.changes, Unordered::ListsToo);
        different.retain(|pair| {
            !varies(pair.1, Unordered::SetsAndMaps)
                || (beyond_order.contains(pair) && !varies(pair.1, Unordered::ListsToo))
        });
    }
    Ok(different.first().map(|(_, new)| {
        format!("its choices now give other inputs than it shows, first for `{}`", inputs[*new].0)
    }))
}

/// Tells the user, by a warning or by failing the test.
pub(super) fn announce(session: &mut Session, choices: &Named, text: String) {
    match session.settings.on_drift {
        OnDrift::Warn => session.warn(text),
        OnDrift::FailIfNamed if choices.labels.is_none() => session.warn(text),
        _ => session.report.problems.push(text + "\n(NUIF_DRIFT=warn makes this a warning)"),
    }
}
