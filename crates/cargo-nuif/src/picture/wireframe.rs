//! The boxes of a document, where they lie.

use std::fmt;

use nuif_document::{Color, Kind, Shape};

use super::camera::Camera;
use super::geometry::{Rect, extent};
use super::panel::Panel;
use super::svg::{self, ASIDE, DOT, LINE, Number};
use super::tags;
use super::text::Paragraph;
use super::tree::Node;

const OFF_SCREEN: &str = "#e6e9ee";
const FAINT: &str = "#afb8c1";
/// Smaller text is drawn as bars.
const SMALLEST_FONT: f32 = 4.0;
/// Of each text. This bounds the size of a picture with thousands of long ones.
const MOST_LINES: usize = 30;

pub(super) fn draw(f: &mut fmt::Formatter<'_>, panel: &Panel, camera: &Camera) -> fmt::Result {
    let screen = camera.project(camera.screen).confined_to(camera.stage);
    writeln!(f, r#"<rect {} fill="{OFF_SCREEN}"/>"#, svg::placed(camera.stage))?;
    writeln!(f, r#"<rect {} fill="white"/>"#, svg::placed(screen))?;
    // Tags must hide neither text nor small boxes.
    let mut to_keep_clear = Vec::new();
    for (node, &frame) in panel.nodes.iter().zip(&panel.frames) {
        let mark = panel.marks.color(node.id).filter(|_| !node.is_copy);
        let at = camera.visible(frame);
        draw_box(f, node, at, mark)?;
        to_keep_clear.extend((at.longer_side() < 2.0 * LINE).then(|| at.grown(DOT, DOT)));
        to_keep_clear.extend(draw_text(f, node, frame, camera)?);
    }
    tags::draw(f, panel, camera, to_keep_clear)?;
    writeln!(f, r#"<rect {} fill="none" stroke="{FAINT}"/>"#, svg::placed(camera.stage))
}

fn draw_box(f: &mut fmt::Formatter<'_>, node: &Node, at: Rect, mark: Option<&str>) -> fmt::Result {
    let stroke = match mark {
        Some(color) => format!(r#"stroke="{color}" stroke-width="2""#),
        None => format!(r#"stroke="{}""#, if node.is_copy { FAINT } else { ASIDE }),
    };
    let [left, top, right, bottom] = [at.x, at.y, at.right(), at.bottom()].map(Number);
    // SVG draws nothing for a rectangle without area, so that is a dot or a dotted line.
    if at.longer_side() < DOT {
        return writeln!(f, r#"<circle cx="{left}" cy="{top}" r="{DOT}" fill="white" {stroke}/>"#);
    }
    if at.width.min(at.height) < 1.0 {
        let line = format!("M{left} {top}L{right} {bottom}");
        return writeln!(f, r#"<path d="{line}" {stroke} stroke-dasharray="2"/>"#);
    }

    let fill = node.entity.authored.fill.or(node.content.authored.fill);
    let fill = fill.map_or(r#"fill="none""#.to_owned(), tint);
    let outline = match node.entity.kind {
        Kind::Shape(Shape::Ellipse) => r#" rx="100%" ry="100%""#,
        Kind::Instance { .. } => r#" stroke-dasharray="6 3""#,
        _ => "",
    };
    writeln!(f, "<rect {} {fill} {stroke}{outline}/>", svg::placed(at))?;
    if node.entity.kind == Kind::Image {
        let cross = format!("M{left} {top}L{right} {bottom}M{left} {bottom}L{right} {top}");
        writeln!(f, r#"<path d="{cross}" stroke="{FAINT}"/>"#)?;
    }
    Ok(())
}

/// Fills are pale, so that text and whatever lies behind them can be seen.
fn tint(Color { red, green, blue, alpha, .. }: Color) -> String {
    let [red, green, blue] = [red, green, blue].map(|channel| (channel * 255.0).round() as u8);
    let opacity = 0.3 * alpha.clamp(0.0, 1.0);
    format!(r##"fill="#{red:02x}{green:02x}{blue:02x}" fill-opacity="{opacity:.2}""##)
}

/// Gives the place of each line that can be read.
fn draw_text(
    f: &mut fmt::Formatter<'_>,
    node: &Node,
    frame: Rect,
    camera: &Camera,
) -> Result<Vec<Rect>, fmt::Error> {
    let Some(text) = Paragraph::of(node) else { return Ok(Vec::new()) };
    let padding = node.content.authored.layout.padding;
    let (left, top) = (frame.x + extent(padding.left), frame.y + extent(padding.top));
    let size = text.font_size * camera.scale;
    let is_legible = (SMALLEST_FONT..camera.stage.height).contains(&size);

    let mut places = Vec::new();
    let lines = text.lines(frame.right() - extent(padding.right) - left);
    for (index, line) in lines.iter().take(MOST_LINES).enumerate() {
        let top = top + index as f32 * text.line_height;
        let at = camera.project(Rect::new(left, top, text.width(line.len()), text.line_height));
        if line.is_empty() || !at.overlaps(camera.stage) {
            continue;
        }
        if is_legible {
            // The middle of a line of text is about a third of the font size above its baseline.
            let [x, y, size] = [at.x, at.y + at.height / 2.0 + size / 3.0, size].map(Number);
            let line = svg::escaped(&String::from_iter(*line));
            writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}">{line}</text>"#)?;
            places.push(at);
        } else {
            let bar = svg::placed(at.grown(0.0, -at.height / 4.0).confined_to(camera.stage));
            writeln!(f, r#"<rect {bar} fill="{FAINT}" opacity="0.5"/>"#)?;
        }
    }
    Ok(places)
}
