//! Reading a document in any encoding. This is apart from `codec` since it needs `package` too.

use crate::{CodecError, Document, Encoding, Package};

impl Document {
    /// Decodes a document in any [`Encoding`].
    ///
    /// Limits are enforced, but the document is not validated, so that its diagnostics can be
    /// listed. A package is the exception: it is sound only if its document is valid.
    ///
    /// ```
    /// use nuif_document::Document;
    ///
    /// let document = Document::default();
    /// assert_eq!(Document::read(document.to_text()?.as_bytes())?, document);
    /// assert_eq!(Document::read(&document.to_cbor()?)?, document);
    /// # Ok::<(), nuif_document::CodecError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, CodecError> {
        match Encoding::detect(bytes) {
            Encoding::Text => Self::from_text(bytes),
            Encoding::Cbor => Self::from_cbor(bytes),
            Encoding::Package => Ok(Package::read(bytes)?.document),
        }
    }
}
