//! `.nuif` packages: a document together with the bytes of its assets.

mod manifest;
mod packaging;
mod rules;
mod zip;

use std::collections::{BTreeMap, BTreeSet};

pub use manifest::{Derivation, Descriptor, Locator, Mode, Role};
pub use packaging::Packaging;

use crate::codec::{cbor, malformed};
use crate::hash::sha256;
use crate::{CanonicalHash, CodecError, Document, Encoding, SCHEMA_VERSION, limits};
use manifest::{DocumentEntry, Manifest};
use zip::Member;

const PROFILE: &str = "nuif-package-0";
const MIMETYPE: Member<'_> = Member { name: "mimetype", data: b"application/nuif+zip" };
const BLOBS: &str = "blobs/sha256/";
const DOCUMENT: &str = "document.cbor";
const MANIFEST: &str = "manifest.cbor";

/// A document and its resources. The bytes of images and fonts are carried, not inspected.
///
/// NUIF forbids changing the document of a package whose `required_capabilities` you do not
/// support. Keeping to that is up to the caller.
///
/// ```
/// use nuif_document::{Document, Package};
///
/// let mut package = Package::new(Document::default());
/// let digest = package.embed("text/plain", b"licence".to_vec()).digest.clone();
///
/// let read = Package::read(&package.to_bytes()?)?;
/// assert_eq!(read.blobs[&digest], b"licence");
/// # Ok::<(), nuif_document::CodecError>(())
/// ```
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Package {
    /// A valid document. Each of its assets' resources must be in `resources`.
    pub document: Document,
    /// Whether the package must stand on its own.
    pub mode: Mode,
    /// What a tool has to support before it may change the document.
    pub required_capabilities: BTreeSet<String>,
    /// Every resource, by digest.
    pub resources: BTreeMap<String, Descriptor>,
    /// The bytes of the embedded resources, by digest.
    pub blobs: BTreeMap<String, Vec<u8>>,
}

impl Package {
    /// A portable package with no resources.
    pub fn new(document: Document) -> Self {
        Self { document, ..Self::default() }
    }

    /// Adds `bytes` as an embedded resource. Give its digest to the assets that use it.
    pub fn embed(&mut self, media_type: impl Into<String>, bytes: Vec<u8>) -> &mut Descriptor {
        let digest = sha256("sha256:", &bytes);
        let locator = Locator::Embedded { path: digest.replace("sha256:", BLOBS) };
        let descriptor = Descriptor::new(&digest, bytes.len() as u64, media_type, locator);
        self.blobs.insert(digest.clone(), bytes);
        self.resources.remove(&digest);
        self.resources.entry(digest).or_insert(descriptor)
    }

    /// Decodes and checks a package. [`Document::read`] also takes `.nuif` files that hold a bare
    /// document.
    pub fn read(bytes: &[u8]) -> Result<Self, CodecError> {
        limits::check("package bytes", bytes.len(), limits::PACKAGE_BYTES)?;
        if Encoding::detect(bytes) != Encoding::Package {
            return Err(malformed(
                "this is not a package: it does not start as a ZIP archive does",
            ));
        }
        let members = zip::read(bytes)?;
        let [
            Member { name: "mimetype", data: mimetype },
            ref blobs @ ..,
            Member { name: DOCUMENT, data: document },
            Member { name: MANIFEST, data: manifest },
        ] = members[..]
        else {
            return Err(malformed(format!(
                "a package holds mimetype, its blobs, {DOCUMENT} and {MANIFEST}, in that order"
            )));
        };
        if mimetype != MIMETYPE.data {
            return Err(malformed("the package's mimetype is not application/nuif+zip"));
        }

        let manifest = read_manifest(manifest).map_err(within(MANIFEST))?;
        let package = Self {
            document: Document::from_cbor(document).map_err(within(DOCUMENT))?,
            mode: manifest.mode,
            required_capabilities: manifest.required_capabilities,
            resources: manifest.resources,
            blobs: read_blobs(blobs)?,
        };
        let expected = package.manifest(&package.document.to_cbor()?);
        if manifest.document != expected.document || manifest.assets != expected.assets {
            return Err(malformed(format!(
                "{MANIFEST} describes another document than {DOCUMENT}"
            )));
        }
        package.check()?;
        Ok(package)
    }

    /// The package's one encoding.
    pub fn to_bytes(&self) -> Result<Vec<u8>, CodecError> {
        let document = self.document.to_cbor()?;
        self.check()?;
        let manifest = cbor::encode(&self.manifest(&document))?;
        limits::check("manifest bytes", manifest.len(), limits::MANIFEST_BYTES)?;

        let names: Vec<_> =
            self.blobs.keys().map(|digest| digest.replace("sha256:", BLOBS)).collect();
        let mut members = vec![MIMETYPE];
        members.extend(
            names.iter().zip(self.blobs.values()).map(|(name, data)| Member { name, data }),
        );
        members.push(Member { name: DOCUMENT, data: &document });
        members.push(Member { name: MANIFEST, data: &manifest });
        let bytes = zip::write(&members);
        limits::check("package bytes", bytes.len(), limits::PACKAGE_BYTES)?;
        Ok(bytes)
    }

    /// `nuif-package-0:sha256:` and the hash of the whole file.
    pub fn package_hash(&self) -> Result<String, CodecError> {
        Ok(sha256(&format!("{PROFILE}:sha256:"), &self.to_bytes()?))
    }

    fn manifest(&self, document: &[u8]) -> Manifest {
        let assets = self.document.assets.values();
        Manifest {
            schema_version: SCHEMA_VERSION,
            profile: PROFILE.into(),
            mode: self.mode,
            document: DocumentEntry {
                media_type: "application/nuif+cbor".into(),
                size: document.len() as u64,
                canonical_hash: CanonicalHash::of(document),
            },
            required_capabilities: self.required_capabilities.clone(),
            assets: assets.filter_map(|asset| Some((asset.id, asset.resource.clone()?))).collect(),
            resources: self.resources.clone(),
        }
    }
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest, CodecError> {
    limits::check("manifest bytes", bytes.len(), limits::MANIFEST_BYTES)?;
    let manifest: Manifest = cbor::decode(bytes)?;
    let Manifest { profile, schema_version, .. } = &manifest;
    if profile != PROFILE || *schema_version != SCHEMA_VERSION {
        return Err(malformed(format!("{profile:?} in version {schema_version} is not supported")));
    }
    Ok(manifest)
}

fn read_blobs(members: &[Member<'_>]) -> Result<BTreeMap<String, Vec<u8>>, CodecError> {
    limits::check("resources", members.len(), limits::RESOURCES)?;
    if !members.is_sorted_by(|left, right| left.name < right.name) {
        return Err(malformed("the package's blobs are repeated or out of order"));
    }
    let blob = |Member { name, data }: &Member<'_>| match name.strip_prefix(BLOBS) {
        Some(hex) => Ok((format!("sha256:{hex}"), data.to_vec())),
        None => Err(malformed(format!("the package has a stray member {name:?}"))),
    };
    members.iter().map(blob).collect()
}

fn within(member: &str) -> impl Fn(CodecError) -> CodecError {
    move |error| match error {
        CodecError::Malformed(cause) => CodecError::Malformed(format!("{member}: {cause}")),
        other => other,
    }
}
