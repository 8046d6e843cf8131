//! The walk over a patch.

use nuif_document::{Anchor, Axis, Operation, Patch};

use super::name::Space;
use super::{Role, Walk, Walker, words};
use crate::nuif::Case;

impl Walk for Case {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        self.document.walk(walker);
        self.patches_mut().for_each(|patch| patch.walk(walker));
    }
}

impl Walk for Patch {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        for transaction in &mut self.transactions {
            transaction.operations.retain_mut(|it| walker.scope(|walker| it.walk(walker)));
            walker.field(&mut transaction.id);
        }
        walker.field_with(&mut self.base_revision, None, |_, _| {});
    }
}

impl Walk for Operation {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        use Operation::*;

        if let Some(simpler) = simpler_kind(self) {
            walker.choose(self, &[simpler]);
        }
        // Walks the subject of the operation, and then its arguments as fields.
        macro_rules! walk {
            ($subject:expr $(, $argument:expr)*) => {{
                $subject.walk(walker);
                $(walker.field($argument);)*
            }};
        }
        match self {
            Insert { parent, anchor, entity } => walk!(entity, parent, anchor),
            Remove { entity } => walk!(entity),
            Move { entity, new_parent, anchor } => walk!(entity, new_parent, anchor),
            RestoreSubtree { parent, anchor, root, entities, relations } => {
                walker.id(Role::Defines, Space::Entity, &mut root.0);
                entities.retain_mut(|entity| walker.scope(|walker| entity.walk(walker)));
                walk!(relations, parent, anchor);
            }
            Rename { entity, name } => walk!(entity, name),
            SetSize { entity, axis, value } => walk!(entity, axis, value),
            SetLayout { entity, value } => walk!(entity, value),
            SetGridPlacement { entity, value } => walk!(entity, value),
            SetPosition { entity, value } => walk!(entity, value),
            SetFill { entity, value } => walk!(entity, value),
            SetText { entity, value } => walk!(entity, value),
            SetImage { entity, value } => walk!(entity, value),
            SetUnknownPayload { entity, payload: _ } => walk!(entity),
            BindAssetResource { asset, digest } => {
                asset.walk(walker);
                walker.digest(digest);
            }
            SetExtensionDeclarations { value } => walk!(value),
            SetValue { entity, key, value } => {
                entity.walk(walker);
                key.walk(walker);
                value.walk(walker);
            }
            RemoveValue { entity, key } => {
                entity.walk(walker);
                key.walk(walker);
            }
            SetExtension { entity, namespace, payload } => {
                entity.walk(walker);
                walker.namespace(Role::Refers, namespace);
                payload.walk(walker);
            }
            RemoveExtension { entity, namespace } => {
                entity.walk(walker);
                walker.namespace(Role::Refers, namespace);
            }
            SetToken { token } => walk!(token),
            RemoveToken { token } => walk!(token),
            SetAsset { asset } => walk!(asset),
            RemoveAsset { asset } => walk!(asset),
            _ => {}
        }
    }
}

/// An operation with fewer arguments that has a part of the same effect.
fn simpler_kind(operation: &Operation) -> Option<Operation> {
    use Operation::*;

    match *operation {
        Move { entity, .. } => Some(Remove { entity }),
        RestoreSubtree { parent, anchor, ref entities, .. } => match &entities[..] {
            [entity] => Some(Insert { parent, anchor, entity: entity.clone() }),
            _ => None,
        },
        _ => None,
    }
}

impl Walk for Anchor {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        if let Self::After(sibling) = self {
            sibling.walk(walker);
        }
    }
}

words!(Axis);
