//! A patch: operations, and the transactions around them.

use nuif_document::{Document, Operation, Patch, Transaction};
use nuif_property::{Generator, Source, Step, ints};

use super::operation::operation;
use super::scalar::free_id;
use crate::settings::{Counts, Kinds, PatchSettings};
use crate::world::World;

const MOST_CUTS: usize = 3;

/// `base` is the world's document as it is now.
pub(crate) fn patch(
    src: &mut Source,
    world: &mut World,
    base: &Document,
    settings: PatchSettings,
) -> Patch {
    world.begin_patch();
    let mut patch = Patch::default();
    add_sound(src, world, &mut patch, settings.operations, settings.kinds, transactions);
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
    let uncut: Begin = |_, _| Vec::new();
    // The first operation is a special case for an editor, so the middle often comes first.
    let max = [operations.max, 0][src.weighted_branch(&[2, 1])];
    add_sound(src, world, &mut patch, Counts { min: 0, max }, kinds, uncut);
    let rest = operations.after(patch.operations().count());
    src.steps(1..=1, |src| middle(src, world, &mut patch).map_or(Step::Skipped, |()| Step::Taken));
    let mut start = patch.clone();
    add_sound(src, world, &mut patch, rest, kinds, uncut);

    // Transactions are drawn last, so that one outlives the operation with which it began.
    let (length, mut made) = (patch.operations().count(), 0);
    src.repeat(0..=MOST_CUTS, |src| {
        let (index, id) = (ints(0..=length).generate(src), free_id(src, made, |_| false));
        made += 1;
        cut(&mut patch, index, id);
        cut(&mut start, index, id);
    });
    (patch, start)
}

/// Ends the last transaction after `index` operations, or all it has, and gives the rest to a new one.
fn cut(patch: &mut Patch, index: usize, id: u128) {
    let Some(Transaction { operations, .. }) = patch.transactions.last_mut() else { return };
    let rest = operations.split_off(index.min(operations.len()));
    patch.transactions.push(Transaction::new(id, rest));
}

/// Draws the transactions that begin before an operation.
type Begin = fn(&mut Source, &Patch) -> Vec<Transaction>;

/// Adds operations that each apply and leave the document valid.
fn add_sound(
    src: &mut Source,
    world: &mut World,
    patch: &mut Patch,
    count: Counts,
    kinds: Kinds,
    begin: Begin,
) {
    src.steps(count.range(), |src| {
        let begun = begin(src, patch);
        let Some(operation) = operation(src, world, kinds) else { return Step::Skipped };
        world.budget.spend_detail();
        patch.transactions.extend(begun);
        add(patch, operation);
        Step::Taken
    });
}

/// Adds an operation to the last transaction.
pub(super) fn add(patch: &mut Patch, operation: Operation) {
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
