//! A property as a fuzz target. It is not part of any table.

#![no_main]

#[path = "../../../tests/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| properties::constant_32(bytes));
