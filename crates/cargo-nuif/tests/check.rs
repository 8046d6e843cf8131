//! Drives the built binary's `check` subcommand.

use std::process::Command;

use nuif_document::{Document, EntityId, Operation, Package, Patch, Token, TokenId, Value};
use serde_json::json;

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Runs the binary in a new directory that holds the files `document` and `patch`.
fn run(arguments: &str, document: impl AsRef<[u8]>, patch: impl AsRef<[u8]>) -> Outcome {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("document"), document).unwrap();
    std::fs::write(directory.path().join("patch"), patch).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-nuif"));
    let output =
        command.args(arguments.split_whitespace()).current_dir(&directory).output().unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run_patch(operation: Operation) -> Outcome {
    let patch = Patch::new([operation]).to_json().unwrap();
    run("check document --patch patch --json", Document::default().to_text().unwrap(), patch)
}

#[test]
fn every_encoding_gives_the_same_hash_with_or_without_cargo() {
    let document = Document::default();
    let hash = format!("{}\n", document.canonical_hash().unwrap());
    let package = Package::new(document.clone()).to_bytes();
    for bytes in [document.to_text().map(String::into_bytes), document.to_cbor(), package] {
        for arguments in ["check document", "nuif check document"] {
            let outcome = run(arguments, bytes.as_ref().unwrap(), "");
            assert_eq!((outcome.code, &outcome.stdout, &*outcome.stderr), (0, &hash, ""));
        }
    }
}

#[test]
fn an_invalid_document_is_a_finding() {
    let mut document = Document::default();
    document.roots.push(EntityId(7));
    let text = json!(document).to_string();

    let outcome = run("check document", &text, "");
    assert_eq!((outcome.code, &*outcome.stdout), (1, ""));
    assert!(outcome.stderr.starts_with("error[MODEL_ROOT_MISSING]: entity #7"));

    let report = run("check document --json", &text, "").json();
    assert_eq!(report["hash"], json!(null));
    assert_eq!(report["diagnostics"][0]["code"], "MODEL_ROOT_MISSING");
    assert_eq!(report["error"]["code"], "invalid_document");
}

#[test]
fn a_patch_gives_the_hash_of_its_result() {
    let mut result = Document::default();
    result.tokens.insert(TokenId(0), Token::default());
    let outcome = run_patch(Operation::SetToken { token: Token::default() });
    let hash = result.canonical_hash().unwrap();
    assert_eq!(outcome.code, 0);
    assert_eq!(outcome.json(), json!({ "hash": hash, "diagnostics": [], "error": null }));
}

#[test]
fn a_patch_that_does_not_apply_is_a_finding() {
    let outcome = run_patch(Operation::Remove { entity: EntityId(7) });
    assert_eq!(outcome.code, 1);
    assert_eq!(outcome.json()["error"]["code"], "entity_missing");
    assert_eq!(outcome.json()["error"]["entity"], json!(EntityId(7)));

    let token = Token::new(TokenId(1), "", Value::Token(TokenId(2)));
    let outcome = run_patch(Operation::SetToken { token });
    assert_eq!(outcome.code, 1);
    assert_eq!(outcome.json()["error"]["codes"], json!(["MODEL_TOKEN_MISSING"]));
    assert_eq!(outcome.json()["diagnostics"][0]["code"], "MODEL_TOKEN_MISSING");
}

#[test]
fn unusable_input_is_named() {
    let valid = Document::default().to_text().unwrap();
    for (arguments, document, code, start) in [
        ("check absent", "", "io", "absent: "),
        ("check document", "{", "malformed", "document: EOF"),
        ("check document", &"[".repeat(65), "resource_limit", "document: over the limit of 64"),
        ("check document --patch patch", &valid, "malformed", "patch: the input is empty"),
    ] {
        let outcome = run(arguments, document, "");
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.starts_with(&format!("error: {start}")), "{}", outcome.stderr);

        let outcome = run(&format!("{arguments} --json"), document, "");
        assert_eq!((outcome.code, &outcome.json()["error"]["code"]), (2, &json!(code)));
    }
}

#[test]
fn wrong_use_shows_the_usage() {
    for arguments in ["", "nuif", "check", "check document --jsn"] {
        let outcome = run(arguments, "", "");
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains("Usage: cargo nuif"), "{}", outcome.stderr);
    }
}
