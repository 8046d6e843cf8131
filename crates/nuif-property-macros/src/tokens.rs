//! Small tools for syntax that both macros need.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

/// A variable that the user's code can neither see nor shadow.
pub(crate) fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// Every identifier and keyword, at any depth.
pub(crate) fn words(syntax: impl ToTokens) -> Vec<Ident> {
    let of_token = |token| match token {
        TokenTree::Ident(word) => vec![word],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    syntax.into_token_stream().into_iter().flat_map(of_token).collect()
}

pub(crate) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

pub(crate) fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

/// The same brackets in the same place, around other tokens.
pub(crate) fn refilled(group: &Group, content: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), content);
    refilled.set_span(group.span());
    refilled.into()
}

/// Without parentheses, or the invisible ones around a `$ty` of `macro_rules!`.
pub(crate) fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

/// Whether the path of a type ends in `name`.
pub(crate) fn is_named(ty: &Type, name: &str) -> bool {
    let Type::Path(ty) = ungrouped(ty) else { return false };
    ty.path.segments.last().is_some_and(|last| last.ident == name)
}

/// Makes errors in generated code point at `place`. Lints still see that a macro wrote it.
pub(crate) fn blaming(place: Span, code: TokenStream) -> TokenStream {
    let moved = |mut token: TokenTree| {
        token.set_span(token.span().located_at(place));
        token
    };
    code.into_iter().map(moved).collect()
}
