//! Turning `let name = src.draw(..)` into `let name = src.draw_as("name", ..)`.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt as _;

/// Works on tokens, so it reaches into closures and macro calls and survives syntax errors.
/// Gives `None` if there is nothing to name: rebuilding the invisible group around a `$expr` of
/// `macro_rules!` would lose its precedence, so only groups that change are rebuilt.
pub(super) fn name_draws(body: TokenStream, source: &Ident) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = body.into_iter().collect();
    let mut has_changed = false;
    for start in 0..tokens.len() {
        if let TokenTree::Group(group) = &tokens[start]
            && let Some(named) = name_draws(group.stream(), source)
        {
            tokens[start] = refilled(group, named);
            has_changed = true;
        } else if let Some((name, [TokenTree::Ident(method), call])) =
            named_draw(&mut tokens[start..], source)
            && let TokenTree::Group(arguments) = &*call
        {
            let generator = arguments.stream();
            *method = Ident::new("draw_as", method.span());
            *call = refilled(arguments, quote!(#name, #generator));
            has_changed = true;
        }
    }
    has_changed.then(|| tokens.into_iter().collect())
}

/// The variable's name and the `draw(..)` of a statement that binds exactly what was drawn. In
/// `let n = src.draw(..).len();` the name belongs to something else.
fn named_draw<'a>(
    tokens: &'a mut [TokenTree],
    source: &Ident,
) -> Option<(String, &'a mut [TokenTree])> {
    if !is_word(tokens.first()?, "let") {
        return None;
    }
    let end = tokens.iter().position(|token| is_mark(token, ';'))?;
    let (head, call) = tokens[1..end].split_last_chunk_mut::<2>()?;
    let [pattern @ .., equals, TokenTree::Ident(receiver), dot] = &*head else { return None };
    let is_draw = is_mark(equals, '=')
        && receiver == source
        && is_mark(dot, '.')
        && is_word(&call[0], "draw")
        && matches!(&call[1], TokenTree::Group(it) if it.delimiter() == Delimiter::Parenthesis);
    let name = match &pattern[usize::from(is_word(pattern.first()?, "mut"))..] {
        [TokenTree::Ident(name)] => name,
        [TokenTree::Ident(name), TokenTree::Punct(colon), next, ..]
            if colon.as_char() == ':'
                && !(colon.spacing() == Spacing::Joint && is_mark(next, ':')) =>
        {
            name
        }
        _ => return None,
    };
    (is_draw && name != "_").then_some((name.unraw().to_string(), call))
}

fn refilled(group: &Group, content: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), content);
    refilled.set_span(group.span());
    refilled.into()
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}
