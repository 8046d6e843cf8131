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
mod document;
mod entity;
mod field;
mod layout;
mod namespace;
mod operation;
mod paint;
mod patch;
mod scalar;
mod structure;
mod value;

pub(crate) use document::world;
pub(crate) use patch::patch;
pub(crate) use scalar::{extent, theme};
