//! Any file, as it is.

use std::path::Path;
use std::slice;

use nuif_document::CodecError;

use super::{Contents, Source, Subject};
use crate::input::InputError;

pub(crate) struct Bytes {
    pub(crate) source: Source,
    pub(crate) content: Vec<u8>,
}

impl Bytes {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        Source::read(path).map(|(source, content)| Self { source, content })
    }
}

impl Subject for Bytes {
    type Input = Vec<u8>;

    fn sources(&self) -> &[Source] {
        slice::from_ref(&self.source)
    }

    fn original(&self) -> &Vec<u8> {
        &self.content
    }

    fn encode<'a>(&self, input: &'a Vec<u8>) -> Result<Contents<'a>, CodecError> {
        Ok(vec![input.into()])
    }

    fn as_written(&self) -> Contents<'_> {
        vec![self.content.as_slice().into()]
    }
}
