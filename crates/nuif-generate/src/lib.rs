//! Generators of valid NUIF documents and patches.
//!
//! ```
//! use nuif_generate::{Edit, edits};
//! use nuif_property::Runner;
//!
//! let loses_a_relation = |edit: &Edit| {
//!     let mut document = edit.document.clone();
//!     document.apply(&edit.patch).expect("a generated patch applies");
//!     document.relations.len() < edit.document.relations.len()
//! };
//! let smallest = Runner::new().seed(1).find(edits(), loses_a_relation).unwrap();
//! assert_eq!((smallest.document.entities.len(), smallest.patch.operations().count()), (1, 1));
//! ```
//!
//! Values are valid by construction, and stay valid while they shrink. A failing one is stored as
//! itself, in NUIF's fixture layout, so its regression outlives the generator that found it.

mod base;
mod documents;
mod draw;
mod edits;
mod fixture;
mod merges;
mod packages;
mod parts;
mod patches;
mod reduce;
mod refused_edits;
mod screens;
mod settings;
mod viewports;
mod world;

pub use documents::{Documents, documents};
pub use draw::EntityKind;
pub use edits::{Edit, Edits, edits};
pub use merges::{Merge, Merges, merges};
pub use nuif_document;
pub use nuif_document::{Document, OperationKind, Package, Patch};
pub use packages::{Packages, packages};
pub use parts::{Parts, parts_of};
pub use patches::{Patches, patches};
pub use refused_edits::{RefusedEdit, RefusedEdits, refused_edits};
pub use screens::{Screens, screens};
pub use viewports::{Viewport, Viewports, viewports};
