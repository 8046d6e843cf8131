//! The format's limits. Each number is the largest that is allowed.

mod usage;

pub use usage::Usage;

const MIB: usize = 1 << 20;

/// Entities in a document.
pub const ENTITIES: usize = 8_192;
/// Tokens in a document.
pub const TOKENS: usize = 8_192;
/// Assets in a document.
pub const ASSETS: usize = 8_192;
/// Roots of a document.
pub const ROOTS: usize = 4_096;
/// Relations in a document.
pub const RELATIONS: usize = 32_768;
/// Items of all lists of children.
pub const CHILD_REFERENCES: usize = 8_191;
/// Overrides of all entities.
pub const RESPONSIVE_OVERRIDES: usize = 16_384;
/// Columns and rows of all grids.
pub const GRID_TRACKS: usize = 4_096;
/// Columns of one grid, and likewise its rows.
pub const TRACKS_PER_AXIS: usize = 256;
/// Values of all entities and tokens, with arrays, objects and their members each counted.
pub const PROPERTY_VALUES: usize = 65_536;
/// Levels of one value.
pub const PROPERTY_DEPTH: usize = 24;
/// Levels of the forest.
pub const CONTAINMENT_DEPTH: usize = 128;
/// UTF-8 bytes of one string.
pub const SINGLE_STRING_BYTES: usize = MIB;
/// UTF-8 bytes of all strings.
pub const STRING_BYTES: usize = 8 * MIB;
/// Bytes of all payloads and byte values.
pub const BINARY_BYTES: usize = 8 * MIB;
/// The same, for a document that is read or written as text.
pub const TEXT_BINARY_BYTES: usize = MIB / 2;
/// Bytes of an encoded document or patch.
pub const INPUT_BYTES: usize = 16 * MIB;
/// Levels of arrays and maps in an encoded document.
pub const SYNTAX_DEPTH: usize = 64;
/// Diagnostics that validation lists before it gives up.
pub const DIAGNOSTICS: usize = 1_024;
/// Bytes of a package.
pub const PACKAGE_BYTES: usize = 80 * MIB;
/// Bytes of a package's manifest.
pub const MANIFEST_BYTES: usize = 4 * MIB;
/// Bytes of one resource.
pub const RESOURCE_BYTES: usize = 32 * MIB;
/// Bytes of all embedded resources.
pub const EMBEDDED_BYTES: usize = 64 * MIB;
/// Resources of a package.
pub const RESOURCES: usize = 8_192;
/// Capabilities that a package requires.
pub const CAPABILITIES: usize = 256;
/// Bytes of one capability's name.
pub const CAPABILITY_BYTES: usize = 128;

/// A limit was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("over the limit of {limit} for {resource}")]
#[non_exhaustive]
pub struct Exceeded {
    /// The limit's name in the format, such as `syntax depth`.
    pub resource: &'static str,
    /// The most that is allowed.
    pub limit: usize,
}

pub(crate) fn check(resource: &'static str, used: usize, limit: usize) -> Result<(), Exceeded> {
    if used > limit {
        return Err(Exceeded { resource, limit });
    }
    Ok(())
}
