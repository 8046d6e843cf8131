//! A patch: operations, and the transactions around them.

use nuif_document::{Document, Operation, Patch, Transaction};
use nuif_property::{Source, Step};

use super::operation::operation;
use super::scalar::free_id;
use crate::settings::{Counts, Kinds, PatchSettings};
use crate::world::World;

/// `base` is the world's document as it is now.
pub(crate) fn patch(
    src: &mut Source,
    world: &mut World,
    base: &Document,
    settings: PatchSettings,
) -> Patch {
    world.begin_patch();
    let mut patch = Patch::default();
    add_sound(src, world, &mut patch, settings.operations, settings.kinds);
    add_revision(src, &mut patch, base);
    patch
}

/// A patch whose sound operations come before and after those that `middle` adds. If `middle` gives
/// `None` it is drawn again. Also gives the patch as it was when `middle` had done its part.
pub(super) fn patch_around(
    src: &mut Source,
    world: &mut World,
    PatchSettings { operations, kinds }: PatchSettings,
    mut middle: impl FnMut(&mut Source, &mut World, &mut Patch) -> Option<()>,
) -> (Patch, Patch) {
    world.begin_patch();
    let mut patch = Patch::default();
    add_sound(src, world, &mut patch, Counts { min: 0, ..operations }, kinds);
    let rest = operations.after(patch.operations().count());
    src.steps(1..=1, |src| middle(src, world, &mut patch).map_or(Step::Skipped, |()| Step::Taken));
    let start = patch.clone();
    add_sound(src, world, &mut patch, rest, kinds);
    (patch, start)
}

/// Adds operations that each apply and leave the document valid.
fn add_sound(src: &mut Source, world: &mut World, patch: &mut Patch, count: Counts, kinds: Kinds) {
    src.steps(count.range(), |src| {
        let begun = transactions(src, patch);
        let Some(operation) = operation(src, world, kinds) else { return Step::Skipped };
        world.budget.spend_detail();
        append(patch, begun, operation);
        Step::Taken
    });
}

/// Adds an operation to the open transaction or to a new one.
pub(super) fn add(src: &mut Source, patch: &mut Patch, operation: Operation) {
    let begun = transactions(src, patch);
    append(patch, begun, operation);
}

fn append(patch: &mut Patch, begun: Vec<Transaction>, operation: Operation) {
    patch.transactions.extend(begun);
    match patch.transactions.last_mut() {
        Some(open) => open.operations.push(operation),
        None => patch.transactions.push(Transaction::new(0, [operation])),
    }
}

/// Now and then, says which document the patch is for.
pub(super) fn add_revision(src: &mut Source, patch: &mut Patch, base: &Document) {
    if src.chance(0.1) && patch.base_revision.is_none() {
        patch.base_revision = base.canonical_hash().ok();
    }
}

/// The transactions that begin before an operation. Of two, the first stays empty.
fn transactions(src: &mut Source, patch: &Patch) -> Vec<Transaction> {
    src.variant(&[40, 7, 1], |src, count| {
        let begin = |made| Transaction::new(free_id(src, made, |_| false), []);
        (patch.transactions.len().saturating_sub(1)..).take(count).map(begin).collect()
    })
}
