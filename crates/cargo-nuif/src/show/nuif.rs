//! Documents, packages and patches.

use nuif_document::fixture::PatchFile;
use nuif_document::package::Packaging;
use nuif_document::{Document, Encoding, Package};

use super::{Shown, section};
use crate::input;

pub(super) fn describe(bytes: &[u8]) -> Shown {
    if Encoding::detect(bytes) == Encoding::Package {
        let (read, rest) = Package::read(bytes)?.into_parts();
        return Ok([document(&read), vec![packaging(&rest)]].concat());
    }
    match Document::read(bytes) {
        Ok(read) => Ok(document(&read)),
        Err(_) if resembles_a_patch(bytes) => Ok(vec![input::patch(bytes)?.to_string()]),
        Err(error) => Err(error.into()),
    }
}

/// A damaged file must be told apart too, so that the right reader explains the damage.
fn resembles_a_patch(bytes: &[u8]) -> bool {
    if PatchFile::detect(bytes) != PatchFile::Patch {
        return true;
    }
    let text = String::from_utf8_lossy(bytes);
    let first = |keys: [&str; 2]| keys.iter().filter_map(|key| text.find(key)).min();
    match (first(["transactions", "base_revision"]), first(["entities", "roots"])) {
        (Some(of_patch), Some(of_document)) => of_patch < of_document,
        (of_patch, _) => of_patch.is_some(),
    }
}

/// An invalid document is shown too, with its diagnostics and no hash.
pub(super) fn document(document: &Document) -> Vec<String> {
    let mut facts: Vec<String> = document.validate().iter().map(ToString::to_string).collect();
    facts.extend(document.canonical_hash().map(|hash| format!("hash: {hash}")));
    [document.to_string(), facts.join("\n")].into_iter().filter(|it| !it.is_empty()).collect()
}

pub(super) fn packaging(package: &Packaging) -> String {
    section("package", &package.to_string())
}
