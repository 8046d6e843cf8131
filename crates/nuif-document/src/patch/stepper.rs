//! Applies operations one at a time.

use std::collections::BTreeMap;
use std::mem::replace;

use super::structure::{self, Place};
use crate::{Anchor, ApplyError, Asset, AssetId, Axis, Document, Entity, EntityId, Kind};
use crate::{Operation, Payload, Token, TokenId, Value};

/// Applies the operations of one patch one at a time, without validating or copying the document.
///
/// Its only state is that of the same-anchor rule: once an entity has been placed at some anchor
/// of some parent, that anchor means "after this entity" for the rest of the patch. If the entity
/// then leaves, the anchor is unusable.
///
/// ```
/// use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Stepper};
///
/// let (mut document, mut stepper) = (Document::default(), Stepper::new());
/// for id in [1, 2] {
///     let entity = Entity::new(EntityId(id), Kind::Container);
///     let insert = Operation::Insert { parent: None, anchor: Anchor::Start, entity };
///     stepper.apply(&mut document, &insert)?;
/// }
/// assert_eq!(document.roots, [EntityId(1), EntityId(2)]);
///
/// stepper.apply(&mut document, &Operation::Remove { entity: EntityId(2) })?;
/// assert!(!stepper.can_place(&document, None, Anchor::Start));
/// # Ok::<(), nuif_document::ApplyError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stepper {
    last_placed: BTreeMap<Place, EntityId>,
}

impl Stepper {
    /// The state at the start of a patch.
    pub fn new() -> Self {
        Self::default()
    }

    /// What `anchor` means under `parent` at this point of the patch.
    pub fn resolve(&self, parent: Option<EntityId>, anchor: Anchor) -> Anchor {
        match self.last_placed.get(&Place { parent, anchor }) {
            Some(last) => Anchor::After(*last),
            None => anchor,
        }
    }

    /// Whether a new entity can be placed at `anchor` under `parent` now.
    pub fn can_place(&self, document: &Document, parent: Option<EntityId>, anchor: Anchor) -> bool {
        let anchor = self.resolve(parent, anchor);
        Place { parent, anchor }.index(document).is_ok()
    }

    /// Whether `entity` can be moved to `anchor` under `parent` now.
    pub fn can_move(
        &self,
        document: &Document,
        entity: EntityId,
        parent: Option<EntityId>,
        anchor: Anchor,
    ) -> bool {
        let anchor = self.resolve(parent, anchor);
        structure::check_move(document, entity, Place { parent, anchor }).is_ok()
    }

