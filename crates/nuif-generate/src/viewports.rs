//! The context in which a document is laid out.

use nuif_property::fixture::{Files, Format, FormatError, Provenance};
use nuif_property::{Generate, Generator, Source, from_fn, options};
use serde::{Deserialize, Serialize};

use crate::draw::{extent, theme};

/// What responsive overrides are matched against.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// Finite and at least 1, if it was generated.
    pub width: f64,
    /// Finite and at least 1, if it was generated.
    pub height: f64,
    /// The name of the active theme.
    pub theme: Option<String>,
}

impl Viewport {
    /// A viewport of this size with no theme.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, theme: None }
    }
}

impl Generate for Viewport {
    fn generate(src: &mut Source) -> Self {
        viewports().generate(src)
    }
}

/// Viewports from 1 to 4,096 units a side. Their widths and themes are drawn as those of generated
/// overrides are, so the two often meet.
///
/// ```
/// use nuif_generate::{Viewport, viewports};
/// use nuif_property::Runner;
///
/// let wide = Runner::new().seed(1).find(viewports(), |viewport| viewport.width >= 768.0);
/// assert_eq!(wide, Some(Viewport::new(768.0, 1.0)));
/// ```
pub fn viewports() -> Viewports {
    Viewports
}

/// See [`viewports`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Viewports;

impl Generator for Viewports {
    type Value = Viewport;

    fn generate(&self, src: &mut Source) -> Viewport {
        let viewports = from_fn(|src| Viewport {
            width: extent(src),
            height: extent(src),
            theme: options(from_fn(theme)).generate(src),
        });
        viewports.stored_as(ViewportFormat).generate(src)
    }
}

/// One JSON file, since NUIF's fixture layout has no place for a viewport.
struct ViewportFormat;

const VIEWPORT_FILE: &str = "viewport.json";
const VIEWPORT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewportFile {
    schema_version: u32,
    width: f64,
    height: f64,
    theme: Option<String>,
}

impl Format<Viewport> for ViewportFormat {
    fn save(&self, viewport: &Viewport, _: &Provenance) -> Result<Files, FormatError> {
        let Viewport { width, height, theme } = viewport.clone();
        let file = ViewportFile { schema_version: VIEWPORT_VERSION, width, height, theme };
        Ok(Files::new().with(VIEWPORT_FILE, serde_json::to_vec_pretty(&file)?))
    }

    fn load(&self, files: &Files) -> Result<Viewport, FormatError> {
        let bytes = files.read(VIEWPORT_FILE)?;
        let ViewportFile { width, height, theme, .. } =
            nuif_document::fixture::read_record(VIEWPORT_FILE, bytes, VIEWPORT_VERSION)?;
        Ok(Viewport { width, height, theme })
    }
}
