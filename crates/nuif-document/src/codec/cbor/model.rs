//! The model's records and unions in canonical CBOR.

use std::collections::BTreeMap;

use super::write::{Encode, Writer, named, records};
use crate::model::*;

records! {
    Document {
        id, roots, assets unless BTreeMap::new(), tokens, entities, relations, extensions,
        schema_version, extension_declarations,
    }
    Entity { id, kind, name, authored, children, semantics, extensions, schema_version }
    Authored {
        fill, text, image unless None, width, height, layout, values, position, responsive,
        grid_placement unless Placement::default(),
    }
    Point { x, y }
    Layout { gap, grid unless Grid::default(), align, family, padding, direction }
    Padding { top, left, right, bottom }
    Grid { rows unless [], columns unless [], auto_flow unless Direction::Row }
    Placement { row unless None, column unless None, row_span unless 1, column_span unless 1 }
    Color { red, blue, alpha, green, space }
    Text { font, size, content, font_asset unless None, font_sha256, line_height }
    ImagePaint { fit, crop, asset, opacity, sampling, transform, color_conversion }
    Crop { x, y, width, height }
    Transform { a, b, c, d, tx, ty }
    Override { gap, when, width, height, direction }
    Condition { theme, max_width, min_width }
    Semantics { role, states, accessible_name }
    Token { id, name, value }
    Relation { kind, source, target }
    Declarations { used, required, fallback_kind }
    Payload { bytes, encoding }
    Unknown { kind, payload, namespace, schema_version }
    Asset { id, kind, name, resource, portability, schema_version }
    ImageAsset { width, height, decoder_profile }
    FontAsset { axes, names, coverage, features, face_index, decoder_profile, policy_evidence }
    CoverageRange { end, start }
    InstanceData { component }
}

named!(Align, ColorSpace, Direction, Family, Fit, PayloadEncoding, Portability, Sampling, Shape);

struct InstanceData {
    component: EntityId,
}

impl Encode for Kind {
    fn encode(&self, out: &mut Writer) {
        match *self {
            Self::Surface => out.bare("surface"),
            Self::Container => out.bare("container"),
            Self::Text => out.bare("text"),
            Self::Image => out.bare("image"),
            Self::Component => out.bare("component"),
            Self::Shape(shape) => out.with_data("shape", &shape),
            Self::Instance { component } => out.with_data("instance", &InstanceData { component }),
            Self::Unknown(ref unknown) => out.with_data("unknown", unknown),
        }
    }
}

impl Encode for AssetKind {
    fn encode(&self, out: &mut Writer) {
        match self {
            Self::Image(image) => out.with_data("image", image),
            Self::Font(font) => out.with_data("font", font),
            Self::Unknown(unknown) => out.with_data("unknown", unknown),
        }
    }
}

impl Encode for Size {
    fn encode(&self, out: &mut Writer) {
        match self {
            Self::Auto => out.bare("auto"),
            Self::Fill => out.bare("fill"),
            Self::Intrinsic => out.bare("intrinsic"),
            Self::MinContent => out.bare("min_content"),
            Self::MaxContent => out.bare("max_content"),
            Self::Fixed(length) => out.with_value("fixed", length),
            Self::Percentage(share) => out.with_value("percentage", share),
            Self::FitContent(length) => out.with_value("fit_content", length),
        }
    }
}

impl Encode for Track {
    fn encode(&self, out: &mut Writer) {
        match self {
            Self::Fixed(length) => out.with_value("fixed", length),
            Self::Fraction(share) => out.with_value("fraction", share),
        }
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut Writer) {
        match self {
            Self::Null => out.bare("null"),
            Self::Boolean(flag) => out.with_value("boolean", flag),
            Self::Integer(number) => out.with_value("integer", number),
            Self::Real(number) => out.with_value("real", number),
            Self::String(text) => out.with_value("string", text),
            Self::Bytes(bytes) => out.with_value("bytes", bytes),
            Self::Array(items) => out.with_value("array", items),
            Self::Object(members) => out.with_value("object", members),
            Self::Token(id) => out.with_value("token", id),
        }
    }
}
