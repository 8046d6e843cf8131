//! Reduces a NUIF document together with its patch.
//!
//! ```
//! use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};
//! use nuif_reduce::nuif::{Case, reduce};
//!
//! // A chain of fifty entities, and a patch that renames each.
//! let insert = |id| {
//!     let (parent, entity) = ((id > 1).then(|| EntityId(id - 1)), Entity::new(EntityId(id), Kind::Text));
//!     Operation::Insert { parent, anchor: Anchor::Start, entity }
//! };
//! let rename = |id| Operation::Rename { entity: EntityId(id), name: Some(format!("Layer {id}")) };
//! let mut document = Document::default();
//! document.apply(&Patch::new((1..=50).map(insert)))?;
//! let case = Case::new(document, Patch::new((1..=50).map(rename)));
//!
//! let reduced = reduce(case, |case| case.patch.to_string().contains("42\""))?;
//! assert_eq!(format!("{:?}", reduced.case), "document\n  #1 container\npatch\n  rename #1 \"42\"");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The test only sees valid documents and patches that apply. Operations, the document and values are
//! reduced in turn until none of them can get any simpler. The payload of an unknown kind may go with its
//! entity or its kind, but is never altered. [`Settings`] has the options, and [`isolate()`] compares a
//! failing case with a passing one.
//!
//! A [`Case`] may also have a second patch, which is reduced like the first, and be a package. The test
//! then sees only packages that can be saved. A resource goes with the last asset that uses it, and
//! until then those assets keep all that they say about its bytes, such as an image's size.
//!
//! # What is simpler
//!
//! The first of these in which two cases differ decides:
//!
//! 1. fewer operations;
//! 2. fewer entities;
//! 3. fewer resources, transactions, items of lists, fields away from their defaults, characters and bytes in all;
//! 4. less nesting;
//! 5. simpler kinds and fewer decimals;
//! 6. smaller numbers, and characters nearer to `a`;
//! 7. smaller ids, in reading order.

mod case;
mod forest;
mod isolate;
mod names;
mod operations;
mod order;
mod passes;
mod reduced;
mod repair;
mod resources;
mod rules;
mod settings;
mod walk;

pub use case::Case;
pub use isolate::{Change, IsolatedCase, isolate};
pub use reduced::ReducedCase;
pub use settings::{Settings, reduce};
