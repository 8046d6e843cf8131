//! The NUIF document model, with validation, patches and codecs.

mod codec;
mod hash;
pub mod limits;
mod model;
mod patch;
mod validate;

pub use codec::{CodecError, Encoding};
pub use hash::CanonicalHash;
pub use model::*;
pub use patch::{Anchor, ApplyError, Axis, Operation, OperationKind, Patch, Stepper, Transaction};
pub use validate::{Code, Diagnostic, Fidelity, Severity, grid_fits, is_identifier};