    /// Applies one operation and returns its inverse. After an error nothing has changed.
    pub fn apply(
        &mut self,
        document: &mut Document,
        operation: &Operation,
    ) -> Result<Operation, ApplyError> {
        use Operation::*;

        Ok(match *operation {
            Insert { parent, anchor, ref entity } => {
                self.place(entity.id, parent, anchor, |to| structure::insert(document, entity, to))?
            }
            Remove { entity } => structure::remove(document, entity)?,
            Move { entity, new_parent, anchor } => {
                self.place(entity, new_parent, anchor, |to| {
                    structure::relocate(document, entity, to)
                })?
            }
            RestoreSubtree { parent, anchor, root, ref entities, ref relations } => {
                self.place(root, parent, anchor, |to| {
                    structure::restore(document, root, entities, relations, to)
                })?
            }
            Rename { entity, ref name } => {
                let name = replace(&mut find(document, entity)?.name, name.clone());
                Rename { entity, name }
            }
            SetSize { entity, axis, value } => {
                let authored = &mut find(document, entity)?.authored;
                let value = match axis {
                    Axis::Horizontal => replace(&mut authored.width, value),
                    Axis::Vertical => replace(&mut authored.height, value),
                };
                SetSize { entity, axis, value }
            }
            SetLayout { entity, ref value } => {
                let value = replace(&mut find(document, entity)?.authored.layout, value.clone());
                SetLayout { entity, value }
            }
            SetGridPlacement { entity, value } => {
                let value = replace(&mut find(document, entity)?.authored.grid_placement, value);
                SetGridPlacement { entity, value }
            }
            SetPosition { entity, value } => {
                let value = replace(&mut find(document, entity)?.authored.position, value);
                SetPosition { entity, value }
            }
            SetFill { entity, value } => {
                let value = replace(&mut find(document, entity)?.authored.fill, value);
                SetFill { entity, value }
            }
            SetText { entity, ref value } => {
                let value = replace(&mut find(document, entity)?.authored.text, value.clone());
                SetText { entity, value }
            }
            SetImage { entity, ref value } => {
                let value = replace(&mut find(document, entity)?.authored.image, value.clone());
                SetImage { entity, value }
            }
            SetUnknownPayload { entity, ref payload } => {
                let Kind::Unknown(unknown) = &mut find(document, entity)?.kind else {
                    return Err(ApplyError::NotUnknown { entity });
                };
                let payload = replace(&mut unknown.payload, payload.clone());
                SetUnknownPayload { entity, payload }
            }
            BindAssetResource { asset, ref digest } => {
                let Some(Asset { resource, .. }) = document.assets.get_mut(&asset) else {
                    return Err(ApplyError::AssetMissing { asset });
                };
                let digest = replace(resource, digest.clone());
                BindAssetResource { asset, digest }
            }
            SetExtensionDeclarations { ref value } => {
                let value = replace(&mut document.extension_declarations, value.clone());
                SetExtensionDeclarations { value }
            }
            SetValue { entity, ref key, ref value } => {
                let values = &mut find(document, entity)?.authored.values;
                restore_value(entity, key, values.insert(key.clone(), value.clone()))
            }
            RemoveValue { entity, ref key } => {
                restore_value(entity, key, find(document, entity)?.authored.values.remove(key))
            }
            SetExtension { entity, ref namespace, ref payload } => {
                let extensions = &mut find(document, entity)?.extensions;
                let old = extensions.insert(namespace.clone(), payload.clone());
                restore_extension(entity, namespace, old)
            }
            RemoveExtension { entity, ref namespace } => {
                let old = find(document, entity)?.extensions.remove(namespace);
                restore_extension(entity, namespace, old)
            }
            SetToken { ref token } => {
                restore_token(token.id, document.tokens.insert(token.id, token.clone()))
            }
            RemoveToken { token } => restore_token(token, document.tokens.remove(&token)),
            SetAsset { ref asset } => {
                restore_asset(asset.id, document.assets.insert(asset.id, asset.clone()))
            }
            RemoveAsset { asset } => restore_asset(asset, document.assets.remove(&asset)),
        })
    }

    /// Runs `put` on the resolved place and, if it succeeds, files `entity` under the written one.
    fn place(
        &mut self,
        entity: EntityId,
        parent: Option<EntityId>,
        anchor: Anchor,
        put: impl FnOnce(Place) -> Result<Operation, ApplyError>,
    ) -> Result<Operation, ApplyError> {
        let inverse = put(Place { parent, anchor: self.resolve(parent, anchor) })?;
        self.last_placed.insert(Place { parent, anchor }, entity);
        Ok(inverse)
    }
}

fn find(document: &mut Document, entity: EntityId) -> Result<&mut Entity, ApplyError> {
    document.entities.get_mut(&entity).ok_or(ApplyError::EntityMissing { entity })
}

fn restore_value(entity: EntityId, key: &str, old: Option<Value>) -> Operation {
    let key = key.to_owned();
    match old {
        Some(value) => Operation::SetValue { entity, key, value },
        None => Operation::RemoveValue { entity, key },
    }
}

fn restore_extension(entity: EntityId, namespace: &str, old: Option<Payload>) -> Operation {
    let namespace = namespace.to_owned();
    match old {
        Some(payload) => Operation::SetExtension { entity, namespace, payload },
        None => Operation::RemoveExtension { entity, namespace },
    }
}

fn restore_token(token: TokenId, old: Option<Token>) -> Operation {
    old.map_or(Operation::RemoveToken { token }, |token| Operation::SetToken { token })
}

fn restore_asset(asset: AssetId, old: Option<Asset>) -> Operation {
    old.map_or(Operation::RemoveAsset { asset }, |asset| Operation::SetAsset { asset })
}
