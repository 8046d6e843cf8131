//! What an entity draws: colour, text and images.

use serde::{Deserialize, Serialize};

use super::wire::{real32, words};
use crate::AssetId;

/// A colour with channels from 0 to 1. The default is transparent black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Color {
    /// How the channels are read.
    #[serde(default)]
    pub space: ColorSpace,
    /// The red channel.
    #[serde(with = "real32")]
    pub red: f32,
    /// The green channel.
    #[serde(with = "real32")]
    pub green: f32,
    /// The blue channel.
    #[serde(with = "real32")]
    pub blue: f32,
    /// The opacity.
    #[serde(with = "real32")]
    pub alpha: f32,
}

impl Color {
    /// An sRGB colour.
    pub const fn new(red: f32, green: f32, blue: f32, alpha: f32) -> Self {
        Self { space: ColorSpace::Srgb, red, green, blue, alpha }
    }
}

words! {
    /// The space of a [`Color`].
    #[derive(Default)]
    ColorSpace {
        #[default]
        Srgb = "srgb",
    }
}

/// A run of text in one font.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Text {
    /// The characters, never normalised.
    pub content: String,
    /// The font's name.
    pub font: String,
    /// The font file's SHA-256, as 64 lowercase hex digits.
    pub font_sha256: String,
    /// A font asset that holds that file, stands in for it, or is unavailable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font_asset: Option<AssetId>,
    /// The font size, above zero.
    pub size: f64,
    /// The distance between lines, above zero.
    pub line_height: f64,
}

impl Text {
    /// Valid text in a nameless font whose hash is all zeros, with size and line height 1.
    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            font: String::new(),
            font_sha256: "0".repeat(64),
            font_asset: None,
            size: 1.0,
            line_height: 1.0,
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

/// How an image asset is drawn in an entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ImagePaint {
    /// An asset of kind image.
    pub asset: AssetId,
    /// How it is scaled to the entity.
    pub fit: Fit,
    /// The part that is shown.
    pub crop: Crop,
    /// Applied to the image.
    pub transform: Transform,
    /// How pixels are interpolated.
    pub sampling: Sampling,
    /// From 0 to 1.
    #[serde(with = "real32")]
    pub opacity: f32,
    /// An identifier for the conversion of its colours.
    pub color_conversion: String,
}

impl ImagePaint {
    /// The whole image, opaque and untransformed, with the conversion `srgb`.
    pub fn new(asset: AssetId) -> Self {
        Self {
            asset,
            fit: Fit::default(),
            crop: Crop::default(),
            transform: Transform::default(),
            sampling: Sampling::default(),
            opacity: 1.0,
            color_conversion: "srgb".into(),
        }
    }
}

words! {
    /// How an image is scaled to its entity.
    #[derive(Default)]
    Fit {
        #[default]
        Fill = "fill",
        Contain = "contain",
        Cover = "cover",
        None = "none",
    }
}

words! {
    /// How an image's pixels are interpolated.
    #[derive(Default)]
    Sampling {
        #[default]
        Nearest = "nearest",
        Linear = "linear",
    }
}

/// A non-empty rectangle inside the unit square. The default is all of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Crop {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The horizontal extent.
    pub width: f64,
    /// The vertical extent.
    pub height: f64,
}

impl Crop {
    /// The rectangle with this corner and extent.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }
}

impl Default for Crop {
    fn default() -> Self {
        Self::new(0.0, 0.0, 1.0, 1.0)
    }
}

/// An affine map. The default is the identity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Transform {
    /// Horizontal scale.
    pub a: f64,
    /// Vertical shear.
    pub b: f64,
    /// Horizontal shear.
    pub c: f64,
    /// Vertical scale.
    pub d: f64,
    /// Horizontal shift.
    pub tx: f64,
    /// Vertical shift.
    pub ty: f64,
}

impl Transform {
    /// The map with these coefficients.
    pub const fn new(a: f64, b: f64, c: f64, d: f64, tx: f64, ty: f64) -> Self {
        Self { a, b, c, d, tx, ty }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::new(1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
    }
}
