//! The locks of one version of shuttle do not work in the threads of another. quick_cache 0.6.1 asks for
//! 0.7, so the workspace patches that version with this crate.

pub use nuif_concurrent::shuttle::*;
