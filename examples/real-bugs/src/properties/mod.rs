//! One module for each crate. No generator is aimed at a failing input.

pub(crate) mod ciborium;
pub(crate) mod euclid;
pub(crate) mod ipnet;
pub(crate) mod pest;
pub(crate) mod quick_cache;
pub(crate) mod roaring;
pub(crate) mod taffy;
pub(crate) mod vte;
