//! A NUIF document and perhaps a patch, in the encoding that they came in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use nuif_document::fixture::PatchFile;
use nuif_document::{CodecError, Document, Encoding, Package};
use nuif_reduce::nuif::Case;

use super::{Bytes, Content, Contents, Source, Subject};
use crate::input::{Cause, InputError};
use crate::print;
use crate::reduce::error::Error;

const NAME_ENDINGS: [&str; 4] = [".nuif", ".nuif.json", ".nuif.json5", ".nuif.cbor"];
const REQUIRED_KEYS: [&str; 3] = ["schema_version", "entities", "roots"];

pub(crate) struct Nuif {
    case: Case,
    encoding: Encoding,
    patch_file: Option<PatchFile>,
    sources: Vec<Source>,
    written: Vec<Vec<u8>>,
}

impl Nuif {
    /// Whether a file has the name of a document.
    pub(crate) fn is_named(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        NAME_ENDINGS.iter().any(|ending| name.ends_with(ending))
    }

    /// Whether a file decodes as a document, or has the name of one and so is a damaged one. A file
    /// that only has the keys of one gets a warning.
    pub(crate) fn recognises(Bytes { source, content }: &Bytes) -> bool {
        if Self::is_named(&source.path) {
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
        let encoding = Encoding::detect(&content);
        let decode = || {
            let case: Case = match encoding {
                Encoding::Package => Package::read(&content)?.into(),
                _ => Document::read(&content)?.into(),
            };
            encode_document(encoding, &case).map(|_| case)
        };
        let case = decode().map_err(|it| Error::Document(source.path.clone(), it))?;
        Ok(Self { case, encoding, patch_file: None, sources: vec![source], written: vec![content] })
    }

    /// Adds a patch, which need not apply.
    pub(crate) fn add_patch(&mut self, path: &Path) -> Result<(), InputError> {
        let Bytes { mut source, content } = Bytes::read_nuif(path)?;
        let form = self.patch_file.insert(PatchFile::detect(&content));
        self.case.patch = form.read(&content).map_err(|cause| InputError::new(path, cause))?;
        // Both go in one directory.
        if source.name == self.sources[0].name {
            source.name = OsString::from_iter(["patch-".into(), source.name]);
        }
        self.sources.push(source);
        self.written.push(content);
        Ok(())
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

    fn encode<'a>(&'a self, case: &'a Case) -> Result<Contents<'a>, Cause> {
        let document = encode_document(self.encoding, case)?;
        let patch = self.patch_file.map(|form| form.write(&case.patch)).transpose()?;
        Ok([document].into_iter().chain(patch).map(|it| Content::File(it.into())).collect())
    }

    fn reload(&self, paths: &[PathBuf]) -> Result<Case, Error> {
        let mut other = Self::decode(Bytes::read_nuif(&paths[0])?)?;
        if let Some(path) = paths.get(1) {
            other.add_patch(path)?;
            let apply = |case: &Case| case.document.clone().apply(&case.patch);
            if let (Ok(_), Err(cause)) = (apply(&self.case), apply(&other.case)) {
                return Err(Error::Patch(path.clone(), cause.into()));
            }
        }
        Ok(other.case)
    }

    fn as_written(&self) -> Contents<'_> {
        self.written.iter().map(|it| Content::File(it.into())).collect()
    }
}

fn encode_document(encoding: Encoding, case: &Case) -> Result<Vec<u8>, CodecError> {
    match encoding {
        Encoding::Package => {
            case.package().unwrap_or_else(|| Package::new(case.document.clone())).to_bytes()
        }
        Encoding::Cbor => case.document.to_cbor(),
        _ => case.document.to_text().map(String::into_bytes),
    }
}
