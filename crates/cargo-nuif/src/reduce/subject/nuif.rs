//! A NUIF document and perhaps a patch, in the encoding that they came in.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use nuif_document::{CodecError, Document, Encoding, Operation, Package, Patch};
use nuif_reduce::nuif::Case;

use super::{Bytes, Contents, Source, Subject};
use crate::input::InputError;
use crate::print;
use crate::reduce::error::Error;

const NAME_ENDINGS: [&str; 4] = [".nuif", ".nuif.json", ".nuif.json5", ".nuif.cbor"];
const REQUIRED_KEYS: [&str; 3] = ["schema_version", "entities", "roots"];

pub(crate) struct Nuif {
    case: Case,
    container: Container,
    sources: Vec<Source>,
    written: Vec<Vec<u8>>,
}

enum Container {
    Text,
    Cbor,
    Package(Box<Package>),
}

impl Nuif {
    /// Whether a file decodes as a document, or has the name of one and so is a damaged one. A file
    /// that only has the keys of one gets a warning.
    pub(crate) fn recognises(Bytes { source, content }: &Bytes) -> bool {
        let name = source.name.to_string_lossy().to_lowercase();
        if NAME_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            return true;
        }
        let Err(cause) = Document::read(content) else { return true };
        let has = |key: &str| content.windows(key.len()).any(|it| it == key.as_bytes());
        if REQUIRED_KEYS.into_iter().all(has) {
            let path = source.path.display();
            print::remark(format_args!(
                "warning: {path} is taken as plain bytes, since it is not NUIF: {cause}"
            ));
        }
        false
    }

    /// Decodes a document, which must be valid.
    pub(crate) fn decode(Bytes { source, content }: Bytes) -> Result<Self, Error> {
        let decode = || {
            let (document, container) = match Encoding::detect(&content) {
                Encoding::Package => {
                    let package = Package::read(&content)?;
                    (package.document.clone(), Container::Package(package.into()))
                }
                Encoding::Cbor => (Document::read(&content)?, Container::Cbor),
                _ => (Document::read(&content)?, Container::Text),
            };
            let case = Case::from(document);
            container.encode(&case).map(|_| (case, container))
        };
        let (case, container) = decode().map_err(|it| Error::Document(source.path.clone(), it))?;
        Ok(Self { case, container, sources: vec![source], written: vec![content] })
    }

    /// Adds a patch, which need not apply.
    pub(crate) fn add_patch(&mut self, path: &Path) -> Result<(), InputError> {
        let (mut source, content) = Source::read(path)?;
        self.case.patch = Patch::read(&content).map_err(|cause| InputError::new(path, cause))?;
        // Both go in one directory.
        if source.name == self.sources[0].name {
            source.name = OsString::from_iter(["patch-".into(), source.name]);
        }
        self.sources.push(source);
        self.written.push(content);
        Ok(())
    }

    /// Lets candidates that mix in parts of `other` use its resources too.
    pub(crate) fn share_resources(&mut self, other: &Self) {
        if let (Container::Package(ours), Container::Package(theirs)) =
            (&mut self.container, &other.container)
        {
            for (digest, descriptor) in &theirs.resources {
                if !ours.resources.contains_key(digest) {
                    ours.resources.insert(digest.clone(), descriptor.clone());
                    let blob = theirs.blobs.get(digest);
                    ours.blobs.extend(blob.map(|blob| (digest.clone(), blob.clone())));
                }
            }
        }
    }

    pub(crate) fn requires_capabilities(&self) -> bool {
        matches!(&self.container, Container::Package(it) if !it.required_capabilities.is_empty())
    }
}

impl Subject for Nuif {
    type Input = Case;

    fn sources(&self) -> &[Source] {
        &self.sources
    }

    fn original(&self) -> &Case {
        &self.case
    }

    fn encode<'a>(&self, case: &'a Case) -> Result<Contents<'a>, CodecError> {
        let mut contents = vec![self.container.encode(case)?.into()];
        if self.sources.len() > 1 {
            contents.push(case.patch.to_json()?.into_bytes().into());
        }
        Ok(contents)
    }

    fn as_written(&self) -> Contents<'_> {
        self.written.iter().map(Into::into).collect()
    }
}

impl Container {
    fn encode(&self, case: &Case) -> Result<Vec<u8>, CodecError> {
        match self {
            Self::Text => case.document.to_text().map(String::into_bytes),
            Self::Cbor => case.document.to_cbor(),
            Self::Package(original) => repackage(original, case).to_bytes(),
        }
    }
}

/// A package of the resources that a case uses, and of those that they were derived from.
fn repackage(original: &Package, case: &Case) -> Package {
    let mut package = Package::new(case.document.clone());
    package.mode = original.mode;
    package.required_capabilities = original.required_capabilities.clone();
    let mut needed = digests(case);
    while let Some(digest) = needed.pop_first() {
        if let Some(descriptor) = original.resources.get(digest)
            && package.resources.insert(digest.clone(), descriptor.clone()).is_none()
        {
            let blob = original.blobs.get(digest);
            package.blobs.extend(blob.map(|blob| (digest.clone(), blob.clone())));
            needed.extend(descriptor.derivation.iter().flat_map(|derivation| &derivation.inputs));
        }
    }
    package
}

fn digests(case: &Case) -> BTreeSet<&String> {
    let of_document = case.document.assets.values().filter_map(|asset| asset.resource.as_ref());
    let of_patch = case.patch.operations().filter_map(|operation| match operation {
        Operation::SetAsset { asset } => asset.resource.as_ref(),
        Operation::BindAssetResource { digest, .. } => digest.as_ref(),
        _ => None,
    });
    of_document.chain(of_patch).collect()
}
