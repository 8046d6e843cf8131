//! The printed replay command, run as it is printed.

use crate::scratch::{Run as _, shell};

#[test]
fn the_command_has_the_features_and_the_target() {
    for (arguments, flags) in [
        ("--lib new_name -F next", "--features next,usual --lib"),
        ("--lib without_defaults --no-default-features", "--no-default-features --lib"),
        ("--test gated -F next", "--test gated"),
        ("--example a-program -F next", "--example a-program"),
        ("--example a-library", "--example a-library"),
    ] {
        let output = shell(&format!("cargo test -p evolving {arguments}")).fails();
        let command = output.after("replay: ");
        assert!(command.contains(flags), "{command}");
        shell(command).fails().has("replayed case:\n    number = 100\n");
    }
}

#[test]
fn a_doctests_token_reaches_only_its_own_property() {
    let output = shell("cargo test -p evolving --doc -F next").fails();
    let replayed = shell(output.after("replay: ")).env("NUIF_STATISTICS", "1").fails();
    replayed.has("replayed case:\n    number = 100\n");
    replayed.has("property `beside_it` passed (256 cases passed, seed");
}
