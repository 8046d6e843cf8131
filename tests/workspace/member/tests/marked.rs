#![deny(warnings)]

use nuif_property::prelude::*;

#[test]
/// The compiler has made this a test before the attribute runs.
#[nuif_property(cases = 1)]
fn above() {
    println!("it ran");
}
