use ciborium::Value as Cbor;
use nuif_document::fixture::{PatchFile, read_record};
use nuif_document::*;

use crate::{A, SAMPLE, sample};

fn holding(value: Value) -> Document {
    let mut document = Document::default();
    document.tokens.insert(TokenId(0), Token::new(TokenId(0), "", value));
    document
}

fn message(bytes: impl AsRef<[u8]>) -> String {
    Document::read(bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn both_encodings_round_trip() {
    let document = sample();
    assert_eq!(Document::read(document.to_text().unwrap().as_bytes()).unwrap(), document);
    assert_eq!(Document::read(&document.to_cbor().unwrap()).unwrap(), document);
}

#[test]
fn cbor_is_the_serde_form_with_sorted_keys() {
    fn sort(item: &mut Cbor) {
        match item {
            Cbor::Array(items) => items.iter_mut().for_each(sort),
            Cbor::Map(entries) => {
                entries
                    .sort_by_key(|(key, _)| key.as_text().map(|key| (key.len(), key.to_owned())));
                entries.iter_mut().for_each(|(_, value)| sort(value));
            }
            _ => {}
        }
    }
    let (mut tree, mut expected) = (Cbor::serialized(&sample()).unwrap(), Vec::new());
    sort(&mut tree);
    ciborium::into_writer(&tree, &mut expected).unwrap();
    assert_eq!(sample().to_cbor().unwrap(), expected);
}

#[test]
fn reals_have_one_spelling_and_survive_it() {
    for (number, spelling) in [
        (-0.0, "0"),
        (1e-6, "0.000001"),
        (-1.5e-7, "-1.5e-7"),
        (1e20, "100000000000000000000"),
        (-1e21, "-1e+21"),
        (1.0 / 33_554_432.0, "2.9802322387695313e-8"),
        (5e-324, "5e-324"),
    ] {
        let document = holding(Value::Real(number));
        let text = document.to_text().unwrap();
        assert!(text.contains(&format!("\"value\": {spelling}\n")), "{text}");
        assert_eq!(Document::read(text.as_bytes()).unwrap().to_cbor(), document.to_cbor());
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    assert_eq!(Document::read(&from_windows(SAMPLE)).unwrap(), sample());
    let patch = Patch::new([Operation::Remove { entity: A }]);
    assert_eq!(Patch::read(&from_windows(&patch.to_json().unwrap())).unwrap(), patch);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let text = Document::default().to_text().unwrap();
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(message(&utf16).contains("UTF-16"));
    assert!(message([&[0xff, 0xfe], &utf16[..]].concat()).contains("UTF-16"));
    assert!(message(b"{\n\"caf\xe9\"").starts_with("line 2 is not valid UTF-8"));
    assert!(message("{\n\"rots\": []}").starts_with("unknown field `rots`"));
    assert!(message("{\n\"rots\": []}").ends_with("at line 2 column 6, near: \"rots\": []}"));
    assert!(message("```json\n{}").ends_with("at line 1 column 1, near: ```json"));
    assert!(message(SAMPLE.replace("aa:", "z:")).contains("duplicate key \"z\""));
    assert!(!message(r#"{"\u001b[2J": 1}"#).contains('\u{1b}'));
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(100_000);
    for prefix in ["", "// it's\r", "/* \" */", "{'\\'': "] {
        assert_eq!(message(format!("{prefix}{deep}")), "over the limit of 64 for syntax depth");
    }
    assert_eq!(Patch::read(deep.as_bytes()).unwrap_err().code(), "resource_limit");

    let (tokens, value) = (b"\xa1\x66tokens\xa1\x78\x20", b"\xa1\x65value");
    let arrays_in_a_token = [&tokens[..], &[b'0'; 32], value, value, &[0x81; 100_000]].concat();
    assert_eq!(message(arrays_in_a_token), "over the limit of 64 for syntax depth");
}

#[test]
fn sizes_are_limited() {
    assert!(message(vec![b' '; limits::INPUT_BYTES + 1]).ends_with("input bytes"));
    let document = holding(Value::Bytes(vec![0; limits::TEXT_BINARY_BYTES + 1]));
    assert!(document.to_text().unwrap_err().to_string().ends_with("text binary bytes"));
    assert_eq!(Document::read(&document.to_cbor().unwrap()).unwrap(), document);
}

#[test]
fn damaged_cbor_never_reads_as_the_original() {
    let (document, cbor) = (sample(), sample().to_cbor().unwrap());
    for index in (0..cbor.len()).step_by(7) {
        assert!(Document::read(&cbor[..index]).is_err());
        let mut damaged = cbor.clone();
        damaged[index] ^= 0x1b;
        assert_ne!(Document::read(&damaged).as_ref(), Ok(&document));
    }
}

#[test]
fn patches_keep_wide_ids_and_exact_colours() {
    let value = Some(Color::new(7.038531e-26, f32::from_bits(0x15ae_43fd), 0.95, 1.0));
    let fill = Operation::SetFill { entity: A, value };
    let patch = Patch::from_transactions([Transaction::new(u128::MAX, [fill])]);
    assert_eq!(Patch::read(patch.to_json().unwrap().as_bytes()).unwrap(), patch);
}

#[test]
fn what_cannot_be_read_back_is_not_written() {
    let patch =
        Patch::new([Operation::SetPosition { entity: A, value: Point::new(f64::NAN, 0.0) }]);
    assert_eq!(patch.to_json(), Err(CodecError::NonFinite));
    assert_eq!(
        holding(Value::Real(f64::INFINITY)).to_text().unwrap_err().code(),
        "invalid_document"
    );
}

#[test]
fn numbers_are_read_exactly_from_every_kind_of_file() {
    #[derive(serde::Deserialize)]
    struct Record {
        width: f64,
    }

    // Without `float_roundtrip`, serde_json misreads the first, and about one in ten of the last.
    let hard = [985.6906946328695, f64::MAX, f64::MIN_POSITIVE, 5e-324, 1e20, -1e20, 1e23];
    for number in hard.into_iter().chain((1..300).map(|it| f64::from(it).sqrt() * 100.0)) {
        let document = holding(Value::Real(number));
        assert_eq!(Document::read(document.to_text().unwrap().as_bytes()).unwrap(), document);

        let patch =
            Patch::new([Operation::SetToken { token: document.tokens[&TokenId(0)].clone() }]);
        for form in [PatchFile::Patch, PatchFile::Operations, PatchFile::Theirs] {
            let file = form.write(&patch).unwrap();
            assert_eq!(
                (PatchFile::detect(&file), form.read(&file).unwrap()),
                (form, patch.clone())
            );
        }
        // `Display` never uses an exponent, so this has up to 309 digits before the point.
        let record = format!(r#"{{"schema_version": 1, "width": {number}}}"#);
        assert_eq!(read_record::<Record>("record", record.as_bytes(), 1).unwrap().width, number);
    }
}

#[test]
fn a_damaged_patch_file_is_still_told_apart() {
    for form in [PatchFile::Patch, PatchFile::Operations, PatchFile::Theirs] {
        let file = form.write(&Patch::new([Operation::Remove { entity: A }])).unwrap();
        assert_eq!(PatchFile::detect(&[b"\xef\xbb\xbf", &file[..file.len() - 9]].concat()), form);
    }
}

#[test]
fn a_patch_is_strict_json() {
    let patch = Patch::new([Operation::SetPosition { entity: A, value: Point::new(1.5, 0.0) }]);
    for spelling in ["1e999", "-1e999", "Infinity", "NaN", "+1", "0x1", ".5", "/**/1"] {
        let json = patch.to_json().unwrap().replace("1.5", spelling);
        let error = Patch::read(json.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("expected strict JSON"), "{spelling}: {error}");
    }
}
