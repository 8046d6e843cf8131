//! The shrinker: passes propose edits of the tape, and each accepted one is strictly simpler.

mod delete;
mod floats;
mod order;
mod others;
mod pairs;
mod rebranch;
mod references;
mod search;
mod shrinker;
mod shuffle;
mod steps;
mod subtrees;
mod values;

pub(crate) use self::others::Others;
pub(crate) use self::shrinker::{Plan, Shrinker, Shrunk};
use crate::case::Fallible;

type Pass = (&'static str, fn(&mut Shrinker));

/// Cheap passes that do most of the work: structure first, then values.
const ROUTINE: &[Pass] = &[
    ("prune", subtrees::prune),
    ("lower together", values::lower_together),
    ("transfer", pairs::transfer),
    ("sort", order::sort_siblings),
    ("lower", values::lower_each),
];

/// Passes that try many things for little gain. They run only when the routine ones have stalled.
const ON_STALL: &[Pass] = &[
    ("delete each", delete::delete_each),
    ("delete in twins", delete::delete_in_twins),
    ("flatten lists", order::flatten_lists),
    ("join lists", order::join_lists),
    ("release targets", |shrinker| with_pools(shrinker, references::release_targets)),
    ("delete and renumber", delete::delete_and_renumber),
    ("delete runs", delete::delete_runs),
    ("fold steps", |shrinker| with_pools(shrinker, steps::fold_steps)),
    ("fold prefixes", |shrinker| with_pools(shrinker, steps::fold_prefixes)),
    ("rebranch", rebranch::rebranch),
    ("switch variants", subtrees::switch_variants),
    ("delete pairs", delete::delete_pairs),
    ("redistribute", pairs::redistribute),
    ("borrow", pairs::borrow),
    ("lower pairs", pairs::lower_pairs),
    ("scale pairs", pairs::scale_pairs),
    ("swap values", values::swap_values),
    ("move elements", order::move_elements),
    ("exchange steps", |shrinker| with_pools(shrinker, references::exchange_steps)),
    ("fuse steps", |shrinker| with_pools(shrinker, steps::fuse_steps)),
    ("absorb steps", steps::absorb_steps),
    ("narrow variants", subtrees::narrow_variants),
    ("probe values", values::probe_values),
    ("shuffle", shuffle::shuffle),
];

/// The name of every pass, for the benchmark that leaves each out in turn.
#[cfg(feature = "__benchmark")]
pub fn pass_names() -> Vec<&'static str> {
    ROUTINE.iter().chain(ON_STALL).map(|(name, _)| *name).collect()
}

/// Shrinks until no pass makes progress, or the time is up.
pub(crate) fn shrink(mut shrinker: Shrinker<'_>) -> Fallible<Shrunk> {
    loop {
        let mut improves = |(name, pass): &Pass| shrinker.improves_with(name, *pass);
        let improved = ROUTINE.iter().filter(|pass| improves(pass)).count();
        if improved == 0 && !ON_STALL.iter().any(improves) {
            return shrinker.finish();
        }
    }
}

fn with_pools(shrinker: &mut Shrinker, pass: fn(&mut Shrinker)) {
    if shrinker.tree().has_pools() {
        pass(shrinker);
    }
}
