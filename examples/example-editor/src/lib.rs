//! A small NUIF editor with its own state, its own operations and undo. It also merges, rolls
//! back, saves packages and lays out.
//!
//! It exists to be tested. As it stands it agrees with [`Document::apply`] on every valid edit;
//! a [`Fault`] or a [`FeatureFault`] plants a bug in it, and [`Undo::InversePatches`] gives it the
//! defects of NUIF's inverse patches.
//!
//! ```
//! use example_editor::{Editor, Undo};
//! use nuif_document::{Document, Operation, Patch, Token};
//!
//! let mut editor = Editor::open(&Document::default(), Undo::Snapshots);
//! editor.apply(&Patch::new([Operation::SetToken { token: Token::default() }]))?;
//! assert_eq!(editor.export().tokens.len(), 1);
//!
//! editor.undo()?;
//! assert_eq!(editor.export(), Document::default());
//! # Ok::<(), example_editor::Error>(())
//! ```
//!
//! [`Document::apply`]: nuif_document::Document::apply

mod bug;
mod edit;
mod editor;
mod error;
mod fault;
mod feature_fault;
mod layout;
mod merge;
mod save;
mod scene;

pub use bug::{Bug, UndoDefect};
pub use editor::{Editor, Undo};
pub use error::Error;
pub use fault::Fault;
pub use feature_fault::FeatureFault;
pub use layout::{Frame, Span};

#[cfg(test)]
mod tests;
