//! The bugs that can be planted in the editor.

/// A bug that makes the editor refuse a valid patch, or export another document than
/// [`Document::apply`](nuif_document::Document::apply) gives.
///
/// Each variant derives its smallest failing case. All need just one operation, and none can do
/// without it. The patch could also build a part of the document first, but that trades each
/// entity, token or asset saved for an operation that carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nesting: `remove` deletes a layer and its children, and leaves deeper layers behind.
    ///
    /// Smallest case: 3 entities, 0 tokens, 0 assets, 1 operation. Only a grandchild is left behind,
    /// so it takes a chain of three and the removal of its top.
    RemovalSparesGrandchildren,

    /// Moves: a move to a later place among the same siblings counts the layer's own old place,
    /// and lands one too far.
    ///
    /// Smallest case: 3 entities, 0 tokens, 0 assets, 1 operation. It takes the moved layer, a
    /// later sibling as the anchor, and one more behind that, since overshooting the end does no
    /// harm.
    ForwardMoveOvershoots,

    /// Instances: `remove` refuses to delete a component that has an instance, even if the
    /// instance goes with it.
    ///
    /// Smallest case: 2 entities, 0 tokens, 0 assets, 1 operation. It takes a component and an
    /// instance of it. With one inside the other, removing the outer one needs no common parent.
    InnerInstanceBlocksRemoval,

    /// Token bindings: `set_token` on an existing token acts as delete and create, so the values
    /// that were bound to it become copies of its old content.
    ///
    /// Smallest case: 1 entity, 1 token, 0 assets, 1 operation. It takes a token, an entity with
    /// one value bound to it, and a `set_token`, which need not change anything.
    RedefinedTokenLosesBindings,

    /// Grids: `remove` closes the gap in a grid by resetting the placements of the other children.
    ///
    /// Smallest case: 3 entities, 0 tokens, 0 assets, 1 operation. It takes a grid of two cells,
    /// a child to remove, and a child with a placement to lose.
    RemovalReflowsGrid,

    /// Assets: when `set_image` stops a layer from showing an asset, the asset is deleted.
    ///
    /// Smallest case: 1 entity, 0 tokens, 1 asset, 1 operation. It takes an image asset and an
    /// entity that shows it. Clearing the image needs no second asset.
    ReplacedImageFreesAsset,

    /// Text: `set_text` writes over the old characters without cutting off those that remain.
    ///
    /// Smallest case: 1 entity, 0 tokens, 0 assets, 1 operation. The old text must be longer than
    /// the new one: one character, replaced by text with none.
    ShorterTextKeepsTail,

    /// Extensions: payloads are shared by namespace, so `set_extension` also overwrites that
    /// extension on every other layer.
    ///
    /// Smallest case: 2 entities, 0 tokens, 0 assets, 1 operation, and one declared namespace. It
    /// takes an entity that holds a payload, and another that is given a different one.
    ExtensionLeaksAcrossLayers,
}

impl Fault {
    /// Every fault.
    pub const ALL: [Self; 8] = [
        Self::RemovalSparesGrandchildren,
        Self::ForwardMoveOvershoots,
        Self::InnerInstanceBlocksRemoval,
        Self::RedefinedTokenLosesBindings,
        Self::RemovalReflowsGrid,
        Self::ReplacedImageFreesAsset,
        Self::ShorterTextKeepsTail,
        Self::ExtensionLeaksAcrossLayers,
    ];
}
