#![no_main]

libfuzzer_sys::fuzz_target!(|number: u32| needles::constant_32(number));
