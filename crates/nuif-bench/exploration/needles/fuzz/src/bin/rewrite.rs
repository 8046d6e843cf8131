#![no_main]

libfuzzer_sys::fuzz_target!(|expr: needles::Expr| needles::rewrite(&expr));
