//! Estimates the room that text takes, as if its font were monospaced.

use nuif_document::Text;
use taffy::{AvailableSpace, Size};

use super::geometry::extent;
use super::svg::{ADVANCE, cut};
use super::tree::Node;

/// Text may be a megabyte long, and is measured many times. Only its start is laid out.
const LONGEST_TEXT: usize = 500;

pub(super) struct Paragraph {
    characters: Vec<char>,
    pub(super) font_size: f32,
    pub(super) line_height: f32,
}

impl Paragraph {
    pub(super) fn of(node: &Node) -> Option<Self> {
        let Text { content, size, line_height, .. } =
            node.entity.authored.text.as_ref().or(node.content.authored.text.as_ref())?;
        Some(Self {
            characters: cut(content, LONGEST_TEXT).chars().collect(),
            font_size: extent(*size),
            line_height: extent(*line_height),
        })
    }

    pub(super) fn measure(&self, room: AvailableSpace) -> Size<f32> {
        let columns = match room {
            AvailableSpace::Definite(width) => self.columns(width),
            AvailableSpace::MinContent => 0,
            AvailableSpace::MaxContent => usize::MAX,
        };
        let lines = wrap(&self.characters, columns);
        let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        Size { width: self.width(longest), height: lines.len() as f32 * self.line_height }
    }

    pub(super) fn lines(&self, width: f32) -> Vec<&[char]> {
        wrap(&self.characters, self.columns(width))
    }

    pub(super) fn width(&self, columns: usize) -> f32 {
        columns as f32 * self.font_size * ADVANCE
    }

    /// The tenth is for rounding errors: a line must fit in the width that was measured for it.
    fn columns(&self, width: f32) -> usize {
        (width / self.width(1) + 0.1) as usize
    }
}

/// Breaks lines at line feeds and spaces. A word that is too long sticks out.
pub(super) fn wrap(text: &[char], columns: usize) -> Vec<&[char]> {
    let mut lines = Vec::new();
    for mut rest in text.split(|&character| character == '\n') {
        while rest.len() > columns {
            let is_space = |character: &char| *character == ' ';
            let last_that_fits = rest[..=columns].iter().rposition(is_space);
            let Some(space) = last_that_fits.or_else(|| rest.iter().position(is_space)) else {
                break;
            };
            lines.push(&rest[..space]);
            rest = &rest[space + 1..];
        }
        lines.push(rest);
    }
    lines
}
