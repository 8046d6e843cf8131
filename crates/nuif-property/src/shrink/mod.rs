//! The shrinker: passes propose edits of the tape, and each accepted one is strictly simpler.

mod attempt;
mod delete;
mod floats;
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
    ("sort", order::sort_siblings),
    ("lower", values::lower_each),
];

/// Passes that try many things for little gain. They run only when the routine ones have stalled.
const ON_STALL: &[Pass] = &[
    ("delete each", delete::delete_each),
    ("join lists", order::join_lists),
    ("merge targets", references::merge_targets),
    ("delete and renumber", delete::delete_and_renumber),
    ("delete runs", delete::delete_runs),
    ("fold steps", references::fold_steps),
    ("switch variants", subtrees::switch_variants),
    ("hoist any", subtrees::hoist_any),
    ("delete pairs", delete::delete_pairs),
    ("redistribute", pairs::redistribute),
    ("lower pairs", pairs::lower_pairs),
    ("move elements", order::move_elements),
    ("swap", order::swap_siblings),
    ("swap targets", references::swap_targets),
    ("probe values", values::probe_values),
];

impl Shrinker<'_> {
    /// Shrinks until no pass makes progress, or a limit is reached.
    pub(crate) fn shrink(mut self) -> Shrunk {
        loop {
            let improved = ROUTINE.iter().filter(|pass| self.improves_with(pass)).count();
            if improved == 0 && !ON_STALL.iter().any(|pass| self.improves_with(pass)) {
                return self.finish();
            }
        }
    }

    fn improves_with(&mut self, (name, pass): &Pass) -> bool {
        let _span = tracing::debug_span!("pass", name).entered();
        let before = self.accepted();
        if self.begin_pass(name) {
            pass(self);
        }
        self.accepted() > before
    }
}
