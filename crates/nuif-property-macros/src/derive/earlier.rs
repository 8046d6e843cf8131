//! Lending earlier fields to the generator of a later one.
//!
//! A field often shares its name with a function, as `bytes` and `options` do. A variable of that name
//! would hide the function, so a field is lent only where the generator cannot mean a function.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens as _, quote};
use syn::Expr;
use syn::ext::IdentExt as _;

use crate::tokens::{is_mark, is_word};

/// Calls whose argument is a function.
const TAKING_FUNCTIONS: [&str; 8] = [
    "filter",
    "filter_map",
    "flat_map",
    "from_fn",
    "map",
    "map_with_inverse",
    "recursive",
    "unique_by",
];

/// How a generator uses a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Function,
    /// A whole argument, which may be a function or a value.
    Argument,
    Value,
    /// Between the bars of a closure, so the name has a meaning of its own there.
    Parameter,
}

/// A statement that gives the field in `reference` its `name`, if the generator uses it.
pub(super) fn lend(
    name: &Ident,
    reference: &TokenStream,
    generator: &Expr,
    engine: &TokenStream,
) -> Option<TokenStream> {
    let uses = uses(name, generator.to_token_stream(), Use::Value);
    let is_constant = name.to_string().starts_with(char::is_uppercase);
    if uses.is_empty() || uses.contains(&Use::Function) || is_constant {
        return None;
    }
    // In a block, an import hides the variables from outside it. So if the module has a function of
    // this name, that is what the name stays.
    let prefer_function = (uses.contains(&Use::Argument) && !uses.contains(&Use::Parameter))
        .then(|| quote!(let #name = { use self::*; #name }; let _ = &#name;));
    Some(quote! {
        let #name = #engine::__private::Earlier(#engine::__private::Borrowed(#reference)).lend();
        let _ = &#name;
        #prefer_function
    })
}

/// `alone` is the use of a name that stands by itself between commas.
fn uses(name: &Ident, tokens: TokenStream, alone: Use) -> Vec<Use> {
    let tokens = Vec::from_iter(tokens);
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        match token {
            TokenTree::Group(group) => {
                let alone = match before.last() {
                    Some(call) if TAKING_FUNCTIONS.iter().any(|it| is_word(call, it)) => {
                        Use::Function
                    }
                    _ => Use::Argument,
                };
                let inner = uses(name, group.stream(), alone);
                let is_pattern = is_between_bars(before, after);
                found.extend(
                    inner.into_iter().map(|it| if is_pattern { Use::Parameter } else { it }),
                );
            }
            TokenTree::Ident(word) if word.unraw() == name.unraw() => {
                found.extend(use_between(before, after, alone));
            }
            TokenTree::Literal(text) => {
                let is_formatted =
                    |end| text.to_string().contains(&format!("{{{}{end}", name.unraw()));
                found.extend(['}', ':'].into_iter().any(is_formatted).then_some(Use::Value));
            }
            _ => {}
        }
    }
    found
}

/// `None` for a word that no variable could hide: a member, a macro or a part of a path.
fn use_between(before: &[TokenTree], after: &[TokenTree], alone: Use) -> Option<Use> {
    let is_pair = |first: &TokenTree, second: &TokenTree, mark| {
        matches!(first, TokenTree::Punct(it) if it.as_char() == mark && it.spacing() == Spacing::Joint)
            && is_mark(second, mark)
    };
    let is_end = |token: Option<&TokenTree>| token.is_none_or(|it| is_mark(it, ','));
    match (before, after) {
        ([.., first, second], _) if is_pair(first, second, ':') => None,
        ([.., first, dot], _) if is_mark(dot, '.') && !is_pair(first, dot, '.') => None,
        (_, [first, second, next, ..]) if is_pair(first, second, ':') => {
            is_mark(next, '<').then_some(Use::Function)
        }
        (_, [mark, TokenTree::Group(_), ..]) if is_mark(mark, '!') => None,
        (_, [TokenTree::Group(call), ..]) if call.delimiter() == Delimiter::Parenthesis => {
            Some(Use::Function)
        }
        _ if is_between_bars(before, after) => Some(Use::Parameter),
        _ if is_end(before.last()) && is_end(after.first()) => Some(alone),
        _ => Some(Use::Value),
    }
}

fn is_between_bars(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let bars = |tokens: &[TokenTree]| tokens.iter().filter(|it| is_mark(it, '|')).count();
    bars(before) % 2 == 1 && bars(after) > 0
}
