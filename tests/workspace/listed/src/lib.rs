//! Under libtest, with the feature `harness` on.
//!
//! ```test_harness
//! #[nuif_property::nuif_property]
//! #[should_panic]
//! fn in_a_doctest(number: u8) {
//!     assert!(number < 10);
//! }
//! ```

#![deny(warnings)]
#![forbid(unsafe_code)]

#[nuif_property::nuif_property]
#[should_panic]
fn under_libtest(number: u8) {
    assert!(number < 10);
}
