//! The walk over an entity.

use nuif_document::{
    Align, Authored, Color, Condition, Crop, Direction, Entity, Family, Fit, Grid, ImagePaint,
    Kind, Layout, Override, Padding, Placement, Point, SCHEMA_VERSION, Sampling, Semantics, Shape,
    Size, Text, Track, Transform,
};

use super::name::Space;
use super::{Role, Walk, Walker, records, words};

impl Walk for Entity {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Defines, Space::Entity, &mut self.id.0);
        walker.children(&mut self.children);
        walker.field(&mut self.name);
        let is_opaque = |kind: &Kind| matches!(kind, Kind::Unknown(_));
        let was_opaque = is_opaque(&self.kind);
        walker.field(&mut self.kind);
        walker.field_or(&mut self.schema_version, SCHEMA_VERSION);
        // Only an unknown kind may be of a later version.
        if was_opaque && !is_opaque(&self.kind) {
            self.schema_version = self.schema_version.min(SCHEMA_VERSION);
        }
        self.authored.walk(walker);
        walker.field(&mut self.semantics);
        walker.by_namespace(&mut self.extensions);
    }
}

impl Walk for Kind {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        use Kind::*;

        let rectangle = Shape(Default::default());
        walker.choose(self, &[Container, Surface, Text, Image, Component, rectangle]);
        match self {
            Shape(shape) => shape.walk(walker),
            Instance { component } => component.walk(walker),
            Unknown(unknown) => {
                walker.namespace(Role::Refers, &mut unknown.namespace);
                walker.unknown(unknown);
            }
            _ => {}
        }
    }
}

impl Walk for Size {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        if let Self::Percentage(number) | Self::FitContent(number) = *self {
            walker.choose(self, &[Self::Fixed(number)]);
        }
        if let Self::Fixed(number) | Self::Percentage(number) | Self::FitContent(number) = self {
            number.walk(walker);
        }
    }
}

impl Walk for Track {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.field_with(self, Self::Fraction(1.0), |track, walker| {
            if let Self::Fixed(number) | Self::Fraction(number) = track {
                number.walk(walker);
            }
        });
    }
}

impl Walk for Placement {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        // A column is only valid with a row, so neither is a part.
        let automatic = Self::default().spanning(self.column_span, self.row_span);
        walker.choose(self, &[Self::default(), Self::at(0, 0), automatic]);
        self.column.walk(walker);
        self.row.walk(walker);
        walker.field_or(&mut self.column_span, 1);
        walker.field_or(&mut self.row_span, 1);
    }
}

impl Walk for Text {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        let default = Self::default();
        walker.field(&mut self.content);
        walker.field(&mut self.font);
        // A hash has one valid length, so it is no text to shorten.
        walker.field_with(&mut self.font_sha256, default.font_sha256, |_, _| {});
        walker.field(&mut self.font_asset);
        walker.field_or(&mut self.size, default.size);
        walker.field_or(&mut self.line_height, default.line_height);
    }
}

impl Walk for ImagePaint {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        let default = Self::new(self.asset);
        self.asset.walk(walker);
        walker.field(&mut self.fit);
        walker.field(&mut self.crop);
        walker.field(&mut self.transform);
        walker.field(&mut self.sampling);
        walker.field_or(&mut self.opacity, default.opacity);
        walker.field_or(&mut self.color_conversion, default.color_conversion);
    }
}

words!(Align, Direction, Family, Fit, Sampling, Shape);

records! {
    Authored = Self::default()
        => width, height, position, layout, grid_placement, fill, text, image, responsive, values;
    Semantics = Self::default() => role, accessible_name, states;
    Layout = Self::default() => family, direction, gap, padding, align, grid;
    Grid = Self::default() => columns, rows, auto_flow;
    Override = Self::default() => when, direction, gap, width, height;
    Condition = Self::default() => min_width, max_width, theme;
    Point = Self::default() => x, y;
    Padding = Self::default() => top, right, bottom, left;
    Color = Self::default() => red, green, blue, alpha;
    Crop = Self::default() => x, y, width, height;
    Transform = Self::default() => a, b, c, d, tx, ty;
}
