//! A property as a fuzzer's target, built with the flag that cargo-fuzz sets.

use crate::scratch::{ROOT, Run as _, shell};

#[test]
#[ignore = "slow: checks the engine again, under other flags"]
fn a_build_that_aborts_on_a_panic_is_refused() {
    let check = |panic: &str| {
        let line = "cargo rustc -p evolving --example a-library --profile check";
        let mut command = shell(&format!("{line} -- -C panic={panic}"));
        command.env("RUSTFLAGS", "--cfg fuzzing").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command.env("CARGO_TARGET_DIR", ROOT.join("target/fuzzing"));
        command
    };
    check("unwind").passes();
    check("abort")
        .fails()
        .has("cannot be a fuzz target under `panic = \"abort\"`: a false `assume`");
}
