//! The problems, each written as a user would write it.

pub mod bugs;
pub mod challenges;
pub mod faults;
pub mod growth;
pub mod large;
pub mod set_aside;
pub mod shapes;
pub mod varied;

/// The test for a problem with a single minimum.
fn is<T: PartialEq<U>, U>(minimum: U) -> impl Fn(&T) -> bool {
    move |value| *value == minimum
}
