//! Carries out the operations of one patch on a scene. Every [`Fault`] is planted here.

use std::collections::BTreeMap;

use nuif_document::{
    Anchor, Authored, Axis, Entity, EntityId, ImagePaint, Kind, Operation, Payload, Placement,
    Text, Token, Value,
};

use crate::scene::{Layer, Parent, Scene};
use crate::{Error, Fault};

/// A patch in progress.
pub(crate) struct Edit<'a> {
    pub(crate) scene: &'a mut Scene,
    fault: Option<Fault>,
    /// Layers sent to one anchor line up behind each other, so each anchor remembers its last.
    last_sent: BTreeMap<(Parent, Anchor), EntityId>,
}

impl<'a> Edit<'a> {
    pub(crate) fn new(scene: &'a mut Scene, fault: Option<Fault>) -> Self {
        Self { scene, fault, last_sent: BTreeMap::new() }
    }

    pub(crate) fn perform(&mut self, operation: Operation) -> Result<(), Error> {
        use Operation::*;

        match operation {
            Insert { parent, anchor, entity } => {
                entity.children.iter().try_for_each(|&child| self.require_loose(child))?;
                self.insert(entity.id, &[entity], parent, anchor)?
            }
            RestoreSubtree { parent, anchor, root, entities, relations } => {
                self.insert(root, &entities, parent, anchor)?;
                self.scene.links.extend(relations);
            }
            Remove { entity } => self.remove(entity)?,
            Move { entity, new_parent, anchor } => self.relocate(entity, new_parent, anchor)?,
            Rename { entity, name } => self.scene.layer(entity)?.name = name,
            SetSize { entity, axis: Axis::Horizontal, value } => self.style(entity)?.width = value,
            SetSize { entity, axis: Axis::Vertical, value } => self.style(entity)?.height = value,
            SetLayout { entity, value } => self.style(entity)?.layout = value,
            SetGridPlacement { entity, value } => self.style(entity)?.grid_placement = value,
            SetPosition { entity, value } => self.style(entity)?.position = value,
            SetFill { entity, value } => self.style(entity)?.fill = value,
            SetText { entity, value } => self.set_text(entity, value)?,
            SetImage { entity, value } => self.set_image(entity, value)?,
            SetValue { entity, key, value } => _ = self.style(entity)?.values.insert(key, value),
            RemoveValue { entity, key } => _ = self.style(entity)?.values.remove(&key),
            SetUnknownPayload { entity, payload } => match &mut self.scene.layer(entity)?.kind {
                Kind::Unknown(unknown) => unknown.payload = payload,
                _ => return Err(Error::NoPayload(entity)),
            },
            SetExtension { entity, namespace, payload } => {
                self.set_extension(entity, namespace, payload)?;
            }
            RemoveExtension { entity, namespace } => {
                self.scene.layer(entity)?.plugin_data.remove(&namespace);
            }
            SetExtensionDeclarations { value } => self.scene.plugins = value,
            SetToken { token } => self.set_token(token),
            RemoveToken { token } => _ = self.scene.tokens.remove(&token),
            SetAsset { asset } => _ = self.scene.assets.insert(asset.id, asset),
            RemoveAsset { asset } => _ = self.scene.assets.remove(&asset),
            BindAssetResource { asset, digest } => {
                self.scene.assets.get_mut(&asset).ok_or(Error::NoAsset(asset))?.resource = digest;
            }
            newer => return Err(Error::Unsupported(newer.kind())),
        }
        Ok(())
    }

    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    fn style(&mut self, id: EntityId) -> Result<&mut Authored, Error> {
        Ok(&mut self.scene.layer(id)?.style)
    }

    /// A new layer may only list children that exist and have no place yet.
    fn require_loose(&mut self, id: EntityId) -> Result<(), Error> {
        self.scene.layer(id)?;
        let is_placed = self.scene.stacks.values().any(|stack| stack.contains(&id));
        if is_placed { Err(Error::Placed(id)) } else { Ok(()) }
    }

    /// The index that `anchor` stands for, when `id` is about to be put there.
    fn claim(&mut self, id: EntityId, parent: Parent, anchor: Anchor) -> Result<usize, Error> {
        if let Some(parent) = parent {
            self.scene.layer(parent)?;
        }
        let anchor = self.last_sent.insert((parent, anchor), id).map_or(anchor, Anchor::After);
        let Anchor::After(previous) = anchor else {
            return Ok(0);
        };
        let index = self.scene.stack(parent).iter().position(|&sibling| sibling == previous);
        Ok(index.ok_or(Error::NoPlace(anchor))? + 1)
    }

