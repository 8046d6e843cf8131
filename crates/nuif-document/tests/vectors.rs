//! Checks the crate against the NUIF test vectors in the directory that `NUIF_VECTORS` names.

use std::path::PathBuf;

use nuif_document::{ApplyError, CodecError, Document, Package, Patch};
use serde_json::{Value, json};

fn read(path: &Value) -> Vec<u8> {
    let directory = std::env::var_os("NUIF_VECTORS").expect("NUIF_VECTORS names a directory");
    let path = PathBuf::from(directory).join(path.as_str().unwrap());
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn document(path: &Value) -> Document {
    Document::read(&read(path)).unwrap()
}

fn hash(document: &Document) -> Value {
    json!(document.canonical_hash().unwrap())
}

/// Runs `check` on each vector of a list that is not a quirk, and names all that fail.
fn check_all(list: &str, expected_count: usize, check: fn(&Value)) {
    let index: Value = serde_json::from_slice(&read(&json!("index.json"))).unwrap();
    let vectors = index[list].as_array().unwrap().iter();
    let vectors: Vec<_> = vectors.filter(|vector| vector["quirk"] != true).collect();
    let failed =
        vectors.iter().filter(|vector| std::panic::catch_unwind(|| check(vector)).is_err());
    let failed: Vec<_> = failed.map(|vector| &vector["name"]).collect();
    assert!(failed.is_empty(), "failed: {failed:?}");
    assert_eq!(vectors.len(), expected_count);
}

fn assert_diagnostics(document: &Document, vector: &Value) {
    let essence =
        |found: &Value| ["code", "severity", "entity", "pointer"].map(|key| found[key].clone());
    let unfold = |folded: &Value| vec![essence(folded); folded["count"].as_u64().unwrap() as usize];
    let expected: Vec<_> =
        vector["diagnostics"].as_array().unwrap().iter().flat_map(unfold).collect();
    let actual: Vec<_> = document.validate().iter().map(|found| essence(&json!(found))).collect();
    assert_eq!(actual, expected);
}

fn without_reason(error: &ApplyError) -> Value {
    let mut error = json!(error);
    error.as_object_mut().unwrap().remove("reason");
    error
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn valid_documents_keep_their_bytes_and_hash() {
    check_all("valid", 22, |vector| {
        let read_back = document(&vector["text"]);
        assert_eq!(document(&vector["cbor"]), read_back);
        assert_eq!(read_back.to_text().unwrap().as_bytes(), read(&vector["text"]));
        assert_eq!(read_back.to_cbor().unwrap(), read(&vector["cbor"]));
        assert_eq!(hash(&read_back), vector["hash"]);
        assert_diagnostics(&read_back, vector);
        let usage = json!(read_back.usage());
        for (resource, expected) in vector["usage"].as_object().unwrap() {
            assert_eq!(usage[resource], *expected, "{resource}");
        }
    });
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn invalid_documents_give_their_diagnostics() {
    check_all("invalid", 101, |vector| assert_diagnostics(&document(&vector["file"]), vector));
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn lenient_spellings_are_read() {
    check_all("lenient", 14, |vector| assert_eq!(hash(&document(&vector["file"])), vector["hash"]));
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn rejected_files_fail_in_their_class() {
    check_all("rejected", 36, |vector| {
        let error = Document::read(&read(&vector["file"])).unwrap_err();
        assert_eq!(error.code(), vector["error"], "{error}");
        if let CodecError::ResourceLimit(exceeded) = error {
            assert_eq!(exceeded.resource, vector["resource"]);
        }
    });
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn patches_give_their_result_inverse_and_undo() {
    check_all("patches", 102, |vector| {
        let patch = Patch::read(&read(&vector["patch"]));
        if vector.get("malformed").is_some() {
            return assert_eq!(patch.unwrap_err().code(), "malformed");
        }
        let mut edited = document(&vector["base"]);
        let inverse = match edited.apply(&patch.unwrap()) {
            Ok(inverse) => inverse,
            Err(error) => return assert_eq!(without_reason(&error), vector["error"]),
        };
        assert_eq!(hash(&edited), vector["hash"]);
        let as_data = |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap();
        let expected_inverse = read(&vector["inverse"]);
        assert_eq!(inverse, Patch::read(&expected_inverse).unwrap());
        assert_eq!(as_data(inverse.to_json().unwrap().as_bytes()), as_data(&expected_inverse));

        match edited.apply(&inverse) {
            Ok(_) => assert_eq!(hash(&edited), vector["undo"]["hash"]),
            Err(error) => assert_eq!(without_reason(&error), vector["undo"]["error"]),
        }
    });
}

#[test]
#[ignore = "needs NUIF_VECTORS"]
fn packages_are_written_back_unchanged() {
    check_all("packages", 3, |vector| {
        let bytes = read(&vector["file"]);
        let package = Package::read(&bytes).unwrap();
        assert_eq!(package.document, document(&vector["document"]));
        assert_eq!(json!(package.mode), vector["manifest"]["mode"]);
        assert_eq!(json!(package.resources), vector["manifest"]["resources"]);
        assert_eq!(package.to_bytes().unwrap(), bytes);
        assert_eq!(package.package_hash().unwrap(), vector["package_hash"]);
    });
}
