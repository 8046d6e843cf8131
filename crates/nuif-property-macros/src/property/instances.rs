//! `types(..)`: the types for which a generic property runs, each as a test of its own.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens as _, quote};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned as _;
use syn::{Error, Generics, Result, Token, Type};

use crate::tokens::{is_mark, refilled, ungrouped};

/// One entry of the list.
pub(super) struct Instance {
    /// The last part of its test's path.
    pub(super) name: Ident,
    ty: Type,
}

impl Parse for Instance {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if input.peek2(Token![=]) {
            let (name, _, ty) = (input.parse()?, input.parse::<Token![=]>()?, input.parse()?);
            return Ok(Self { name, ty });
        }
        let ty: Type = input.parse()?;
        let name = name_parts(ty.to_token_stream()).join("_").to_lowercase();
        let Ok(mut name) = syn::parse_str::<Ident>(&name) else {
            let message = "no test can be named after this type; write `a_name = ` before it";
            return Err(Error::new_spanned(ty, message));
        };
        name.set_span(Span::call_site().located_at(ty.span()));
        Ok(Self { name, ty })
    }
}

impl Instance {
    /// Items that make each type parameter an alias, so that generators and examples can name it.
    pub(super) fn aliases(&self, generics: &Generics) -> Result<TokenStream> {
        let names = Vec::from_iter(generics.type_params().map(|it| &it.ident));
        let types = match ungrouped(&self.ty) {
            _ if names.len() == 1 => vec![&self.ty],
            Type::Tuple(tuple) if tuple.elems.len() == names.len() => Vec::from_iter(&tuple.elems),
            _ => {
                let message = format!(
                    "expected a tuple of {} types, one for each type parameter",
                    names.len()
                );
                return Err(Error::new_spanned(&self.ty, message));
            }
        };
        Ok(quote!(#(type #names = #types;)*))
    }
}

/// Refuses a list that cannot go with this function, or whose tests would share a store.
pub(super) fn check(instances: &[Instance], generics: &Generics) -> Result<()> {
    let Some(first) = instances.first() else { return Ok(()) };
    if let Some(constant) = generics.const_params().next() {
        return Err(Error::new_spanned(constant, "`types` cannot give a constant"));
    }
    if generics.type_params().next().is_none() {
        let message =
            "`types` needs a function with a type parameter, as in `fn name<T>(value: T)`";
        return Err(Error::new_spanned(&first.ty, message));
    }
    for (index, Instance { name, ty }) in instances.iter().enumerate() {
        if instances[..index].iter().any(|earlier| earlier.name == *name) {
            let message =
                format!("two tests are named `{name}`; write `a_name = ` before this type");
            return Err(Error::new_spanned(ty, message));
        }
    }
    Ok(())
}

/// The words and numbers of a type. Modules are left out, so that an import renames no test.
fn name_parts(ty: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(ty);
    let of_token = |(index, token): (usize, &TokenTree)| match (token, &tokens[index + 1..]) {
        (TokenTree::Group(group), _) => name_parts(group.stream()),
        (TokenTree::Punct(_), _) => Vec::new(),
        (_, [colon, _, TokenTree::Ident(_), ..]) if is_mark(colon, ':') => Vec::new(),
        (word, _) => vec![word.to_string().replace("r#", "")],
    };
    tokens.iter().enumerate().flat_map(of_token).collect()
}

/// The type with `_` for each associated type such as `T::Item`. An alias has no bounds that would
/// say which trait's `Item` is meant, so the compiler infers it from the call of the body.
pub(super) fn without_associated_types(ty: TokenStream, generics: &Generics) -> TokenStream {
    let (tokens, mut kept) = (Vec::from_iter(ty), TokenStream::new());
    let mut rest = &tokens[..];
    loop {
        let token;
        (token, rest) = match rest {
            [] => return kept,
            [TokenTree::Ident(word), colon, _, TokenTree::Ident(_), rest @ ..]
                if is_mark(colon, ':') && generics.type_params().any(|it| it.ident == *word) =>
            {
                (Ident::new("_", word.span()).into(), rest)
            }
            [TokenTree::Group(group), rest @ ..] => {
                (refilled(group, without_associated_types(group.stream(), generics)), rest)
            }
            [token, rest @ ..] => (token.clone(), rest),
        };
        kept.extend([token]);
    }
}
