//! `Generate` for the types of other crates, each behind the feature of that crate's name.

#[cfg(feature = "bytes")]
mod bytes;
#[cfg(feature = "chrono")]
mod chrono;
#[cfg(feature = "indexmap")]
mod indexmap;
#[cfg(feature = "jiff")]
mod jiff;
#[cfg(feature = "serde_json")]
mod serde_json;
#[cfg(feature = "smallvec")]
mod smallvec;
#[cfg(any(feature = "chrono", feature = "jiff"))]
mod time;
#[cfg(feature = "uuid")]
mod uuid;
