//! Finding the inputs of a minimal case whose values do not matter.

use super::session::Session;
use crate::execute::{Cause, Execute as _, Run, Verdict};
use crate::sample::CaseSeed;
use crate::source::{Journal, Leeway, Script};
use crate::tape::{Draft, Tree};

/// Variations that an input must survive for the report to say that it does not matter.
const VARIATIONS: u64 = 20;
const MOST_EXPLAINED: usize = 16;

impl Session<'_> {
    /// The spans of the inputs that can take other values without curing the failure.
    pub(super) fn free_inputs(&mut self, run: &Run, cause: &Cause) -> Vec<usize> {
        let _span = tracing::info_span!("explain").entered();
        let tree = Tree::new(run.tape.clone());
        // An input that shrinking left above its simplest value does matter.
        let has_choice = |node: &usize| tree.subtree(*node).iter().any(|node| node.min < node.max);
        let simplest =
            run.journal.inputs().map(|input| input.node).filter(|node| tree.is_simplest(*node));
        let candidates = simplest.filter(has_choice).take(MOST_EXPLAINED);
        candidates.filter(|node| self.survives_variations(&tree, *node, cause)).collect()
    }

    fn survives_variations(&mut self, tree: &Tree, node: usize, cause: &Cause) -> bool {
        let script =
            Script::candidate(Draft::of(tree).randomize(node).build(), Leeway::Invent(tree.len()));
        let mut varied = 0;
        for bits in 0..VARIATIONS {
            let seed = CaseSeed { bits, index: u64::MAX };
            let run = self.executor.run(script.clone().seeded(seed), Journal::default());
            match run.verdict {
                Verdict::Reject(_) => {}
                verdict if verdict.fails_with(cause) => {
                    varied += u64::from(run.tape != tree.nodes())
                }
                _ => return false,
            }
        }
        varied >= VARIATIONS / 5
    }
}
