//! The rules for values and tokens.

use super::{Code, Subject, Validator};
use crate::Value;

impl Validator<'_> {
    pub(super) fn tokens(&mut self) {
        for (&key, token) in &self.document.tokens {
            self.subject = Subject::Token(key);
            if key != token.id {
                self.report(Code::ModelTokenKeyMismatch, format!("its id field says {}", token.id));
            }
            self.value(&token.value);
        }
    }

    pub(super) fn value(&mut self, value: &Value) {
        match value {
            Value::Real(number) => self.finite("a value", &[*number]),
            Value::Token(id) if !self.document.tokens.contains_key(id) => {
                self.report(Code::ModelTokenMissing, format!("there is no token {id}"));
            }
            Value::Array(items) => items.iter().for_each(|item| self.value(item)),
            Value::Object(members) => {
                for (key, member) in members {
                    self.identifier(Code::ModelIdentifierInvalid, "object key", key);
                    self.value(member);
                }
            }
            _ => {}
        }
    }

    pub(super) fn finite(&mut self, what: &str, numbers: &[f64]) {
        for number in numbers {
            if !number.is_finite() {
                self.report(Code::ModelNonFiniteNumber, format!("{what} holds {number}"));
            }
        }
    }
}
