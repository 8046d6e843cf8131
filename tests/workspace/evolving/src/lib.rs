//! ```test_harness
//! #[nuif_property::nuif_property]
//! fn documented(number: u16) {
//!     if cfg!(feature = "next") {
//!         evolving::check(number);
//!     }
//! }
//!
//! #[nuif_property::nuif_property]
//! fn beside_it(text: String) {
//!     assert!(text.chars().count() <= text.len());
//! }
//! ```

pub fn check(number: u16) {
    assert!(number < 100 || std::env::var_os("FIXED").is_some());
}

#[cfg(test)]
mod tests {
    use nuif_property::prelude::*;

    use super::check;

    #[cfg(not(feature = "next"))]
    #[nuif_property]
    fn old_name(number: u16) {
        check(number);
    }

    #[cfg(feature = "next")]
    #[nuif_property]
    fn new_name(number: u16) {
        check(number);
    }

    #[cfg(not(feature = "next"))]
    #[nuif_property]
    fn before_the_pin(number: u16) {
        check(number);
    }

    #[cfg(feature = "next")]
    #[nuif_property(name = "tests::before_the_pin")]
    fn pinned(number: u16) {
        check(number);
    }

    #[nuif_property]
    fn drifts(#[from(select(if cfg!(feature = "next") { [7, 8] } else { [100, 200] }))] number: u16) {
        check(number);
    }

    #[cfg(not(feature = "usual"))]
    #[nuif_property]
    fn without_defaults(number: u16) {
        check(number);
    }
}

#[cfg(test)]
mod aux {
    #[nuif_property::nuif_property]
    fn reserved(number: u16) {
        if std::env::var_os("DIE").is_some() {
            std::process::abort();
        }
        super::check(number);
    }
}
