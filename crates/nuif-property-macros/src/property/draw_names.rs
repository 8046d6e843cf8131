//! Turning `let name = src.draw(..)` into `let name = src.draw_as("name", ..)`.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt as _;

use super::parameter::pattern_text;
use crate::tokens::{is_mark, is_word, refilled};

/// The methods of a source that pass it on to a closure, as its first parameter.
const PASSING_ON: [&str; 5] = ["repeat", "try_repeat", "steps", "group", "variant"];

/// Works on tokens, so it reaches into closures and macro calls and survives syntax errors.
/// Gives `None` if there is nothing to name: rebuilding the invisible group around a `$expr` of
/// `macro_rules!` would lose its precedence, so only groups that change are rebuilt.
pub(super) fn name_draws(body: TokenStream, sources: &[Ident]) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = body.into_iter().collect();
    let mut has_changed = false;
    for start in 0..tokens.len() {
        if let TokenTree::Group(group) = &tokens[start] {
            let passed = passed_source(&tokens[..start], group, sources);
            let sources: Vec<Ident> = sources.iter().cloned().chain(passed).collect();
            if let Some(named) = name_draws(group.stream(), &sources) {
                tokens[start] = refilled(group, named);
                has_changed = true;
            }
        } else if let Some((method, name, at)) = named_draw(&tokens[start..], sources)
            && let [TokenTree::Ident(draw), call, ..] = &mut tokens[start + at..]
            && let TokenTree::Group(arguments) = &*call
        {
            let generator = arguments.stream();
            *draw = Ident::new(method, draw.span());
            *call = refilled(arguments, quote!(#name, #generator));
            has_changed = true;
        }
    }
    has_changed.then(|| tokens.into_iter().collect())
}

/// What a closure among these arguments calls the source, if the call is known to pass it one.
/// Other types have a `draw` too, and theirs must stay as it is.
fn passed_source(before: &[TokenTree], arguments: &Group, sources: &[Ident]) -> Option<Ident> {
    let arguments: Vec<TokenTree> = arguments.stream().into_iter().collect();
    let position = match before {
        [.., function] if is_word(function, "from_fn") => 0,
        [.., method]
            if is_word(method, "rule") && matches!(arguments.first()?, TokenTree::Literal(_)) =>
        {
            1
        }
        [.., TokenTree::Ident(receiver), _, TokenTree::Ident(method)]
            if sources.contains(receiver) && PASSING_ON.iter().any(|it| method == it) =>
        {
            0
        }
        _ => return None,
    };
    let parameters = arguments.split(|token| is_mark(token, '|')).nth(1)?;
    match parameters.split(|token| is_mark(token, ',')).nth(position)? {
        [TokenTree::Ident(name)] => Some(name.clone()),
        [TokenTree::Ident(name), .., last] if is_word(last, "Source") => Some(name.clone()),
        _ => None,
    }
}

/// For a `let` whose value starts with a draw: the method to call in place of `draw`, the name, and
/// where the `draw` is. The report shows the name only if it is that of exactly what was drawn.
fn named_draw(tokens: &[TokenTree], sources: &[Ident]) -> Option<(&'static str, String, usize)> {
    if !is_word(tokens.first()?, "let") {
        return None;
    }
    let statement = tokens.split(|token| is_mark(token, ';')).next()?;
    let equals = statement.windows(5).position(|window| {
        matches!(window, [equals, TokenTree::Ident(receiver), dot, draw, TokenTree::Group(call)]
            if is_mark(equals, '=') && sources.contains(receiver) && is_mark(dot, '.')
                && is_word(draw, "draw") && call.delimiter() == Delimiter::Parenthesis)
    })?;
    let pattern = &statement[1..equals];
    let (name, is_whole) = match &pattern[usize::from(is_word(pattern.first()?, "mut"))..] {
        [TokenTree::Ident(name)] => (name.unraw().to_string(), true),
        [TokenTree::Ident(name), TokenTree::Punct(colon), next, ..]
            if colon.as_char() == ':'
                && !(colon.spacing() == Spacing::Joint && is_mark(next, ':')) =>
        {
            (name.unraw().to_string(), true)
        }
        [parts @ TokenTree::Group(_), ..] => (pattern_text(parts.clone().into()), false),
        _ => return None,
    };
    let method = if is_whole && equals + 5 == statement.len() { "draw_as" } else { "draw_for" };
    (name != "_").then_some((method, name, equals + 3))
}