    fn attach(&mut self, id: EntityId, parent: Parent, index: usize) {
        let stack = self.scene.stacks.entry(parent).or_default();
        stack.insert(index.min(stack.len()), id);
    }

    fn insert(
        &mut self,
        root: EntityId,
        entities: &[Entity],
        parent: Parent,
        anchor: Anchor,
    ) -> Result<(), Error> {
        if let Some(taken) = entities.iter().find(|new| self.scene.layers.contains_key(&new.id)) {
            return Err(Error::Taken(taken.id));
        }
        let index = self.claim(root, parent, anchor)?;
        self.attach(root, parent, index);
        entities.iter().for_each(|entity| self.scene.add(entity));
        Ok(())
    }

    fn relocate(&mut self, id: EntityId, parent: Parent, anchor: Anchor) -> Result<(), Error> {
        if parent.is_some_and(|parent| self.scene.family(id).contains(&parent)) {
            return Err(Error::Cycle(id));
        }
        let old_index = self.scene.stack(parent).iter().position(|&sibling| sibling == id);
        self.scene.detach(id)?;
        let mut index = self.claim(id, parent, anchor)?;
        if self.has(Fault::ForwardMoveOvershoots) && old_index.is_some_and(|old| old < index) {
            index += 1;
        }
        self.attach(id, parent, index);
        Ok(())
    }

    fn remove(&mut self, root: EntityId) -> Result<(), Error> {
        let mut doomed = self.scene.family(root);
        let is_stranded = |(id, layer): (&EntityId, &Layer)| {
            let stays = !doomed.contains(id) || self.has(Fault::InnerInstanceBlocksRemoval);
            stays
                && matches!(&layer.kind, Kind::Instance { component } if doomed.contains(component))
        };
        if self.scene.layers.iter().any(is_stranded) {
            return Err(Error::InUse(root));
        }
        if self.has(Fault::RemovalSparesGrandchildren) {
            doomed.retain(|id| *id == root || self.scene.stack(Some(root)).contains(id));
        }

        let parent = self.scene.detach(root)?;
        self.scene.discard(&doomed);
        if self.has(Fault::RemovalReflowsGrid) {
            for sibling in self.scene.stack(parent).to_vec() {
                self.style(sibling)?.grid_placement = Placement::default();
            }
        }
        Ok(())
    }

    fn set_text(&mut self, id: EntityId, mut text: Option<Text>) -> Result<(), Error> {
        if self.has(Fault::ShorterTextKeepsTail)
            && let (Some(new), Some(old)) = (&mut text, &self.style(id)?.text)
        {
            new.content.extend(old.content.chars().skip(new.content.chars().count()));
        }
        self.style(id)?.text = text;
        Ok(())
    }

    fn set_image(&mut self, id: EntityId, image: Option<ImagePaint>) -> Result<(), Error> {
        let new_asset = image.as_ref().map(|image| image.asset);
        let old = std::mem::replace(&mut self.style(id)?.image, image);
        if self.has(Fault::ReplacedImageFreesAsset)
            && let Some(old) = old.filter(|old| Some(old.asset) != new_asset)
        {
            self.scene.assets.remove(&old.asset);
        }
        Ok(())
    }

    fn set_token(&mut self, token: Token) {
        let old = self.scene.tokens.insert(token.id, token);
        if self.has(Fault::RedefinedTokenLosesBindings)
            && let Some(old) = old
        {
            let layers = self.scene.layers.values_mut();
            let values = layers.flat_map(|layer| layer.style.values.values_mut());
            for binding in values.filter(|value| **value == Value::Token(old.id)) {
                *binding = old.value.clone();
            }
        }
    }

    fn set_extension(
        &mut self,
        id: EntityId,
        namespace: String,
        payload: Payload,
    ) -> Result<(), Error> {
        if self.has(Fault::ExtensionLeaksAcrossLayers) {
            let layers = self.scene.layers.values_mut();
            for other in layers.filter_map(|layer| layer.plugin_data.get_mut(&namespace)) {
                *other = payload.clone();
            }
        }
        self.scene.layer(id)?.plugin_data.insert(namespace, payload);
        Ok(())
    }
}
