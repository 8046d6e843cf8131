use nuif_document::package::{Descriptor, Locator, Mode, Role};
use nuif_document::{Asset, AssetId, Document, Package, Portability};

use crate::sample;

fn picture(package: &mut Package) -> &mut Asset {
    package.document.assets.get_mut(&AssetId(1)).unwrap()
}

fn resource(package: &mut Package) -> &mut Descriptor {
    package.resources.values_mut().next().unwrap()
}

fn packaged() -> Package {
    let mut package = Package::new(sample());
    let digest = package.embed("image/png", b"pixels".to_vec()).digest.clone();
    picture(&mut package).resource = Some(digest);
    picture(&mut package).portability = Portability::Portable;
    package
}

fn link(package: &mut Package, uri: &str) {
    package.blobs.clear();
    resource(package).locator = Locator::Linked { uri: uri.into() };
}

#[test]
fn a_package_round_trips() {
    let mut package = packaged();
    assert_eq!(Document::read(&package.to_bytes().unwrap()).unwrap(), package.document);
    assert_eq!(Package::read(&package.to_bytes().unwrap()).unwrap(), package);

    package.mode = Mode::Authoring;
    link(&mut package, "https://example.invalid/a@2x.png");
    assert_eq!(Package::read(&package.to_bytes().unwrap()).unwrap(), package);
}

#[test]
fn any_damage_is_noticed() {
    let bytes = Package::default().to_bytes().unwrap();
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1;
        assert!(Package::read(&damaged).is_err(), "byte {index}");
        assert!(Package::read(&bytes[..index]).is_err(), "length {index}");
    }
}

#[test]
fn a_broken_rule_is_named() {
    let refuses = |cause: &str, damage: fn(&mut Package)| {
        let mut package = packaged();
        damage(&mut package);
        let message = package.to_bytes().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    refuses("has no descriptor", |package| package.resources.clear());
    refuses("has no blob", |package| package.blobs.clear());
    refuses("another hash", |package| package.blobs.values_mut().for_each(|blob| blob.reverse()));
    refuses("another size", |package| resource(package).size = 1);
    refuses("media type", |package| resource(package).media_type = "PNG".into());
    refuses("no derivation", |package| resource(package).role = Role::Derived);
    refuses("credentials", |package| link(package, "https://me@example.invalid/a"));
    refuses("credentials", |package| link(package, "https://example.invalid/a?API_KEY=1"));
    refuses("portable package", |package| link(package, "https://example.invalid/a"));
    refuses("not an identifier", |package| _ = package.required_capabilities.insert("A".into()));
}
