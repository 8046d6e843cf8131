//! Making the result of an edit too large to encode, although it is valid.
//!
//! Strings and binary data may each take half of an encoding's limit. With both at their limits, the
//! structure around them is too much.

use nuif_document::{Document, Operation, Patch, Token, TokenId, Transaction, Value, limits};

/// Fills `document` with tokens, and ends `patch` with the one that is too many. `result` is what the
/// patch made of the document.
pub(crate) fn overload(document: &mut Document, patch: &mut Patch, result: &Document) {
    let (before, after) = (document.usage(), result.usage());
    let binary = limits::BINARY_BYTES - before.binary_bytes.max(after.binary_bytes);
    let text = limits::STRING_BYTES - after.string_bytes;
    let string = |start| "a".repeat(limits::SINGLE_STRING_BYTES.min(text - start));
    let strings = (0..text).step_by(limits::SINGLE_STRING_BYTES).map(string).map(Value::String);

    let named = Vec::from_iter(patch.operations().filter_map(token_of));
    let is_free = |id: &TokenId| !document.tokens.contains_key(id) && !named.contains(id);
    let ids = (1..).map(TokenId).filter(is_free);
    let values = strings.chain([Value::Bytes(vec![0; binary])]);
    let tokens = Vec::from_iter(ids.zip(values).map(|(id, value)| Token::new(id, "", value)));

    let mut tokens = tokens.into_iter();
    let last = tokens.next().map(|token| Operation::SetToken { token });
    document.tokens.extend(tokens.map(|token| (token.id, token)));
    patch.base_revision = None;
    patch.transactions.push(Transaction::new(0, last));
}

fn token_of(operation: &Operation) -> Option<TokenId> {
    match operation {
        Operation::SetToken { token } => Some(token.id),
        Operation::RemoveToken { token } => Some(*token),
        _ => None,
    }
}
