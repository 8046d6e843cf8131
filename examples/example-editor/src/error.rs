//! Why the editor refuses a command.

use nuif_document::{Anchor, ApplyError, AssetId, CodecError, Diagnostic, EntityId, OperationKind};

/// Why the editor refused a command. It is then as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The patch names a layer that is not there.
    #[error("there is no layer {0}")]
    NoLayer(EntityId),
    /// The patch names an asset that is not there.
    #[error("there is no asset {0}")]
    NoAsset(AssetId),
    /// The anchor is not among the siblings.
    #[error("there is no place {0}")]
    NoPlace(Anchor),
    /// A new layer's id is in use.
    #[error("layer {0} already exists")]
    Taken(EntityId),
    /// A new layer lists a child that is in a stack.
    #[error("layer {0} already has a place")]
    Placed(EntityId),
    /// A layer to be removed holds a component that is in use.
    #[error("layer {0} holds a component that an instance needs")]
    InUse(EntityId),
    /// A layer is moved into its own subtree.
    #[error("layer {0} cannot go inside itself")]
    Cycle(EntityId),
    /// Only a layer of unknown kind has a payload.
    #[error("layer {0} has no payload")]
    NoPayload(EntityId),
    /// The operation is newer than the editor.
    #[error("the operation {0} is not supported")]
    Unsupported(OperationKind),
    /// The patch's base revision is not the open document.
    #[error("the patch is for another revision")]
    Stale,
    /// The patch would leave this error in the document.
    #[error("the edit would break the document: {}", .0.message)]
    Invalid(Box<Diagnostic>),
    /// NUIF has no inverse for the patch, since it does not apply.
    #[error(transparent)]
    NoInverse(#[from] ApplyError),
    /// The two sides of a merge changed the same thing in different ways.
    #[error("both sides changed the same thing")]
    Conflict,
    /// An asset names a resource that the open package does not have.
    #[error("the resource of asset {0} is missing")]
    NoResource(AssetId),
    /// The document or its package cannot be encoded.
    #[error(transparent)]
    Unsavable(#[from] CodecError),
    /// There is nothing to undo, or to redo.
    #[error("the history ends here")]
    EndOfHistory,
}
