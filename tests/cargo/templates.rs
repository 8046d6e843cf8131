//! The workspaces that these tests copy. They compile only once copied, so `.ci/outside` cannot
//! check them.

use crate::scratch::{Run as _, copy_of, files_in, repository, shell_in};

#[test]
#[ignore = "slow: it builds every template"]
fn every_crate_of_every_template_compiles() {
    let tests = repository().join("tests");
    let manifests = files_in(&tests).into_iter().filter(|file| file.ends_with("Cargo.toml"));
    for manifest in manifests.filter(|file| *file != tests.join("Cargo.toml")) {
        let mut parts = manifest.strip_prefix(&tests).unwrap().iter();
        let template = parts.next().unwrap().to_str().unwrap();
        let line = r#"cargo test --no-run --manifest-path "$MANIFEST" 2>&1"#;
        let mut build = match template {
            "explored" => crate::explore::shell(line),
            _ => shell_in(&copy_of(template), line),
        };
        build.env("MANIFEST", parts.as_path()).passes();
    }
}
