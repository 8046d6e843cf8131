//! One parameter of a property: how it is drawn, named and passed.

use std::mem;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens as _, quote};
use syn::ext::IdentExt as _;
use syn::spanned::Spanned as _;
use syn::{Error, Expr, FnArg, Generics, Pat, PatType, Result, Type, TypeReference};

use super::instances::without_associated_types;
use crate::generator::checked;
use crate::tokens::{blaming, is_named, local, ungrouped, words};

pub(super) struct Parameter<'a> {
    pub(super) declared: &'a PatType,
    /// Its type, as code outside the function can write it.
    ty: Type,
    generator: Option<Expr>,
    /// Whether its type has parts that mean nothing outside the function, as `impl Trait` has.
    is_generic: bool,
    /// Holds the drawn value.
    pub(super) variable: Ident,
}

impl<'a> Parameter<'a> {
    /// Takes `#[from(..)]` off the parameter. `has_types` says that `types(..)` gives the generics.
    pub(super) fn extract(
        index: usize,
        argument: &'a mut FnArg,
        generics: &Generics,
        has_types: bool,
    ) -> Result<Self> {
        let FnArg::Typed(declared) = argument else {
            return Err(Error::new_spanned(argument, "a property cannot take `self`"));
        };
        let (from, others): (Vec<_>, _) =
            mem::take(&mut declared.attrs).into_iter().partition(|it| it.path().is_ident("from"));
        declared.attrs = others;
        if let Some(second) = from.get(1) {
            return Err(Error::new_spanned(second, "a parameter has one generator"));
        }
        let generator = from.first().map(|from| checked(from.parse_args()?)).transpose()?;
        let ty = if has_types {
            syn::parse2(without_associated_types(declared.ty.to_token_stream(), generics))?
        } else {
            (*declared.ty).clone()
        };
        let is_generic = words(&declared.ty).iter().any(|word| {
            word == "impl"
                || (!has_types && generics.type_params().any(|it| it.ident == *word))
                || generics.const_params().any(|it| it.ident == *word)
        });
        if is_generic && generator.is_none() {
            return Err(Error::new_spanned(
                &declared.ty,
                "a generic parameter needs `#[from(..)]`, or `types(..)` in the attribute",
            ));
        }
        Ok(Self { declared, ty, generator, is_generic, variable: local(&format!("input{index}")) })
    }

    pub(super) fn is_source(&self) -> bool {
        let is_source =
            |it: &TypeReference| it.mutability.is_some() && is_named(&it.elem, "Source");
        self.generator.is_none() && self.borrowed().is_some_and(is_source)
    }

