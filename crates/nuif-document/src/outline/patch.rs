//! A patch as one operation a line.

use std::fmt::{self, Debug, Display, Formatter};

use super::show::Show;
use crate::{Anchor, EntityId, Operation, Patch, Transaction};

/// One operation a line, without defaults. A lone transaction with id 0 gets no heading.
impl Display for Patch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("patch")?;
        if let Some(revision) = &self.base_revision {
            write!(f, " base_revision={revision}")?;
        }
        match self.transactions.as_slice() {
            [Transaction { id: 0, operations }] if !operations.is_empty() => {
                operations.iter().try_for_each(|operation| write!(f, "\n  {operation}"))
            }
            transactions => transactions.iter().try_for_each(|Transaction { id, operations }| {
                write!(f, "\n  transaction {id}")?;
                operations.iter().try_for_each(|operation| write!(f, "\n    {operation}"))
            }),
        }
    }
}

/// The same lines as `Display`.
impl Debug for Patch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use Operation::*;

        write!(f, "{} ", self.kind())?;
        match self {
            Insert { parent, anchor, entity } => {
                write!(f, "{} into {} {anchor}", entity.show(), list(*parent))
            }
            Remove { entity } => write!(f, "{entity}"),
            Move { entity, new_parent, anchor } => {
                write!(f, "{entity} into {} {anchor}", list(*new_parent))
            }
            RestoreSubtree { parent, anchor, root, entities, relations } => {
                write!(f, "{root} into {} {anchor} entities={}", list(*parent), entities.show())?;
                match relations.as_slice() {
                    [] => Ok(()),
                    _ => write!(f, " relations={}", relations.show()),
                }
            }
            Rename { entity, name } => write!(f, "{entity} {}", name.show()),
            SetSize { entity, axis, value } => write!(f, "{entity} {axis} {}", value.show()),
            SetLayout { entity, value } => write!(f, "{entity} {}", value.show()),
            SetGridPlacement { entity, value } => write!(f, "{entity} {}", value.show()),
            SetPosition { entity, value } => write!(f, "{entity} {}", value.show()),
            SetFill { entity, value } => write!(f, "{entity} {}", value.show()),
            SetText { entity, value } => write!(f, "{entity} {}", value.show()),
            SetImage { entity, value } => write!(f, "{entity} {}", value.show()),
            SetUnknownPayload { entity, payload } => write!(f, "{entity} {}", payload.show()),
            BindAssetResource { asset, digest } => write!(f, "{asset} {}", digest.show()),
            SetExtensionDeclarations { value } => f.write_str(&value.show()),
            SetValue { entity, key, value } => write!(f, "{entity} {key:?} {}", value.show()),
            RemoveValue { entity, key } => write!(f, "{entity} {key:?}"),
            SetExtension { entity, namespace, payload } => {
                write!(f, "{entity} {namespace:?} {}", payload.show())
            }
            RemoveExtension { entity, namespace } => write!(f, "{entity} {namespace:?}"),
            SetToken { token } => f.write_str(&token.show()),
            RemoveToken { token } => write!(f, "{token}"),
            SetAsset { asset } => f.write_str(&asset.show()),
            RemoveAsset { asset } => write!(f, "{asset}"),
        }
    }
}

impl Display for Anchor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("at start"),
            Self::After(sibling) => write!(f, "after {sibling}"),
        }
    }
}

fn list(parent: Option<EntityId>) -> String {
    parent.map_or("roots".into(), |id| id.show())
}
