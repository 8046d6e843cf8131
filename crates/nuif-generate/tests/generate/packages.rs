//! Packages that can be saved.

use std::io::Cursor;

use nuif_generate::nuif_document::package::Mode;
use nuif_generate::nuif_document::{AssetKind, limits};
use nuif_generate::{Package, packages, screens};
use nuif_property::Runner;

use crate::{for_all_sorts, minimum, percent, sample};

fn assert_sound(package: &Package) {
    assert_eq!(&Package::read(&package.to_bytes().unwrap()).unwrap(), package);
    for asset in package.document.assets.values() {
        if let (AssetKind::Image(image), Some(digest)) = (&asset.kind, &asset.resource) {
            let mut file =
                png::Decoder::new(Cursor::new(&package.blobs[digest])).read_info().unwrap();
            let frame = file.next_frame(&mut vec![0; file.output_buffer_size().unwrap()]).unwrap();
            assert_eq!((frame.width, frame.height), (image.width, image.height));
            assert_eq!((frame.color_type, frame.bit_depth as u8), (png::ColorType::Rgba, 8));
            assert_eq!(package.resources[digest].media_type, "image/png");
        }
    }
}

#[test]
fn every_package_is_saved_whole_and_its_pictures_match_their_assets() {
    for_all_sorts(packages(), assert_sound);
    Runner::new().seed(1).cases(50).check_with(packages().on(screens()), |it| assert_sound(&it));
}

#[test]
fn packages_have_pictures_links_and_large_leaves() {
    let all = sample(packages(), 600);
    let has_picture = |it: &Package| it.resources.values().any(|it| it.media_type == "image/png");
    assert!(percent(&all, has_picture) >= 50);
    assert!((20..=80).contains(&percent(&all, |it| it.mode == Mode::Portable)));
    assert!(percent(&all, |it| it.resources.len() > it.blobs.len()) >= 3);
    let usages = Vec::from_iter(all.iter().map(|it| it.document.usage()));
    assert!(usages.iter().any(|it| it.single_string_bytes > limits::SINGLE_STRING_BYTES / 2));
    assert!(usages.iter().any(|it| it.binary_bytes > limits::TEXT_BINARY_BYTES));
}

#[test]
fn a_package_shrinks_to_what_its_failure_needs() {
    assert_eq!(minimum(packages(), 1, |_| true).0, Package::default());
    let longest = |package: &Package| package.document.usage().single_string_bytes;
    for seed in 0..3 {
        let (package, _) = minimum(packages(), seed, |package| longest(package) > 0xffff);
        let size = (longest(&package), package.document.entities.len(), package.resources.len());
        assert_eq!(size, (0x1_0000, 1, 0));
    }
}

#[test]
fn a_package_is_shown_without_its_bytes() {
    let (package, _) = minimum(packages(), 1, |package| !package.blobs.is_empty());
    let shown = format!("{package:?}");
    let expected = format!(
        "document\npackage\n  mode portable\n  {} \"application/octet-stream\" size=0 source embedded",
        "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    );
    assert_eq!(shown, expected);
}
