//! Why bytes cannot be read or a value cannot be written.

use crate::Diagnostic;
use crate::limits::Exceeded;
use crate::validate::summary;

/// Why bytes cannot be read or a value cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodecError {
    /// Something is too large or too deep.
    #[error(transparent)]
    ResourceLimit(#[from] Exceeded),
    /// The bytes do not spell what was asked for. The text says where and why.
    #[error("{0}")]
    Malformed(String),
    /// A number is NaN or infinite where the encoding has no place for it.
    #[error("a number is NaN or infinite")]
    NonFinite,
    /// CBOR that has the right content in a spelling other than the canonical one.
    #[error("the CBOR is not in canonical form, from byte {offset} on")]
    NonCanonical {
        /// The first byte that differs from the canonical spelling.
        offset: usize,
    },
    /// The document has these errors.
    #[error("the document is invalid: {}", summary(.0))]
    InvalidDocument(Vec<Diagnostic>),
}

impl CodecError {
    /// The format's name for this class of error, such as `resource_limit`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::ResourceLimit(_) => "resource_limit",
            Self::Malformed(_) => "malformed",
            Self::NonFinite => "non_finite",
            Self::NonCanonical { .. } => "non_canonical",
            Self::InvalidDocument(_) => "invalid_document",
        }
    }
}
