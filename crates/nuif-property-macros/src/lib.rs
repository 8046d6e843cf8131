//! The macros of nuif-property.
