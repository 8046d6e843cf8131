use super::*;
use crate::prelude::*;
use crate::source::{Cutoff, Detail, Journal};
use crate::supply::Script;
use crate::tape::Node;

fn runner() -> Runner {
    Runner::new().seed(1).cases(500)
}

/// The choices of a random case, in either version.
fn choices(src: &mut Source) -> Named {
    let seed = crate::supply::CaseSeed { bits: any().generate(src), index: 100 };
    let mut inner = Source::new();
    inner.start_recording(Script::fresh(seed), Journal::new(Detail::Text), Cutoff::default());
    inner.group(|src| {
        src.draw_as("input", any::<(Vec<Option<f32>>, f64, i128, u128, String, bool)>())
    });
    let (tape, _, journal) = inner.finish_recording();
    if src.chance(0.75) { Named::new(&tape, &journal.names) } else { Named::unnamed(tape) }
}

fn case(src: &mut Source) -> CaseFile {
    let lookalikes = select(vec!["choices: x", "| x", "\nstage: unshrunk\n", "# x", "\r", " x "]);
    let text = one_of((strings(), lookalikes.map(str::to_owned)));
    CaseFile {
        property: text.generate(src),
        stage: select(vec![Stage::Final, Stage::Unshrunk]).generate(src),
        failure: text.generate(src),
        inputs: vecs((&text, &text)).len(..4).generate(src),
        notes: vecs(&text).len(..4).generate(src),
        limits: options((ints(1..100_000u64), ints(1..5_000u64))).generate(src).map(
            |(millis, mib)| Limits {
                timeout: std::time::Duration::from_millis(millis),
                memory: mib << 20,
            },
        ),
        choices: choices(src),
        comments: vecs(regex("#[ -~]*[a-z]")).len(..3).generate(src),
    }
}

#[test]
fn a_case_reads_back_as_it_was_written() {
    runner().check_with(from_fn(case), |case| {
        let read = CaseFile::read(case.to_text().as_bytes())?;
        assert_eq!((read.stage, read.token()), (case.stage, case.token()));
        assert_eq!((read.inputs.len(), read.notes.len()), (case.inputs.len(), case.notes.len()));
        assert_eq!(read.limits, case.limits);
        assert!(crate::store::shows_alike(&read, &case) && read.comments == case.comments);
        Ok::<_, String>(())
    });
}

#[test]
fn a_crash_of_version_1_keeps_its_limits() {
    let text = "nuif-property case 1\ntimeout: 1500ms\nmemory: 3GiB\nchoices: hgEAAAAGB8SXAa8\n";
    let Limits { timeout, memory } = CaseFile::read(text.as_bytes()).unwrap().limits.unwrap();
    assert_eq!((timeout.as_millis(), memory), (1500, 3 << 30));
    let damaged = CaseFile::read(text.replace("3GiB", "lots").as_bytes());
    assert_eq!(damaged.unwrap_err(), "line 3: expected a size such as 2GiB");
}

fn damage(bytes: &mut Vec<u8>, src: &mut Source) {
    src.repeat(1..=3, |src| {
        let start = src.draw(ints(0..=bytes.len()));
        let end = src.draw(ints(start..=bytes.len().min(start + 20)));
        bytes.splice(start..end, src.draw(vecs(any::<u8>()).len(..4)));
    });
}

#[test]
fn a_damaged_file_gives_an_error_or_the_same_choices() {
    runner().check(|src| {
        let case = src.draw(from_fn(case));
        let mut bytes = case.to_text().into_bytes();
        damage(&mut bytes, src);
        if let Ok(read) = CaseFile::read(&bytes) {
            assert_eq!(read.token(), case.token());
        }
    });
}

/// The checksum stops accidents. This is what lies behind it.
#[test]
fn a_damaged_token_with_a_right_checksum_is_refused_or_runs_in_range() {
    use base64::Engine as _;
    use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

    runner().cases(2_000).check(|src| {
        let mut cbor = BASE64.decode(Token::of(&choices(src)).to_string()).unwrap();
        cbor.truncate(cbor.len() - 4);
        damage(&mut cbor, src);
        let token = BASE64.encode([&cbor, &blake3::hash(&cbor).as_bytes()[..4]].concat());
        let inputs = (
            vecs(options(floats(1.0..2.0f32))),
            any::<f64>(),
            ints(3..9),
            any::<u128>(),
            strings(),
        );
        let report = runner().replay(token).run_with(inputs, |(floats, _, number, ..)| {
            assert!((3..9).contains(&number));
            assert!(floats.iter().flatten().all(|float| (1.0..2.0).contains(float)));
        });
        assert!(report.failures().is_empty(), "{report}");
    });
}

#[test]
fn choices_past_the_limit_are_neither_written_nor_read() {
    let tape = vec![Node::new(crate::tape::Kind::Group, 0, 0); 1 << 22];
    let case = CaseFile {
        choices: Named::unnamed(tape),
        ..CaseFile::read(b"nuif-property case 1\nchoices: hgEAAAAGB8SXAa8").unwrap()
    };
    let cause = "the choices exceed the limit of 4194304 numbers";
    let store = tempfile::tempdir().unwrap();
    let saved = crate::store::Store::new(store.path().to_owned()).save_case(&case, None);
    assert_eq!(saved.unwrap_err().to_string(), cause);
    assert_eq!(std::fs::read_dir(&store).unwrap().count(), 0);
    assert_eq!(Token::read(&case.token()).unwrap_err().to_string(), cause);
}
