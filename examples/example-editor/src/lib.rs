//! A small NUIF editor, tested with nuif-property.
