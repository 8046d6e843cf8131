//! The screen on which a document is laid out.

use std::fmt;
use std::str::FromStr;

use nuif_document::Condition;
use nuif_document::fixture::{FixtureError, read_record};
use serde::Deserialize;

use super::geometry::{LONGEST, Rect, extent};

#[derive(Clone)]
pub(crate) struct Viewport {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(crate) theme: Option<String>,
}

impl Viewport {
    pub(super) const FILE: &str = "viewport.json";

    /// Reads the file in which `nuif-generate` stores a viewport.
    pub(super) fn read(bytes: &[u8]) -> Result<Self, FixtureError> {
        #[derive(Deserialize)]
        struct File {
            width: f64,
            height: f64,
            theme: Option<String>,
        }

        let File { width, height, theme } = read_record(Self::FILE, bytes, 1)?;
        Ok(Self { width, height, theme })
    }

    pub(super) fn screen(&self) -> Rect {
        Rect::new(0.0, 0.0, extent(self.width), extent(self.height))
    }

    pub(super) fn meets(&self, condition: &Condition) -> bool {
        condition.min_width.is_none_or(|least| least <= self.width)
            && condition.max_width.is_none_or(|most| self.width <= most)
            && (condition.theme.is_none() || condition.theme == self.theme)
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: 1024.0, height: 768.0, theme: None }
    }
}

impl FromStr for Viewport {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side =
            |text: &str| text.trim().parse().ok().filter(|it| (1.0..=LONGEST.into()).contains(it));
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (side(width), side(height))) {
            Some((Some(width), Some(height))) => Ok(Self { width, height, theme: None }),
            _ => Err(format!("expected WIDTHxHEIGHT, such as 360x640, each from 1 to {LONGEST}")),
        }
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)?;
        self.theme.iter().try_for_each(|theme| write!(f, " in the theme {theme:?}"))
    }
}
