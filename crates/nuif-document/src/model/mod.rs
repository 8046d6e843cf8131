//! The data tree. Field names and serde impls are the wire form.

mod asset;
mod document;
mod entity;
mod extension;
mod id;
mod layout;
mod paint;
mod value;
pub(crate) mod wire;

pub use asset::{Asset, AssetKind, CoverageRange, FontAsset, ImageAsset, Portability};
pub use document::{Document, Relation};
pub use entity::{Authored, Entity, Kind, Semantics, Shape};
pub use extension::{Declarations, Payload, PayloadEncoding, Unknown};
pub use id::{AssetId, DocumentId, EntityId, TokenId};
pub use layout::{
    Align, Condition, Direction, Family, Grid, Layout, Override, Padding, Placement, Point, Size,
    Track,
};
pub use paint::{Color, ColorSpace, Crop, Fit, ImagePaint, Sampling, Text, Transform};
pub use value::{Token, Value};

/// The `schema_version` that this crate writes, and the newest that it understands.
pub const SCHEMA_VERSION: u32 = 1;
