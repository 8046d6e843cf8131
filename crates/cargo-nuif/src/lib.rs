//! The cargo nuif command.
