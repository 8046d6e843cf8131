//! Puts a document and its resources into a package.

use nuif_document::{AssetKind, Document, Package};

use crate::{Error, FeatureFault};

/// A package like `opened` that holds `document`, and only the resources that its assets name.
pub(crate) fn package(
    mut document: Document,
    opened: &Package,
    fault: Option<FeatureFault>,
) -> Result<Package, Error> {
    let mut package = Package::default();
    package.mode = opened.mode;
    package.required_capabilities = opened.required_capabilities.clone();

    let mut resources = opened.resources.clone();
    for asset in document.assets.values_mut() {
        let Some(digest) = &asset.resource else { continue };
        let descriptor = match fault {
            Some(FeatureFault::SharedResourceIsTaken) => resources.remove(digest),
            _ => resources.get(digest).cloned(),
        };
        package.resources.insert(digest.clone(), descriptor.ok_or(Error::NoResource(asset.id))?);
        let Some(bytes) = opened.blobs.get(digest) else { continue };
        package.blobs.insert(digest.clone(), bytes.clone());

        // An edit may have bound the asset to another picture, so the bytes have the last word.
        if let (AssetKind::Image(image), Some(mut size)) = (&mut asset.kind, png_size(bytes)) {
            if fault == Some(FeatureFault::ImageSizeIsSwapped) {
                size.reverse();
            }
            [image.width, image.height] = size;
        }
    }

    if fault == Some(FeatureFault::TextLengthWraps) {
        for text in document.entities.values_mut().filter_map(|it| it.authored.text.as_mut()) {
            let kept = &text.content.as_bytes()[..usize::from(text.content.len() as u16)];
            text.content = String::from_utf8_lossy(kept).into_owned();
        }
    }
    package.document = document;
    Ok(package)
}

/// The width and the height, which follow a PNG's signature and the name of its first chunk.
fn png_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?;
    let (width, rest) = header.split_first_chunk()?;
    Some([width, rest.first_chunk()?].map(|number| u32::from_be_bytes(*number)))
}
