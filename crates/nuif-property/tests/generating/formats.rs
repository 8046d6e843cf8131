//! What each built-in generator records is a stored format. These tokens must keep their values.
