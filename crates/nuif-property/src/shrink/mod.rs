//! The shrinker: passes propose edits of the tape, and each accepted one is strictly simpler.

mod attempt;
mod deal;
mod delete;
mod floats;
mod order;
mod pairs;
mod references;
mod search;
mod steps;
mod subtrees;
mod values;

pub(crate) use attempt::{Limits, Shrinker, Shrunk};

type Pass = (&'static str, fn(&mut Shrinker<'_>));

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
    ("release targets", |shrinker| shrinker.with_pools(references::release_targets)),
    ("delete and renumber", delete::delete_and_renumber),
    ("delete runs", delete::delete_runs),
    ("fold steps", |shrinker| shrinker.with_pools(steps::fold_steps)),
    ("fold prefixes", |shrinker| shrinker.with_pools(steps::fold_prefixes)),
    ("switch variants", subtrees::switch_variants),
    ("delete pairs", delete::delete_pairs),
    ("redistribute", pairs::redistribute),
    ("borrow", pairs::borrow),
    ("lower pairs", pairs::lower_pairs),
    ("scale pairs", pairs::scale_pairs),
    ("swap values", values::swap_values),
    ("move elements", order::move_elements),
    ("exchange steps", |shrinker| shrinker.with_pools(references::exchange_steps)),
    ("fuse steps", |shrinker| shrinker.with_pools(steps::fuse_steps)),
    ("absorb steps", steps::absorb_steps),
    ("narrow variants", subtrees::narrow_variants),
    ("probe values", values::probe_values),
    ("deal", deal::deal),
];

/// The name of every pass, for the benchmark that leaves each out in turn.
pub fn pass_names() -> Vec<&'static str> {
    ROUTINE.iter().chain(ON_STALL).map(|(name, _)| *name).collect()
}

impl Shrinker<'_> {
    /// Shrinks until no pass makes progress, or a limit is reached.
    pub(crate) fn shrink(mut self) -> Shrunk {
        loop {
            let improved =
                ROUTINE.iter().filter(|(name, pass)| self.improves_with(name, pass)).count();
            if improved == 0 && !ON_STALL.iter().any(|(name, pass)| self.improves_with(name, pass))
            {
                return self.finish();
            }
        }
    }

    fn with_pools(&mut self, pass: fn(&mut Shrinker<'_>)) {
        if self.tree().has_pools() {
            pass(self);
        }
    }

    fn improves_with(&mut self, name: &'static str, pass: impl FnOnce(&mut Shrinker<'_>)) -> bool {
        let _span = tracing::debug_span!("pass", name).entered();
        let before = self.accepted();
        if self.begin_pass(name) {
            pass(self);
        }
        self.accepted() > before
    }
}
