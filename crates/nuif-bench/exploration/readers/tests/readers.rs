//! Our own readers, on good files with a few edits. What they accept must survive being written.

use base64::Engine as _;
use nuif_document::{Document, Package, Patch};
use nuif_generate::{documents, edits};
use nuif_property::prelude::*;

#[derive(Debug, Generate)]
enum Damage {
    Overwrite(u16, #[generate(from = bytes().len(1..=8))] Vec<u8>),
    Insert(u16, Vec<u8>),
    InsertText(u16, String),
    Delete(u16, u8),
    Copy { from: u16, len: u8, to: u16, times: u8 },
}

fn damages() -> impl Generator<Value = Vec<Damage>> {
    vecs(any()).len(0..=6)
}

fn damaged(mut bytes: Vec<u8>, damages: Vec<Damage>) -> Vec<u8> {
    for damage in damages {
        let span = |start: u16, len: usize| {
            let start = usize::from(start) % (bytes.len() + 1);
            start..bytes.len().min(start + len)
        };
        let (range, new) = match damage {
            Damage::Overwrite(at, new) => (span(at, new.len()), new),
            Damage::Insert(at, new) => (span(at, 0), new),
            Damage::InsertText(at, new) => (span(at, 0), new.into_bytes()),
            Damage::Delete(at, len) => (span(at, len.into()), Vec::new()),
            Damage::Copy { from, len, to, times } => {
                (span(to, 0), bytes[span(from, len.into())].repeat(times.into()))
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

fn small_documents() -> impl Generator<Value = Document> {
    documents().entities(0..=3)
}

fn read_and_write(bytes: &[u8]) {
    let document = match Document::read(bytes) {
        Ok(document) => document,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    assert!(!document.to_string().is_empty());
    if let (Ok(text), Ok(cbor)) = (document.to_text(), document.to_cbor()) {
        assert_eq!(Document::read(text.as_bytes()).unwrap().to_cbor().unwrap(), cbor);
        assert_eq!(Document::read(&cbor).unwrap().to_text().unwrap(), text);
    }
}

#[nuif_property]
fn text(
    #[from(edits().entities(0..=3).operations(0..=2))] mut edit: nuif_generate::Edit,
    #[from(damages())] of_document: Vec<Damage>,
    #[from(damages())] of_patch: Vec<Damage>,
) {
    // Without its indentation, fewer edits land in white space.
    let dense = |text: String| text.lines().flat_map(|line| line.trim_start().bytes()).collect();
    read_and_write(&damaged(dense(edit.document.to_text().unwrap()), of_document));
    if let Ok(patch) = Patch::read(&damaged(dense(edit.patch.to_json().unwrap()), of_patch))
        && edit.document.apply(&patch).is_ok()
    {
        assert!(edit.document.validate().iter().all(|diagnostic| !diagnostic.is_error()));
    }
}

#[nuif_property]
fn cbor(#[from(small_documents())] document: Document, #[from(damages())] damages: Vec<Damage>) {
    read_and_write(&damaged(document.to_cbor().unwrap(), damages));
}

/// Gives each member its true checksum, in both of its headers, so that damage gets past them.
fn with_checksums(mut zip: Vec<u8>) -> Vec<u8> {
    let number = |zip: &[u8], at: usize, len: usize| {
        Some(zip.get(at..at + len)?.iter().rfold(0, |high, byte| high << 8 | usize::from(*byte)))
    };
    let (mut at, mut sums) = (0, Vec::new());
    while zip[at..].starts_with(b"PK\x03\x04")
        && let (Some(size), Some(name)) = (number(&zip, at + 18, 4), number(&zip, at + 26, 2))
        && let Some(data) = zip.get(at + 30 + name..at + 30 + name + size)
    {
        let sum = crc32fast::hash(data).to_le_bytes();
        zip[at + 14..at + 18].copy_from_slice(&sum);
        sums.push(sum);
        at += 30 + name + size;
    }
    for sum in sums {
        let Some(name) = number(&zip, at + 28, 2) else { break };
        zip[at + 16..at + 20].copy_from_slice(&sum);
        at += 46 + name;
    }
    zip
}

#[nuif_property]
fn package(
    #[from(small_documents())] document: Document,
    #[from(vecs(bytes()).len(0..=2))] blobs: Vec<Vec<u8>>,
    #[from(damages())] damages: Vec<Damage>,
) {
    let mut package = Package::new(document);
    blobs.into_iter().for_each(|blob| _ = package.embed("image/png", blob));
    let Ok(bytes) = package.to_bytes() else { return assume(false) };
    match Package::read(&with_checksums(damaged(bytes, damages))) {
        Ok(read) => assert_eq!(Package::read(&read.to_bytes().unwrap()).unwrap(), read),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

/// A token with a true checksum, around any numbers.
fn token(numbers: &[i64], damages: Vec<Damage>) -> String {
    let mut cbor = vec![0x99, 0, numbers.len() as u8 + 1, 1];
    for &number in numbers {
        cbor.push(if number < 0 { 0x3b } else { 0x1b });
        cbor.extend(if number < 0 { !number } else { number }.to_be_bytes());
    }
    let mut cbor = damaged(cbor, damages);
    cbor.extend(&blake3::hash(&cbor).as_bytes()[..4]);
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(cbor)
}

/// Whatever a stored case holds, a replay gives values within their bounds.
#[nuif_property]
fn stored_case(
    #[from(vecs(one_of((ints(0..13), ints(0..64), any()))).len(0..=200))] numbers: Vec<i64>,
    #[from(options(damages()))] of_token: Option<Vec<Damage>>,
    #[from(options(damages()))] of_file: Option<Vec<Damage>>,
) {
    let token = token(&numbers, of_token.unwrap_or_default());
    let file = format!(
        "nuif-property case 1\nproperty: p\nstage: unshrunk\ntimeout: 1.5s\nmemory: 2GiB\n\
         failure:\n  | no\ninput: x\n  | 1\nnote:\n  | n\nchoices: {token}\n"
    );
    let case =
        match engine::__command::CaseFile::read(&damaged(file.into(), of_file.unwrap_or_default()))
        {
            Ok(case) => case,
            Err(error) => return assert!(error.contains("line")),
        };
    let report = engine::Runner::new().replay(case.token()).run(|src| {
        let mut pool = engine::Pool::new();
        src.repeat(0..=9, |src| match src.branch(6) {
            0 => pool.add(src, ()),
            1 => assert_eq!(pool.pick(src).is_some(), !pool.is_empty()),
            2 => assert!((3..=9).contains(&src.draw(engine::ints(3..=9u128)))),
            3 => assert!((0.5..2.0).contains(&src.draw(engine::floats(0.5..2.0f32)))),
            4 => assert!(src.draw(engine::regex("[b-y]{1,3}")).bytes().all(|it| it > b'a')),
            _ => assert!(src.draw(engine::any::<Vec<(i8, char, bool)>>()).len() < 256),
        });
    });
    assert!(report.passed(), "{report}");
}
