#![deny(warnings)]
#![forbid(unsafe_code)]

use nuif_property::fixture::{Files, Format, FormatError, Provenance};
use nuif_property::prelude::*;

fn main() {
    nuif_property::harness::main()
}

struct Text;

impl Format<String> for Text {
    fn save(&self, text: &String, _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new().with("text", text.as_str()))
    }

    fn load(&self, files: &Files) -> Result<String, FormatError> {
        Ok(String::from_utf8(files.read("text")?.to_vec())?)
    }
}

#[nuif_property(seed = 1)]
fn short(#[from(strings().stored_as(Text))] text: String) {
    println!("ran");
    assert!(text.chars().count() < 3 || std::env::var_os("FIXED").is_some());
}

#[nuif_property]
fn has_its_own_thread() {
    assert_eq!(std::thread::current().name(), Some("has_its_own_thread"));
}

#[nuif_property]
#[cfg(any())]
fn configured_out(_: NoSuchType) {}

#[nuif_property]
#[cfg_attr(test, ignore = "slow")]
fn ignored(number: u16) {
    assert!(number < 400);
}

mod panics {
    use nuif_property::prelude::*;

    #[nuif_property]
    #[should_panic(expected = "10 is too big")]
    fn as_expected(number: u8) {
        assert!(number < 10, "{number} is too big");
    }

    #[nuif_property]
    #[should_panic = "minimal case"]
    fn otherwise() {
        panic!("something else");
    }

    #[nuif_property]
    #[should_panic]
    fn never() {
        assume(false);
    }
}
