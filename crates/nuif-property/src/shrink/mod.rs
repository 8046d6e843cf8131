//! The shrinker: passes propose edits of the tape, and each accepted one is strictly simpler.

mod attempt;
mod deal;
mod delete;
mod floats;
mod momentum;
mod order;
mod pairs;
mod references;
mod search;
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
    ("join lists", order::join_lists),
    ("merge targets", references::merge_targets),
    ("release targets", references::release_targets),
    ("delete and renumber", delete::delete_and_renumber),
    ("delete runs", delete::delete_runs),
    ("fold steps", references::fold_steps),
    ("fold prefixes", references::fold_prefixes),
    ("switch variants", subtrees::switch_variants),
    ("hoist any", subtrees::hoist_any),
    ("delete pairs", delete::delete_pairs),
    ("redistribute", pairs::redistribute),
    ("borrow", pairs::borrow),
    ("lower pairs", pairs::lower_pairs),
    ("scale pairs", pairs::scale_pairs),
    ("move elements", order::move_elements),
    ("swap", order::swap_alike),
    ("swap targets", references::swap_targets),
    ("absorb steps", references::absorb_steps),
    ("reorder makers", references::reorder_makers),
    ("fuse steps", references::fuse_steps),
    ("probe values", values::probe_values),
    ("deal", deal::deal),
];

impl Shrinker<'_> {
    /// Shrinks until no pass makes progress, or a limit is reached.
    pub(crate) fn shrink(mut self) -> Shrunk {
        loop {
            let before = self.tree();
            let improved =
                ROUTINE.iter().filter(|(name, pass)| self.improves_with(name, pass)).count();
            if improved == 0 && !ON_STALL.iter().any(|(name, pass)| self.improves_with(name, pass))
            {
                return self.finish();
            }
            self.improves_with("keep going", |shrinker| momentum::keep_going(shrinker, &before));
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
