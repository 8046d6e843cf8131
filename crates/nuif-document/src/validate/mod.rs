//! The rules of a valid document. The format fixes the order in which they are reported.

mod asset;
mod diagnostic;
mod entity;
mod extension;
mod forest;
mod grid;
mod value;

use std::fmt;

pub use diagnostic::{Code, Diagnostic, Fidelity, Severity};
pub use grid::grid_fits;

use crate::{AssetId, Document, EntityId, SCHEMA_VERSION, TokenId, limits};

impl Document {
    /// Lists what is wrong with the document, and the extensions that it carries.
    ///
    /// A valid document can have diagnostics; only those that are errors make it invalid.
    ///
    /// ```
    /// use nuif_document::{Code, Document, EntityId};
    ///
    /// let mut document = Document::default();
    /// document.roots.push(EntityId(7));
    /// assert_eq!(document.validate()[0].code, Code::ModelRootMissing);
    /// ```
    pub fn validate(&self) -> Vec<Diagnostic> {
        let mut validator =
            Validator { document: self, subject: Subject::Document, found: Vec::new() };
        match self.check_limits() {
            Ok(_) => validator.run(),
            Err(exceeded) => validator.report(Code::ModelResourceLimitExceeded, exceeded),
        }
        validator.found
    }

    /// Whether [`validate`](Self::validate) finds no error.
    pub fn is_valid(&self) -> bool {
        !self.validate().iter().any(Diagnostic::is_error)
    }
}

/// Whether `text` matches `[a-z0-9][a-z0-9_.:-]*`, as keys, roles and namespaces must.
pub fn is_identifier(text: &str) -> bool {
    let mut bytes = text.bytes();
    matches!(bytes.next(), Some(b'a'..=b'z' | b'0'..=b'9'))
        && bytes.all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b':' | b'-'))
}

fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// The hex digits of a well-formed digest.
pub(crate) fn digest_hex(digest: &str) -> Option<&str> {
    digest.strip_prefix("sha256:").filter(|hex| is_sha256(hex))
}

/// The first error in full, and how many follow.
pub(crate) fn summary(errors: &[Diagnostic]) -> String {
    match errors {
        [] => String::new(),
        [only] => format!("{} [{}]", only.message, only.code),
        [_, rest @ ..] => format!("{}, and {} more", summary(&errors[..1]), rest.len()),
    }
}

/// The part of the document that a diagnostic is about.
#[derive(Clone, Copy)]
enum Subject {
    Document,
    Entity(EntityId),
    Token(TokenId),
    Asset(AssetId),
}

struct Validator<'a> {
    document: &'a Document,
    subject: Subject,
    found: Vec<Diagnostic>,
}

impl Validator<'_> {
    fn run(&mut self) {
        let document = self.document;
        if document.schema_version > SCHEMA_VERSION {
            let cause = format!("schema version {} is too new", document.schema_version);
            self.report(Code::ModelDocumentVersionUnsupported, cause);
        }
        self.roots();
        let mut parents = forest::Parents::new();
        for (&key, entity) in &document.entities {
            self.identity(key, entity);
            self.children(key, entity, &mut parents);
            self.properties(entity);
        }
        self.placements(&parents);
        self.containment(&parents);
        self.relations();
        self.tokens();
        self.assets();
        self.subject = Subject::Document;
        self.declarations();
        self.extensions(&document.extensions);
    }

    fn identifier(&mut self, code: Code, what: &str, text: &str) {
        if !is_identifier(text) {
            self.report(code, format!("{what} {text:?} does not match [a-z0-9][a-z0-9_.:-]*"));
        }
    }

    fn report(&mut self, code: Code, cause: impl fmt::Display) {
        self.report_on(self.subject, code, cause);
    }

    fn report_on(&mut self, subject: Subject, code: Code, cause: impl fmt::Display) {
        if self.found.len() > limits::DIAGNOSTICS {
            return;
        }
        let (message, entity, pointer) = match subject {
            Subject::Document => (cause.to_string(), None, None),
            Subject::Token(id) => (format!("token {id}: {cause}"), None, None),
            Subject::Asset(id) => {
                let pointer = format!("/assets/{:032x}", id.0);
                (format!("asset {id}: {cause}"), None, Some(pointer))
            }
            Subject::Entity(id) => {
                let pointer = format!("/entities/{:032x}", id.0);
                (format!("entity {id}: {cause}"), Some(id), Some(pointer))
            }
        };
        self.push(Diagnostic { entity, pointer, ..error(code, message) });
    }

    fn push(&mut self, diagnostic: Diagnostic) {
        if self.found.len() < limits::DIAGNOSTICS {
            self.found.push(diagnostic);
        } else if self.found.len() == limits::DIAGNOSTICS {
            let message = "further diagnostics are left out".into();
            self.found.push(error(Code::ValidationDiagnosticsTruncated, message));
        }
    }
}

fn error(code: Code, message: String) -> Diagnostic {
    Diagnostic {
        code,
        severity: Severity::Error,
        message,
        entity: None,
        pointer: None,
        fidelity: None,
    }
}
