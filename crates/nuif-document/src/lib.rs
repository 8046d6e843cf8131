//! NUIF, a format for UI documents: the model, its validation, patches and every encoding.
//!
//! ```
//! use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};
//!
//! let card = EntityId(1);
//! let mut document = Document::default();
//! document.apply(&Patch::new([
//!     Operation::Insert { parent: None, anchor: Anchor::Start, entity: Entity::new(card, Kind::Surface) },
//!     Operation::Rename { entity: card, name: Some("Card".into()) },
//! ]))?;
//! assert_eq!(document.to_string(), "document\n  #1 surface \"Card\"");
//!
//! let copy = Document::read(document.to_text()?.as_bytes())?;
//! assert_eq!(copy.canonical_hash()?, document.canonical_hash()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start at [`Document`] and [`Patch`]. Public fields are named as on the wire, and the serde
//! impls are the wire form. NUIF is a draft, so records and enums are `#[non_exhaustive]`: make a
//! record with its constructor or `Default`, then set its fields.

mod codec;
pub mod fixture;
mod hash;
pub mod limits;
mod model;
mod outline;
pub mod package;
mod patch;
mod read;
mod validate;

pub use codec::{CodecError, Encoding};
pub use hash::CanonicalHash;
pub use model::*;
pub use package::Package;
pub use patch::{Anchor, ApplyError, Axis, Operation, OperationKind, Patch, Stepper, Transaction};
pub use validate::{Code, Diagnostic, Fidelity, Severity, grid_fits, is_identifier};
