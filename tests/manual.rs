//! The manual's examples, as doctests.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}
#[doc = include_str!("../docs/concurrency.md")]
mod concurrency {}
#[doc = include_str!("../docs/editors.md")]
mod editors {}
#[doc = include_str!("../docs/guide.md")]
mod guide {}
#[doc = include_str!("../docs/isolation.md")]
mod isolation {}
#[doc = include_str!("../docs/migrating.md")]
mod migrating {}
#[doc = include_str!("../docs/nuif.md")]
mod nuif {}
#[doc = include_str!("../docs/reducing.md")]
mod reducing {}
