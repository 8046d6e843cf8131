//! Cargo's new layout of the build directory, in which no path sets an example apart.

use std::fs;

use tempfile::tempdir;

use crate::scratch::{ROOT, Run as _, shell};

#[test]
#[ignore = "slow: builds the engine again, in another layout"]
fn each_target_keeps_its_folder() {
    let store = tempdir().unwrap();
    let test = |arguments: &str| {
        let mut command =
            shell(&format!("cargo test -Zbuild-dir-new-layout -p evolving -F next {arguments}"));
        command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", ROOT.join("target/layout"));
        command.env("NUIF_STORE", store.path()).fails()
    };
    for (target, folder) in [
        ("--example a-program", "evolving.example.a_program"),
        ("--example a-library", "evolving.example.a_library"),
        ("--example evolving", "evolving.example.evolving"),
        ("--lib", "evolving.lib"),
    ] {
        let filter = if target == "--lib" { "new_name" } else { "" };
        let output = test(&format!("{target} {filter}"));
        assert!(output.after("stored: ").contains(&format!("/{folder}/")), "{}", output.0);
        assert!(output.after("replay: ").contains(target), "{}", output.0);
    }

    // This is where earlier releases stored under that layout.
    let [new, old] =
        ["example", "bin"].map(|kind| store.path().join(format!("evolving.{kind}.a_program")));
    fs::rename(new, old).unwrap();
    test("--example a-program").has("stored case:\n    number = 100\n");
}