    /// The identifier, unless the parameter is a pattern.
    pub(super) fn identifier(&self) -> Option<&'a Ident> {
        match &*self.declared.pat {
            Pat::Ident(pattern) => Some(&pattern.ident),
            _ => None,
        }
    }

    /// Its `#[cfg]` attributes, which all code that mentions it must repeat.
    pub(super) fn conditions(&self) -> TokenStream {
        let conditions = self.declared.attrs.iter().filter(|it| it.path().is_ident("cfg"));
        quote!(#(#conditions)*)
    }

    /// A statement that draws the value.
    pub(super) fn draw(&self, engine: &TokenStream) -> TokenStream {
        let (src, name, variable) = (local("src"), self.name(), &self.variable);
        let ((place, generator), annotation) = (self.generator(engine), self.annotation(engine));
        let value = blaming(place, quote!(#src.draw_as(#name, #generator)));
        let conditions = self.conditions();
        quote!(#conditions let #variable #annotation = #value;)
    }

    /// Statements that record the choices which make the value.
    pub(super) fn record(&self, engine: &TokenStream) -> TokenStream {
        let (src, variable, conditions) = (local("src"), &self.variable, self.conditions());
        let (generator, annotation) = (self.generator(engine).1, self.annotation(engine));
        quote! {
            #conditions let #variable #annotation = #variable;
            #conditions #engine::__private::Generated(#generator, &#variable).record_input(#src);
        }
    }

    /// The generator, and the place to blame for it.
    fn generator(&self, engine: &TokenStream) -> (Span, TokenStream) {
        let (place, ty) = (self.declared.ty.span(), self.owned_type(engine));
        match &self.generator {
            Some(generator) => (generator.span(), generator.to_token_stream()),
            None => (place, blaming(place, quote!(#engine::any::<#ty>()))),
        }
    }

    /// A borrowed parameter has none, since whatever dereferences to its type will do.
    fn annotation(&self, engine: &TokenStream) -> Option<TokenStream> {
        let ty = self.owned_type(engine);
        (self.borrowed().is_none() && !self.is_generic).then(|| quote!(: #ty))
    }

    /// Statements that lend the names which this parameter binds to the generators of later ones,
    /// and that take the value back afterwards.
    pub(super) fn lend(&self, later: &[&Self]) -> (TokenStream, TokenStream) {
        let Self { variable, declared: PatType { pat, .. }, .. } = self;
        let conditions = self.conditions();
        let used: Vec<Ident> = later.iter().flat_map(|later| words(&later.generator)).collect();
        let is_binding = |word: &Ident| !word.to_string().starts_with(char::is_uppercase);
        match self.identifier() {
            Some(name) if used.contains(name) => (
                quote!(#conditions let #name = #variable;),
                quote!(#conditions let #variable = #name;),
            ),
            None if words(pat).iter().any(|word| is_binding(word) && used.contains(word)) => {
                let copy = blaming(pat.span(), quote!(::core::clone::Clone::clone(&#variable)));
                let borrow = self.borrowed().map(|_| quote!(&));
                (quote!(#conditions #[allow(unused)] let #pat = #borrow #copy;), quote!())
            }
            _ => Default::default(),
        }
    }

    /// A statement that takes the value from an explicit example.
    pub(super) fn take(&self, value: &Expr, engine: &TokenStream) -> TokenStream {
        let (src, name, variable) = (local("src"), self.name(), &self.variable);
        let conditions = self.conditions();
        let value = match (self.borrowed(), value) {
            (Some(borrowed), _) if unsized_owner(&borrowed.elem, engine).is_some() => {
                blaming(value.span(), quote!(::core::convert::Into::into(#value)))
            }
            (Some(_), Expr::Reference(reference)) => reference.expr.to_token_stream(),
            _ => value.to_token_stream(),
        };
        let ty = self.owned_type(engine);
        let annotation = self.generator.is_none().then(|| quote!(::<#ty>));
        quote!(#conditions let #variable = #engine::__private::example #annotation(#src, #name, #value);)
    }

    /// The pattern that receives the drawn value.
    pub(super) fn binding(&self) -> TokenStream {
        let (mutability, variable) = (self.borrowed().and_then(|it| it.mutability), &self.variable);
        quote!(#mutability #variable)
    }

    /// What the user's function is called with.
    pub(super) fn argument(&self) -> TokenStream {
        let (conditions, variable) = (self.conditions(), &self.variable);
        let value = match self.borrowed() {
            _ if self.is_source() => local("src").into_token_stream(),
            Some(TypeReference { mutability, .. }) => quote!(&#mutability #variable),
            None => quote!(#variable),
        };
        let value = blaming(self.declared.ty.span(), value);
        quote!(#conditions #value)
    }

    /// A `'static` reference cannot borrow from the case, so it is generated as it is.
    fn borrowed(&self) -> Option<&TypeReference> {
        let Type::Reference(reference) = ungrouped(&self.ty) else { return None };
        reference.lifetime.as_ref().is_none_or(|it| it.ident != "static").then_some(reference)
    }

    fn owned_type(&self, engine: &TokenStream) -> TokenStream {
        match self.borrowed() {
            Some(TypeReference { elem, .. }) => {
                unsized_owner(elem, engine).unwrap_or_else(|| elem.to_token_stream())
            }
            None => self.ty.to_token_stream(),
        }
    }

    fn name(&self) -> String {
        match self.identifier() {
            Some(identifier) => identifier.unraw().to_string(),
            None => pattern_text(self.declared.pat.to_token_stream()),
        }
    }
}

fn unsized_owner(ty: &Type, engine: &TokenStream) -> Option<TokenStream> {
    match ungrouped(ty) {
        Type::Slice(slice) => {
            let element = &slice.elem;
            Some(quote!(#engine::__private::Vec<#element>))
        }
        _ if is_named(ty, "str") || is_named(ty, "Path") => {
            Some(quote!(<#ty as #engine::__private::ToOwned>::Owned))
        }
        _ => None,
    }
}

/// A pattern as rustfmt would write it. The compiler's own printing varies between versions.
pub(super) fn pattern_text(pattern: TokenStream) -> String {
    let of_token = |token| match token {
        TokenTree::Group(group) => {
            let inner = pattern_text(group.stream());
            match group.delimiter() {
                Delimiter::Parenthesis => format!("({inner})"),
                Delimiter::Bracket => format!("[{inner}]"),
                Delimiter::Brace => format!(" {{ {inner} }}"),
                Delimiter::None => inner,
            }
        }
        TokenTree::Ident(word) if word == "mut" || word == "ref" => String::new(),
        TokenTree::Punct(mark) if matches!(mark.as_char(), ',' | ':') => format!("{mark} "),
        token => token.to_string(),
    };
    pattern.into_iter().map(of_token).collect::<String>().replace(": : ", "::").trim().to_owned()
}
