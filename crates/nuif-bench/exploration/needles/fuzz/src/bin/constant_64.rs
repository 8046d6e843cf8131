#![no_main]

libfuzzer_sys::fuzz_target!(|number: u64| needles::constant_64(number));
