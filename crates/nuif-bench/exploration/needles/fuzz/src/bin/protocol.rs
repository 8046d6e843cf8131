#![no_main]

libfuzzer_sys::fuzz_target!(|messages: Vec<needles::Message>| needles::protocol(&messages));
