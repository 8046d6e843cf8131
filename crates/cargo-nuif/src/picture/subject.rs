//! Reads what is to be drawn.

use std::error::Error;
use std::path::Path;

use nuif_document::fixture::Fixture;
use nuif_document::{Document, Patch};
use nuif_property::__command::{CaseFile, load};

use super::scene::Scene;
use super::viewport::Viewport;
use crate::input::{self, MANIFEST, REDUCTION};

/// The place and cause of the damage, without the path.
type Unreadable = Box<dyn Error + Send + Sync>;

pub(crate) struct Subject {
    /// At least one. A fixture has one for each document that its property drew.
    pub(super) scenes: Vec<Scene>,
    pub(crate) viewport: Viewport,
}

impl Subject {
    /// Reads a fixture, or a document in any encoding.
    pub(crate) fn read(path: &Path) -> Result<Self, Unreadable> {
        if path.is_dir() {
            return Self::read_fixture(path);
        }
        let scene = Scene::new(read_document(&input::bytes(path)?)?, &[]);
        Ok(Self { scenes: vec![scene], viewport: Viewport::default() })
    }

    /// Draws these patches of the first document, in place of any that came with it.
    pub(crate) fn replace_patches(&mut self, patches: &[Patch]) {
        self.scenes = vec![Scene::new(self.scenes.swap_remove(0).document, patches)];
    }

    fn read_fixture(path: &Path) -> Result<Self, Unreadable> {
        let (mut scenes, mut viewport) = (Vec::new(), None);
        for (number, files) in (1..).zip(&load(path)?.values) {
            let directory = if number > 1 { format!("{number}/") } else { String::new() };
            let in_directory = |cause| format!("{directory}{cause}");
            if let Some(bytes) = files.get(Viewport::FILE) {
                viewport.get_or_insert(Viewport::read(bytes).map_err(in_directory)?);
            }
            if files.get(MANIFEST).or(files.get(REDUCTION)).is_some() {
                let Fixture { document, patch, theirs, .. } =
                    Fixture::from_files(|name| files.get(name)).map_err(in_directory)?;
                let patches = match theirs {
                    Some(theirs) => vec![patch, theirs],
                    // This is how a document is stored alone.
                    None if patch.base_revision.is_none() && patch.operations().count() == 0 => {
                        Vec::new()
                    }
                    None => vec![patch],
                };
                scenes.push(Scene::new(document, &patches));
            }
        }
        if scenes.is_empty() {
            return Err("it holds no NUIF fixture, so there is nothing to draw".into());
        }
        Ok(Self { scenes, viewport: viewport.unwrap_or_default() })
    }
}

fn read_document(bytes: &[u8]) -> Result<Document, Unreadable> {
    Document::read(bytes).map_err(|error| {
        if CaseFile::is_one(bytes) {
            "a stored case holds no document to draw; give a fixture directory".into()
        } else if input::patch(bytes).is_ok_and(|patch| patch != Patch::default()) {
            "a patch is drawn on its document: cargo nuif show DOCUMENT PATCH --svg".into()
        } else {
            error.into()
        }
    })
}
