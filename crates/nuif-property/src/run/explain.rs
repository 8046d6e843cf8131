//! Finding the inputs of a minimal case whose values do not matter.

use crate::case::{Cause, Execute, Fallible, Run, Verdict};
use crate::shrink::Others;
use crate::source::Journal;
use crate::supply::{CaseSeed, Repair, Script};
use crate::tape::{Draft, Tree};

/// Variations that an input must survive for the report to say that it does not matter.
const VARIATIONS: u64 = 20;
const MOST_EXPLAINED: usize = 16;

/// The spans of the inputs that can take other values without curing the failure. Any other failure
/// that this meets is added to `others`.
pub(super) fn free_inputs(
    host: &mut dyn Execute,
    run: &Run,
    cause: &Cause,
    others: &mut Others,
) -> Fallible<Vec<usize>> {
    let _span = tracing::info_span!("explain").entered();
    let tree = Tree::new(run.tape.clone());
    // An input that shrinking left above its simplest value does matter.
    let has_choice = |node: &usize| tree.subtree(*node).iter().any(|node| node.min < node.max);
    let simplest =
        run.journal.inputs().map(|input| input.node).filter(|node| tree.is_simplest(*node));
    let mut free = Vec::new();
    for node in simplest.filter(has_choice).take(MOST_EXPLAINED) {
        free.extend(survives_variations(host, &tree, node, cause, others)?.then_some(node));
    }
    Ok(free)
}

fn survives_variations(
    host: &mut dyn Execute,
    tree: &Tree,
    node: usize,
    cause: &Cause,
    others: &mut Others,
) -> Fallible<bool> {
    let script =
        Script::candidate(Draft::of(tree).randomize(node).build(), Repair::UpTo(tree.len()));
    let mut varied = 0;
    for bits in 0..VARIATIONS {
        let seed = CaseSeed { bits, index: u64::MAX };
        let run = host.run(script.clone().seeded(seed), Journal::default())?;
        others.note(&run, cause);
        match run.verdict {
            Verdict::Reject(_) => {}
            verdict if verdict.fails_with(cause) => varied += u64::from(run.tape != tree.nodes()),
            _ => return Ok(false),
        }
    }
    Ok(varied >= VARIATIONS / 5)
}
