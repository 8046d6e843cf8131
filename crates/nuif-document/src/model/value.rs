//! Free-form values, and the tokens that name them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{bytes, unique_keys};
use crate::TokenId;

/// A property of an entity, or the content of a token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// True or false.
    Boolean(bool),
    /// A whole number. It never equals a real.
    Integer(i64),
    /// A finite number.
    Real(f64),
    /// Any text.
    String(String),
    /// Any bytes.
    Bytes(#[serde(with = "bytes")] Vec<u8>),
    /// Values in order.
    Array(Vec<Value>),
    /// Values by identifier.
    Object(#[serde(deserialize_with = "unique_keys")] BTreeMap<String, Value>),
    /// A binding to a token of the document.
    Token(TokenId),
}

/// A named value that entities and other tokens can bind to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Token {
    /// Equal to the token's key in the document.
    pub id: TokenId,
    /// A label for people.
    pub name: String,
    /// The content.
    pub value: Value,
}

impl Token {
    /// A token with this content.
    pub fn new(id: TokenId, name: impl Into<String>, value: Value) -> Self {
        Self { id, name: name.into(), value }
    }
}
