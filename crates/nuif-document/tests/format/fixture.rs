//! Fixtures with extra files. The samples in `tests/extras` must read in every later release.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use nuif_document::fixture::{Expected, Fixture, Reduction, Snapshot};
use nuif_document::limits::{SINGLE_STRING_BYTES, TEXT_BINARY_BYTES};
use nuif_document::{Document, Operation, Package, Patch, Token, TokenId, Value};

use crate::{A, B, built, entity, insert};

type Files = BTreeMap<String, Vec<u8>>;

fn plain(document: Document, patch: Patch) -> Fixture {
    let reduction = Reduction::new(Snapshot::of(&document).unwrap());
    Fixture::new("sample", document, patch, reduction)
}

fn merge() -> Fixture {
    let mut fixture = plain(built([insert(A, None)]), Patch::new([insert(B, Some(A))]));
    fixture.theirs = Some(Patch::new([Operation::Remove { entity: A }]));
    fixture
}

fn refused() -> Fixture {
    let mut fixture = plain(built([insert(A, None)]), Patch::new([insert(B, None)]));
    fixture.patch.base_revision = Some(Document::default().canonical_hash().unwrap());
    fixture.expected = Expected::Refused;
    fixture
}

fn packaged() -> Fixture {
    let mut package = Package::new(built([insert(A, None)]));
    package.required_capabilities.insert("sample".into());
    package.embed("text/plain", b"licence\r\n".to_vec());
    let reduction = Reduction::new(Snapshot::of(&package.document).unwrap());
    Fixture::of_package("sample", package, reduction)
}

fn committed(name: &str) -> Files {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/extras").join(name);
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect()
}

fn written(fixture: &Fixture) -> Files {
    let files = fixture.to_files().unwrap().into_iter();
    files.map(|(name, content)| (name.to_owned(), content)).collect()
}

fn read(files: &Files) -> Result<Fixture, String> {
    Fixture::from_files(|name| files.get(name)).map_err(|error| error.to_string())
}

fn samples() -> [(&'static str, Fixture); 3] {
    [("merge.fixture", merge()), ("refused.fixture", refused()), ("package.fixture", packaged())]
}

#[test]
fn the_samples_read_and_are_written_byte_for_byte() {
    for (name, fixture) in samples() {
        assert!(written(&fixture) == committed(name), "{name}");
        assert_eq!(read(&committed(name)), Ok(fixture));
    }
}

#[test]
fn any_lost_file_is_named() {
    for files in samples().map(|(name, _)| committed(name)) {
        for lost in files.keys() {
            let mut rest = files.clone();
            rest.remove(lost);
            let error = read(&rest).unwrap_err();
            assert!(error.starts_with(&format!("{lost}: the file is missing")), "{error}");
        }
    }
}

#[test]
fn a_newer_extra_file_is_refused_as_newer() {
    for (sample, name) in [("merge.fixture", "theirs.json"), ("refused.fixture", "refusal.json")] {
        let mut files = committed(sample);
        files.insert(name.into(), br#"{"schema_version": 2, "novelty": 0}"#.to_vec());
        let error = read(&files).unwrap_err();
        assert!(error.starts_with(&format!("{name}: schema_version 2 is newer")), "{error}");
    }
}

#[test]
fn extras_must_fit_the_document() {
    let mut fixture = merge();
    fixture.theirs = Some(Patch::new([Operation::Remove { entity: B }]));
    let error = fixture.to_files().unwrap_err().to_string();
    assert!(error.starts_with("theirs.json: the patch does not apply"), "{error}");

    let mut fixture = refused();
    fixture.patch.base_revision = None;
    let error = fixture.to_files().unwrap_err().to_string();
    assert!(error.starts_with("operations.json: the patch applies, but"), "{error}");

    let mut files = committed("package.fixture");
    files.insert("input.nuif".into(), Package::default().to_bytes().unwrap());
    assert!(read(&files).unwrap_err().starts_with("input.nuif: it holds another document"));
}

#[test]
fn a_document_too_large_for_text_is_kept_as_cbor() {
    let mut fixture = packaged();
    entity(&mut fixture.document, A).name = Some("\0".repeat(SINGLE_STRING_BYTES));
    assert!(written(&fixture).contains_key("input.nuif.json"));

    let token = Token::new(TokenId(1), "a", Value::Bytes(vec![7; TEXT_BINARY_BYTES + 1]));
    fixture.document.tokens.insert(token.id, token);
    let files = written(&fixture);
    assert!(files.contains_key("input.nuif.cbor") && !files.contains_key("input.nuif.json"));
    assert!(read(&files).unwrap() == fixture);
}
