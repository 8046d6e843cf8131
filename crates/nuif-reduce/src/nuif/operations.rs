//! A patch as one list of operations, whatever its transactions.

use nuif_document::{Anchor, Entity, EntityId, Operation, Patch};

pub(super) fn all_mut(patch: &mut Patch) -> impl Iterator<Item = &mut Operation> {
    patch.transactions.iter_mut().flat_map(|transaction| &mut transaction.operations)
}

/// Keeps the operations that `stay`, given their positions in the whole patch.
pub(super) fn retain(patch: &mut Patch, mut stay: impl FnMut(usize, &mut Operation) -> bool) {
    let mut positions = 0..;
    for transaction in &mut patch.transactions {
        let operations = &mut transaction.operations;
        operations.retain_mut(|it| positions.next().is_some_and(|position| stay(position, it)));
    }
}

/// Where an operation puts an entity: the parent and the anchor.
pub(super) fn place_mut(operation: &mut Operation) -> Option<(&mut Option<EntityId>, &mut Anchor)> {
    match operation {
        Operation::Insert { parent, anchor, .. }
        | Operation::RestoreSubtree { parent, anchor, .. }
        | Operation::Move { new_parent: parent, anchor, .. } => Some((parent, anchor)),
        _ => None,
    }
}

/// The entities that a patch brings along.
pub(super) fn entities_mut(patch: &mut Patch) -> impl Iterator<Item = &mut Entity> {
    all_mut(patch).flat_map(|operation| match operation {
        Operation::Insert { entity, .. } => std::slice::from_mut(entity),
        Operation::RestoreSubtree { entities, .. } => entities,
        _ => &mut [],
    })
}

/// How many entities an operation brings along.
pub(super) fn entity_count(operation: &Operation) -> usize {
    match operation {
        Operation::Insert { .. } => 1,
        Operation::RestoreSubtree { entities, .. } => entities.len(),
        _ => 0,
    }
}
