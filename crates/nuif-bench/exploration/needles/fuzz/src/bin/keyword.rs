#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| needles::keyword(line));
