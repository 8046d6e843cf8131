//! A place in the user's source.

use std::fmt;
use std::panic::Location;

use crate::wire::Wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Here(&'static Location<'static>),
    /// As a worker told it, since a `Location` cannot be built.
    Told(&'static str, u32, u32),
}

impl Place {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn caller() -> Self {
        Self::Here(Location::caller())
    }

    /// The file, line and column.
    pub(crate) fn parts(self) -> (&'static str, u32, u32) {
        match self {
            Self::Here(place) => (place.file(), place.line(), place.column()),
            Self::Told(file, line, column) => (file, line, column),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, line, column) = self.parts();
        write!(f, "{file}:{line}:{column}")
    }
}

impl Wire for Place {
    fn put(&self, bytes: &mut Vec<u8>) {
        let (file, line, column) = self.parts();
        (file, (line, column)).put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        Wire::take(bytes).map(|(file, (line, column))| Self::Told(file, line, column))
    }
}
