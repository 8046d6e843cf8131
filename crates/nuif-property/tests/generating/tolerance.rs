use nuif_property::Tolerance;
use nuif_property::prelude::*;

use crate::assert_misuse;

#[test]
fn an_image_shrinks_to_the_least_pixel_beyond_the_declared_tolerance() {
    let report = Runner::new().seed(1).run_with(vecs(any::<[u8; 3]>()), |image| {
        let darker = image.iter().map(|[r, g, b]| [*r, g - g / 10, *b]).collect();
        Tolerance::new(2.0).compare(&image, &darker).map(drop)
    });
    // A tenth of green first exceeds 2 at 30.
    assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["[[0, 30, 0]]"]);
    assert!(
        report.failures()[0]
            .message()
            .starts_with("largest delta 3 exceeds tolerance 2 at [0][1]:")
    );
}

#[test]
fn outliers_shapes_and_special_values() {
    let exact = Tolerance::new(0.0);
    assert_eq!(exact.outliers(1).compare(&[1, 2], &[1, 9]), Ok(7.0));
    assert!(exact.outliers(1).compare(&[1, 2], &[0, 9]).is_err());
    assert_eq!(exact.compare(&[f64::NAN, f64::INFINITY], &[f64::NAN, f64::INFINITY]), Ok(0.0));
    assert!(Tolerance::new(f64::MAX).compare(&0.0, &f64::NAN).is_err());
    let ragged = exact.compare(&vec![vec![1]], &vec![vec![]]).unwrap_err();
    assert_eq!(ragged.to_string(), "lengths differ at [0]: expected 1, found 0");
    assert_misuse("Tolerance::new", |_| Tolerance::new(f64::NAN).compare(&0, &0));
}

#[test]
fn a_serde_fixture_keeps_the_delta_and_outlives_its_generator() {
    use nuif_property::fixture::Serde;

    let store = tempfile::tempdir().unwrap();
    let runner = Runner::new().seed(1).store(store.path());
    let is_small = |sizes: Vec<f64>| {
        Tolerance::new(9.5).assert_close(&sizes.iter().sum(), &0.0);
    };
    let found = runner.run_with(vecs(floats(0.0..99.0)).stored_as(Serde), is_small);
    let fixture = &found.failures()[0].paths()[1];
    assert!(
        std::fs::read_to_string(fixture.join("inputs.case"))
            .unwrap()
            .contains("largest delta 10 exceeds")
    );
    // Version 1, then an array of one half-precision 10.
    assert_eq!(std::fs::read(fixture.join("value.cbor")).unwrap(), b"\x01\x81\xf9\x49\x00");

    let rerun = || runner.run_with(just(Vec::new()).stored_as(Serde), is_small);
    assert_eq!(rerun().failures()[0].inputs().collect::<Vec<_>>(), ["[10.0]"]);
    for (bytes, cause) in [
        (&b"\x01\x81"[..], "byte 2: the file is cut short"),
        (b"\x01\x80\x00", "byte 2: more follows the value"),
        (b"\x02\x80", "byte 1: version 2 is from a newer"),
    ] {
        std::fs::write(fixture.join("value.cbor"), bytes).unwrap();
        let report = rerun();
        assert!(
            !report.passed() && report.to_string().contains(&format!("value.cbor: {cause}")),
            "{report}"
        );
    }
}
