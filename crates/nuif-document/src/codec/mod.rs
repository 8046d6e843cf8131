//! Documents as text and as CBOR, and the parsers that patches and packages share with them.

pub(crate) mod cbor;
mod error;
mod json;
mod text;

use std::fmt::Display;

use serde::de::DeserializeOwned;

pub use error::CodecError;

use crate::limits::{self, INPUT_BYTES, SYNTAX_DEPTH, TEXT_BINARY_BYTES};
use crate::{Diagnostic, Document};

/// The ways in which a document is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// JSON or JSON5, in a `.nuif.json` file.
    Text,
    /// Canonical CBOR, in a `.nuif.cbor` file.
    Cbor,
    /// A ZIP archive with the document and its resources, in a `.nuif` file.
    Package,
}

impl Encoding {
    /// Tells the encoding from the first bytes. Whatever is not CBOR or a package counts as text.
    pub fn detect(bytes: &[u8]) -> Self {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Self::Package,
            // A map, or the tag that marks CBOR as such. No UTF-8 text starts with either.
            [0xa0..=0xbf, ..] | [0xd9, 0xd9, 0xf7, ..] => Self::Cbor,
            _ => Self::Text,
        }
    }

    /// Refuses a length that no file in this encoding may have, so that the file need not be read.
    ///
    /// ```
    /// use nuif_document::Encoding;
    ///
    /// assert!(Encoding::Package.check_length(20 << 20).is_ok());
    /// assert!(Encoding::Text.check_length(20 << 20).is_err());
    /// ```
    pub fn check_length(self, bytes: u64) -> Result<(), CodecError> {
        let (resource, limit) = match self {
            Self::Text | Self::Cbor => ("input bytes", INPUT_BYTES),
            Self::Package => ("package bytes", limits::PACKAGE_BYTES),
        };
        Ok(limits::check(resource, bytes.try_into().unwrap_or(usize::MAX), limit)?)
    }
}

impl Document {
    pub(crate) fn from_text(bytes: &[u8]) -> Result<Self, CodecError> {
        let document: Self = json::parse_json5(json::source(bytes, SYNTAX_DEPTH)?)?;
        document.check_text_limits()?;
        Ok(document)
    }

    pub(crate) fn from_cbor(bytes: &[u8]) -> Result<Self, CodecError> {
        limits::check("input bytes", bytes.len(), INPUT_BYTES)?;
        let document: Self = cbor::decode(bytes)?;
        document.check_limits()?;
        Ok(document)
    }

    /// The canonical text of a valid document.
    pub fn to_text(&self) -> Result<String, CodecError> {
        self.require_valid()?;
        self.check_text_limits()?;
        let text = text::encode(self)?;
        limits::check("input bytes", text.len(), INPUT_BYTES)?;
        Ok(text)
    }

    /// The canonical CBOR of a valid document.
    pub fn to_cbor(&self) -> Result<Vec<u8>, CodecError> {
        self.require_valid()?;
        let bytes = cbor::encode(self)?;
        limits::check("input bytes", bytes.len(), INPUT_BYTES)?;
        Ok(bytes)
    }

    fn check_text_limits(&self) -> Result<(), limits::Exceeded> {
        limits::check("text binary bytes", self.check_limits()?.binary_bytes, TEXT_BINARY_BYTES)
    }

    fn require_valid(&self) -> Result<(), CodecError> {
        let mut errors = self.validate();
        errors.retain(Diagnostic::is_error);
        if !errors.is_empty() {
            return Err(CodecError::InvalidDocument(errors));
        }
        Ok(())
    }
}

/// Strict JSON, with or without a byte order mark.
pub(crate) fn read_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    json::parse(json::source(bytes, SYNTAX_DEPTH)?)
}

/// Parsers quote the input in their messages, so control characters in `cause` are escaped.
pub(crate) fn malformed(cause: impl Display) -> CodecError {
    let mut message = String::new();
    for character in cause.to_string().chars() {
        match character {
            '"' | '\'' | '\\' => message.push(character),
            _ => message.extend(character.escape_debug()),
        }
    }
    CodecError::Malformed(message)
}
