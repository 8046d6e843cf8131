//! The shrinker: passes propose edits of the tape, and each accepted one is strictly simpler.

mod floats;
mod lines;
mod moves;
mod numbers;
mod others;
mod pace;
mod prune;
mod rebranch;
mod relabel;
mod relations;
mod repair;
mod reschedule;
mod restart;
mod search;
mod shrinker;
mod walk;

pub(crate) use self::others::Others;
pub(crate) use self::shrinker::{Plan, Shrinker, Shrunk};
use crate::case::Fallible;

type Pass = (&'static str, fn(&mut Shrinker));

/// Cheap passes that do most of the work: structure first, then values.
const ROUTINE: &[Pass] = &[
    ("prune", prune::prune),
    ("gather", lines::gather),
    ("sort", moves::sort),
    ("lower", numbers::lower),
];

/// Passes that try many things for little gain. They run only when the routine ones have stalled.
const ON_STALL: &[Pass] = &[
    ("walk", walk::walk),
    ("delete and repair", repair::delete_and_repair),
    ("rebranch", rebranch::rebranch),
    ("move", moves::move_parts),
    ("lower along lines", lines::lower_along_lines),
    ("relabel", relabel::relabel),
    ("scan", numbers::scan),
    ("restart", restart::restart),
];

/// The name of every pass, for the benchmark that leaves each out in turn.
#[cfg(feature = "__benchmark")]
pub fn pass_names() -> Vec<&'static str> {
    ROUTINE.iter().chain(ON_STALL).map(|(name, _)| *name).collect()
}

/// Shrinks until no pass makes progress, the gains become too small, or the time is up.
pub(crate) fn shrink(mut shrinker: Shrinker<'_>) -> Fallible<Shrunk> {
    loop {
        let mut improves = |(name, pass): &Pass| shrinker.improves_with(name, *pass);
        let improved = ROUTINE.iter().filter(|pass| improves(pass)).count();
        if improved == 0 && !ON_STALL.iter().any(improves) {
            return shrinker.finish();
        }
    }
}
