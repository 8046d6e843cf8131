//! The grammar: which choices make a document and a patch.
//!
//! Replay tokens hold these choices, so their order and the numbers of alternatives are a stored
//! format. Add alternatives at the end. Weights are not stored and can change, but for those of 0.
//!
//! - Whatever is optional is an element of a list, so that deleting it restores the default.
//! - A function that gives an `Option` gives `None`, having changed nothing, if what it drew does
//!   not apply. Its step is then skipped and leaves no trace.
//! - A document and a patch draw the same thing with the same choices, and it costs fewer in the
//!   document. That lets shrinking move it there.

mod anchor;
mod asset;
mod ballast;
mod breach;
mod document;
mod entity;
mod field;
mod layout;
mod merge;
mod namespace;
mod operation;
mod package;
mod paint;
mod part;
mod patch;
mod picture;
mod refusal;
mod scalar;
mod screen;
mod structure;
mod value;

pub(crate) use ballast::overload;
pub(crate) use breach::patch_invalid_halfway;
pub(crate) use document::world;
pub(crate) use merge::concurrent_patches;
pub(crate) use package::package;
pub(crate) use part::Whole;
pub(crate) use patch::patch;
pub(crate) use refusal::refused_patch;
pub(crate) use scalar::{extent, theme};
pub use screen::EntityKind;
pub(crate) use screen::{Supported, screen};
