//! Wireframes of documents and patches, in SVG.
//!
//! A picture has a row of panels for each document: one panel for the document, and one for the
//! result of each patch. A panel is a wireframe above a list of all entities. The list is there
//! because a wireframe cannot show everything: shrinking leaves entities without area, and
//! generated ones lie on top of each other or far from the screen.

mod camera;
mod column;
mod geometry;
mod layout;
mod list;
mod marks;
mod panel;
mod scene;
mod style;
mod subject;
mod svg;
mod tags;
mod text;
mod tree;
mod viewport;
mod wireframe;

use std::fmt::{self, Display};

pub(crate) use subject::Subject;
pub(crate) use viewport::Viewport;

use camera::Camera;
use panel::Panel;
use svg::{ASIDE, FONT_SIZE, INK, LINE, Label};

/// The space around and between panels.
const GUTTER: f32 = 16.0;
/// The panels of a row share this width, as far as `PANEL_WIDTHS` lets them.
const ROW_WIDTH: f32 = 960.0;
const PANEL_WIDTHS: (f32, f32) = (400.0, 800.0);

/// It displays as an `svg` element, which can be a file of its own or a part of a page.
pub(crate) struct Picture<'a> {
    viewport: &'a Viewport,
    rows: Vec<Row<'a>>,
}

impl<'a> Picture<'a> {
    pub(crate) fn of(Subject { scenes, viewport }: &'a Subject) -> Self {
        let rows = scenes.iter().map(|scene| Row::new(scene.panels(viewport), viewport));
        Self { rows: rows.collect(), viewport }
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(Row::width).fold(0.0, f32::max) + GUTTER;
        let height = self.rows.iter().map(Row::height).sum::<f32>() + GUTTER + LINE;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="{FONT_SIZE}" fill="{INK}">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        let mut top = 0.0;
        for row in &self.rows {
            row.draw(f, top + GUTTER)?;
            top += row.height();
        }
        let caption = format!("A sketch at {}", self.viewport);
        let caption = svg::cut(&caption, svg::columns(width - 2.0 * GUTTER));
        writeln!(f, "{}", Label::new(GUTTER, top + GUTTER / 2.0, &caption).color(ASIDE))?;
        write!(f, "</svg>")
    }
}

/// Panels side by side. They share a camera, so that their wireframes can be compared.
struct Row<'a> {
    panels: Vec<Panel<'a>>,
    camera: Camera,
}

impl<'a> Row<'a> {
    fn new(panels: Vec<Panel<'a>>, viewport: &Viewport) -> Self {
        let (narrowest, widest) = PANEL_WIDTHS;
        let widest = (ROW_WIDTH / panels.len() as f32).clamp(narrowest, widest);
        let frames = panels.iter().flat_map(|panel| panel.frames.iter().copied());
        Self { camera: Camera::showing(frames, viewport.screen(), narrowest..=widest), panels }
    }

    fn width(&self) -> f32 {
        (GUTTER + self.camera.stage.width) * self.panels.len() as f32
    }

    fn height(&self) -> f32 {
        GUTTER
            + self
                .panels
                .iter()
                .map(|panel| column::height(panel, &self.camera))
                .fold(0.0, f32::max)
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>, top: f32) -> fmt::Result {
        for (index, panel) in self.panels.iter().enumerate() {
            let left = GUTTER + (GUTTER + self.camera.stage.width) * index as f32;
            writeln!(f, r#"<g class="panel" transform="translate({left} {top})">"#)?;
            column::draw(f, panel, &self.camera)?;
            writeln!(f, "</g>")?;
        }
        Ok(())
    }
}
