//! The 23 operations.

use serde::{Deserialize, Serialize};

use crate::model::wire::words;
use crate::{
    Asset, AssetId, Color, Declarations, Entity, EntityId, ImagePaint, Layout, Payload, Placement,
    Point, Relation, Size, Text, Token, TokenId, Value,
};

/// One change to a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "patches are short, and a box would burden every match"
)]
pub enum Operation {
    /// Adds an entity, which lists no children.
    Insert {
        /// Its parent, or `None` for a root.
        parent: Option<EntityId>,
        /// Its place among its siblings.
        anchor: Anchor,
        /// The new entity.
        entity: Entity,
    },
    /// Deletes a subtree and every relation that touches it.
    Remove {
        /// The subtree's root.
        entity: EntityId,
    },
    /// Gives a subtree another parent or another place among its siblings.
    Move {
        /// The subtree's root.
        entity: EntityId,
        /// Its parent from now on, or `None` for a root.
        new_parent: Option<EntityId>,
        /// Its place among its siblings.
        anchor: Anchor,
    },
    /// Adds a whole subtree; the inverse of `Remove`.
    #[serde(rename = "_restore_subtree")]
    RestoreSubtree {
        /// Its parent, or `None` for a root.
        parent: Option<EntityId>,
        /// Its place among its siblings.
        anchor: Anchor,
        /// The subtree's root.
        root: EntityId,
        /// All its entities.
        entities: Vec<Entity>,
        /// Appended to the document's relations.
        relations: Vec<Relation>,
    },
    /// Sets or clears a name.
    Rename {
        /// The entity to change.
        entity: EntityId,
        /// The new name.
        name: Option<String>,
    },
    /// Sets a width or a height.
    SetSize {
        /// The entity to change.
        entity: EntityId,
        /// Which of the two.
        axis: Axis,
        /// The new size.
        value: Size,
    },
    /// Sets the way an entity arranges its children.
    SetLayout {
        /// The entity to change.
        entity: EntityId,
        /// The new layout.
        value: Layout,
    },
    /// Sets the cells that an entity takes in its parent's grid.
    SetGridPlacement {
        /// The entity to change.
        entity: EntityId,
        /// The new placement.
        value: Placement,
    },
    /// Sets a position.
    SetPosition {
        /// The entity to change.
        entity: EntityId,
        /// The new position.
        value: Point,
    },
    /// Sets or clears a fill.
    SetFill {
        /// The entity to change.
        entity: EntityId,
        /// The new fill.
        value: Option<Color>,
    },
    /// Sets or clears text.
    SetText {
        /// The entity to change.
        entity: EntityId,
        /// The new text.
        value: Option<Text>,
    },
    /// Sets or clears an image.
    SetImage {
        /// The entity to change.
        entity: EntityId,
        /// The new image.
        value: Option<ImagePaint>,
    },
    /// Replaces the payload of an entity of unknown kind.
    SetUnknownPayload {
        /// The entity to change.
        entity: EntityId,
        /// The new payload.
        payload: Payload,
    },
    /// Sets or clears the resource of an asset.
    BindAssetResource {
        /// The asset to change.
        asset: AssetId,
        /// The new resource.
        digest: Option<String>,
    },
    /// Replaces the document's extension declarations.
    SetExtensionDeclarations {
        /// The new declarations.
        value: Declarations,
    },
    /// Adds or replaces one of an entity's values.
    SetValue {
        /// The entity to change.
        entity: EntityId,
        /// The value's name.
        key: String,
        /// The new value.
        value: Value,
    },
    /// Deletes one of an entity's values, if it is there.
    RemoveValue {
        /// The entity to change.
        entity: EntityId,
        /// The value's name.
        key: String,
    },
    /// Adds or replaces one of an entity's extensions.
    SetExtension {
        /// The entity to change.
        entity: EntityId,
        /// The extension.
        namespace: String,
        /// The new payload.
        payload: Payload,
    },
    /// Deletes one of an entity's extensions, if it is there.
    RemoveExtension {
        /// The entity to change.
        entity: EntityId,
        /// The extension.
        namespace: String,
    },
    /// Adds or replaces a token.
    SetToken {
        /// The new token.
        token: Token,
    },
    /// Deletes a token, if it is there.
    RemoveToken {
        /// The token's id.
        token: TokenId,
    },
    /// Adds or replaces an asset.
    SetAsset {
        /// The new asset.
        asset: Asset,
    },
    /// Deletes an asset, if it is there.
    RemoveAsset {
        /// The asset's id.
        asset: AssetId,
    },
}

/// Defines `OperationKind` and the map to it from one list, so that the two cannot drift apart.
macro_rules! kinds {
    ($($variant:ident = $word:literal,)+) => {
        words! {
            /// An [`Operation`] without its arguments.
            OperationKind { $($variant = $word,)+ }
        }

        impl Operation {
            /// Which operation this is.
            pub const fn kind(&self) -> OperationKind {
                match self {
                    $(Self::$variant { .. } => OperationKind::$variant,)+
                }
            }
        }
    };
}

kinds! {
    Insert = "insert",
    Remove = "remove",
    Move = "move",
    RestoreSubtree = "_restore_subtree",
    Rename = "rename",
    SetSize = "set_size",
    SetLayout = "set_layout",
    SetGridPlacement = "set_grid_placement",
    SetPosition = "set_position",
    SetFill = "set_fill",
    SetText = "set_text",
    SetImage = "set_image",
    SetUnknownPayload = "set_unknown_payload",
    BindAssetResource = "bind_asset_resource",
    SetExtensionDeclarations = "set_extension_declarations",
    SetValue = "set_value",
    RemoveValue = "remove_value",
    SetExtension = "set_extension",
    RemoveExtension = "remove_extension",
    SetToken = "set_token",
    RemoveToken = "remove_token",
    SetAsset = "set_asset",
    RemoveAsset = "remove_asset",
}

/// A place in a list of siblings.
///
/// Within one patch, entities sent to the same anchor of the same parent line up in the order in
/// which they were sent; see [`Stepper`](crate::Stepper).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(tag = "type", content = "entity", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Anchor {
    /// Before all siblings.
    #[default]
    Start,
    /// Directly behind this sibling.
    After(EntityId),
}

words! {
    /// The direction in which a size is measured.
    #[derive(Default)]
    Axis {
        #[default]
        Horizontal = "horizontal",
        Vertical = "vertical",
    }
}
