//! Any file, as it is.

use std::fs;
use std::path::{Path, PathBuf};
use std::slice;

use super::{Content, Contents, Source, Subject};
use crate::input::{self, Cause, InputError};
use crate::reduce::error::Error;

pub(crate) struct Bytes {
    pub(crate) source: Source,
    pub(crate) content: Vec<u8>,
}

impl Bytes {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let (source, content) = Source::read(path, |path| Ok(fs::read(path)?))?;
        Ok(Self { source, content })
    }

    /// Reads a file that has to be NUIF, and so has a limit.
    pub(crate) fn read_nuif(path: &Path) -> Result<Self, InputError> {
        Source::read(path, input::bytes).map(|(source, content)| Self { source, content })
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

    fn encode<'a>(&'a self, input: &'a Vec<u8>) -> Result<Contents<'a>, Cause> {
        Ok(vec![Content::File(input.into())])
    }

    fn reload(&self, paths: &[PathBuf]) -> Result<Vec<u8>, Error> {
        Ok(Self::read(&paths[0])?.content)
    }

    fn as_written(&self) -> Contents<'_> {
        vec![Content::File(self.content.as_slice().into())]
    }
}
