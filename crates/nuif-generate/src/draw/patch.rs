//! A patch: operations, and the transactions around them.

use nuif_document::{Document, Patch, Transaction};
use nuif_property::{Source, Step};

use super::operation::operation;
use super::scalar::free_id;
use crate::settings::PatchSettings;
use crate::world::World;

/// `base` is the world's document as it is now.
pub(crate) fn patch(
    src: &mut Source,
    mut world: World,
    base: &Document,
    settings: PatchSettings,
) -> Patch {
    world.begin_patch();
    let mut patch = Patch::default();
    src.steps(settings.operations.range(), |src| {
        let begun = transactions(src, patch.transactions.len());
        let Some(operation) = operation(src, &mut world, settings.kinds) else {
            return Step::Skipped;
        };
        world.budget.spend_detail();
        patch.transactions.extend(begun);
        match patch.transactions.last_mut() {
            Some(open) => open.operations.push(operation),
            None => patch.transactions.push(Transaction::new(0, [operation])),
        }
        Step::Taken
    });
    if src.chance(0.1) {
        patch.base_revision = base.canonical_hash().ok();
    }
    patch
}

/// The transactions that begin before an operation. Of two, the first stays empty.
fn transactions(src: &mut Source, earlier: usize) -> Vec<Transaction> {
    src.variant(&[40, 7, 1], |src, count| {
        let begin = |made| Transaction::new(free_id(src, made, |_| false), []);
        (earlier.saturating_sub(1)..).take(count).map(begin).collect()
    })
}
