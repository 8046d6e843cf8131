//! The pieces of SVG that every part of a picture writes.
//!
//! All styling is in attributes. A style sheet would leak into the page that holds the picture.

use std::fmt::{self, Display};

use nuif_property::__command::printable;

use super::geometry::Rect;

pub(super) const INK: &str = "#1c2128";
pub(super) const ASIDE: &str = "#57606a";
pub(super) const FONT_SIZE: f32 = 11.0;
/// The height of a line of labels.
pub(super) const LINE: f32 = 15.0;
/// The radius of the dot that stands for a box too small to draw.
pub(super) const DOT: f32 = 2.5;
/// The width of a character, as a share of the font size. Most monospaced fonts have this one.
pub(super) const ADVANCE: f32 = 0.6;

/// How many characters of a label fit in this width.
pub(super) fn columns(width: f32) -> usize {
    (width / (FONT_SIZE * ADVANCE)) as usize
}

pub(super) fn width_of(label: &str) -> f32 {
    label.chars().count() as f32 * FONT_SIZE * ADVANCE
}

/// At most so many characters, of which the last is an ellipsis if some are missing.
pub(super) fn cut(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// Users' text as the content of an element. None goes into an attribute.
pub(super) fn escaped(text: &str) -> String {
    let markup = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // Besides control characters, these two are all that XML forbids.
    markup.replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}

/// A number with at most one decimal.
pub(super) struct Number(pub(super) f32);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 10.0).round() / 10.0 + 0.0).fmt(f)
    }
}

/// The attributes that place a `rect`.
pub(super) fn placed(rect: Rect) -> String {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(Number);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// One line of text, placed by its top left corner.
pub(super) struct Label<'a> {
    x: f32,
    y: f32,
    text: &'a str,
    color: &'static str,
}

impl<'a> Label<'a> {
    pub(super) fn new(x: f32, y: f32, text: &'a str) -> Self {
        Self { x, y, text, color: INK }
    }

    pub(super) fn color(self, color: &'static str) -> Self {
        Self { color, ..self }
    }
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, baseline, text) = (Number(self.x), Number(self.y + FONT_SIZE), escaped(self.text));
        write!(f, r#"<text x="{x}" y="{baseline}" fill="{}">{text}</text>"#, self.color)
    }
}
