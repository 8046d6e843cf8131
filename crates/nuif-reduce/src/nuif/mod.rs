//! Reduces a NUIF document together with its patch.

mod case;
mod isolate;
mod settings;

pub use case::Case;
pub use isolate::{Change, IsolatedCase, isolate};
pub use settings::{ReducedCase, Settings, reduce};
