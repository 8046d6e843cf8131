//! Values that proptest and quickcheck make and shrink.

#![cfg(all(feature = "proptest", feature = "quickcheck"))]

mod mixing;
mod shrinking;
mod storing;
