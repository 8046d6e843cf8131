//! Generators of valid NUIF documents and patches for nuif-property.
