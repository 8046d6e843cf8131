//! Every entity on a line of its own, with its marks and its frame.

use std::fmt;

use super::geometry::{LONGEST, Rect};
use super::panel::Panel;
use super::svg::{self, ASIDE, INK, LINE, Label, Number};

const INDENT: f32 = 12.0;
/// A deep tree is indented in smaller steps, so that it takes no more than this.
const DEEPEST_INDENT: f32 = 96.0;
/// A length from here on may have been cut to `LONGEST`, so its digits would mislead.
const HUGE: f32 = LONGEST / 2.0;

pub(super) fn draw(f: &mut fmt::Formatter<'_>, panel: &Panel, top: f32, width: f32) -> fmt::Result {
    let Some(deepest) = panel.entities().map(|(node, _)| node.depth).max() else {
        return writeln!(f, "{}", Label::new(0.0, top, "no entities").color(ASIDE));
    };
    let indent = INDENT.min(DEEPEST_INDENT / deepest as f32);
    for (index, (node, frame)) in panel.entities().enumerate() {
        let (left, top) = (node.depth as f32 * indent, top + index as f32 * LINE);
        let color = panel.marks.color(node.id);
        let facts = match panel.marks.words(node.id) {
            Some(words) => format!("{words}: {}", describe(frame)),
            None => describe(frame),
        };
        let id = node.short_id();
        // The id always has room. What is cut from the rest is in the title, shown on hovering.
        let room = svg::columns(width - left) - 1;
        let shown_facts = svg::cut(&facts, room - id.chars().count() - 1);
        let heading = svg::cut(&node.heading(&id), room - shown_facts.chars().count());

        let title = format!("{}\n{facts}", node.heading(&node.id.to_string()));
        write!(f, r#"<g class="entity"><title>{}</title>"#, svg::escaped(&title))?;
        if let Some(color) = color {
            let band = svg::placed(Rect::new(0.0, top, width, LINE));
            write!(f, r#"<rect {band} fill="{color}" opacity="0.1"/>"#)?;
        }
        let right = width - svg::width_of(&shown_facts);
        write!(f, "{}", Label::new(left, top, &heading).color(color.unwrap_or(INK)))?;
        writeln!(f, "{}</g>", Label::new(right, top, &shown_facts).color(color.unwrap_or(ASIDE)))?;
    }
    Ok(())
}

/// Such as "120×40 at 16,16".
fn describe(frame: Rect) -> String {
    let [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map(|it| match it {
        _ if it <= -HUGE => "-huge".to_owned(),
        _ if it >= HUGE => "huge".to_owned(),
        _ => Number(it).to_string(),
    });
    format!("{width}×{height} at {x},{y}")
}
