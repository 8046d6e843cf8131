//! The rules for extensions and their declarations.

use std::collections::BTreeMap;

use super::{Code, Diagnostic, Fidelity, Severity, Validator};
use crate::{Declarations, Payload};

impl Validator<'_> {
    pub(super) fn declarations(&mut self) {
        let Declarations { used, required, fallback_kind } = &self.document.extension_declarations;
        for namespace in required {
            self.declared(Code::ExtensionRequiredNotUsed, namespace);
        }
        for namespace in used.iter().chain(required).chain(fallback_kind.keys()) {
            self.identifier(Code::ExtensionNamespaceInvalid, "namespace", namespace);
        }
        for namespace in used {
            self.unsupported(Code::ExtensionUnsupported, Severity::Information, "used", namespace);
        }
        for namespace in required {
            self.unsupported(
                Code::ExtensionRequiredUnsupported,
                Severity::Warning,
                "required",
                namespace,
            );
        }
        for (namespace, kind) in fallback_kind {
            self.declared(Code::ExtensionFallbackNotUsed, namespace);
            self.identifier(Code::ModelIdentifierInvalid, "fallback kind", kind);
        }
    }

    pub(super) fn extensions(&mut self, extensions: &BTreeMap<String, Payload>) {
        for namespace in extensions.keys() {
            self.identifier(Code::ExtensionNamespaceInvalid, "namespace", namespace);
            self.declared(Code::ExtensionUndeclared, namespace);
        }
    }

    pub(super) fn declared(&mut self, code: Code, namespace: &str) {
        if !self.document.extension_declarations.used.contains(namespace) {
            self.report(code, format!("namespace {namespace:?} is not declared as used"));
        }
    }

    fn unsupported(&mut self, code: Code, severity: Severity, list: &str, namespace: &str) {
        self.push(Diagnostic {
            code,
            severity,
            message: format!("the {list} extension {namespace:?} is kept but not understood"),
            entity: None,
            pointer: Some(format!("/extension_declarations/{list}")),
            fidelity: Some(Fidelity::PreservedUnrenderable { namespace: namespace.to_owned() }),
        });
    }
}
