//! The NUIF document model, with validation, patches and codecs.
