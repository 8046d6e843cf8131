//! Does not compile. Only a test build shows that, since any other leaves out each `#[test]`.

use nuif_property::prelude::*;

#[derive(Debug)]
struct Opaque;

#[nuif_property]
fn ends_in_false(_: u8) -> bool {
    false
}

#[nuif_property]
fn has_no_generator(_: Opaque) {}

#[nuif_property]
fn has_the_wrong_generator(#[from(strings())] _: u8) {}

#[nuif_property]
#[example("one")]
fn has_the_wrong_example(_: u8) {}

#[nuif_property(time = "30 seconds")]
fn has_a_malformed_time() {}

#[nuif_property]
fn draws_after_its_case(src: &mut Source) {
    std::thread::spawn(|| src.draw(any::<u8>()));
}

#[derive(Generate)]
struct HasNoGenerator(Opaque);

#[derive(Generate)]
struct HasTheWrongGenerator(#[generate(from = strings())] u8);

const DIGITS: std::ops::Range<u8> = 0..10;

#[nuif_property]
fn has_a_range_for_a_generator(#[from(DIGITS)] _: u8) {}

#[nuif_property]
fn has_a_float_for_a_length(#[from(bytes().len(4f32))] _: Vec<u8>) {}
