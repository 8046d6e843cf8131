//! The closures that the engine calls: to draw inputs, to make an example's and turn them into
//! choices, and to run the body.
//!
//! Inputs travel between them as nested pairs, `(((), a), b)`, built and taken apart one statement
//! at a time, so that `#[cfg]` can leave any of them out.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens as _, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Meta, MetaNameValue, Result, Token};

use super::parameter::Parameter;
use crate::tokens::{blaming, local};

pub(super) fn draw(inputs: &[&Parameter<'_>], engine: &TokenStream) -> TokenStream {
    let (mut draws, mut returns) = (TokenStream::new(), TokenStream::new());
    for (index, input) in inputs.iter().enumerate() {
        let (lend, take_back) = input.lend(&inputs[index + 1..]);
        draws.extend([input.draw(engine), lend]);
        returns.extend(take_back);
    }
    packing(inputs, quote!(#draws #returns), engine)
}

/// It names the generators again, since each may depend on the example's earlier values.
pub(super) fn invert(inputs: &[&Parameter<'_>], engine: &TokenStream) -> TokenStream {
    let (src, packed) = (local("src"), local("inputs"));
    let conditions = inputs.iter().rev().map(|input| input.conditions());
    let variables = inputs.iter().rev().map(|input| &input.variable);
    let records = inputs
        .iter()
        .enumerate()
        .flat_map(|(index, input)| [input.record(engine), input.lend(&inputs[index + 1..]).0]);
    quote!(|#packed, #src: &mut #engine::Source| {
        #(#conditions let (#packed, #variables) = #packed;)*
        let () = #packed;
        #(#records)*
    })
}

/// The token of `#[example(choices = "..")]`.
pub(super) fn pinned_choices(attribute: &Attribute) -> Option<Expr> {
    let argument: MetaNameValue = attribute.parse_args().ok()?;
    argument.path.is_ident("choices").then_some(argument.value)
}

pub(super) fn example(
    attribute: &Attribute,
    inputs: &[&Parameter<'_>],
    engine: &TokenStream,
) -> Result<TokenStream> {
    let values = match &attribute.meta {
        Meta::Path(_) => Punctuated::new(),
        _ => attribute.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?,
    };
    if values.len() != inputs.len() {
        let (expected, found) = (inputs.len(), values.len());
        let message = format!("expected one value for each input: {expected}, but found {found}");
        return Err(Error::new_spanned(attribute, message));
    }
    let takes = inputs.iter().zip(&values).map(|(input, value)| input.take(value, engine));
    Ok(packing(inputs, takes.collect(), engine))
}

fn packing(
    inputs: &[&Parameter<'_>],
    statements: TokenStream,
    engine: &TokenStream,
) -> TokenStream {
    let (src, packed) = (local("src"), local("inputs"));
    let conditions = inputs.iter().map(|input| input.conditions());
    let variables = inputs.iter().map(|input| &input.variable);
    quote!(|#src: &mut #engine::Source| {
        #statements
        let #packed = ();
        #(#conditions let #packed = (#packed, #variables);)*
        #packed
    })
}

/// `result` is the place of the function's return type, which is to blame if it is no outcome.
pub(super) fn run(
    inputs: &[&Parameter<'_>],
    call: &TokenStream,
    result: Span,
    engine: &TokenStream,
) -> TokenStream {
    let (src, packed) = (local("src"), local("inputs"));
    let conditions = inputs.iter().rev().map(|input| input.conditions());
    let outcome = blaming(result, local("outcome").into_token_stream());
    let bindings = inputs.iter().rev().map(|input| input.binding());
    quote!(|#packed, #src| {
        #(#conditions let (#packed, #bindings) = #packed;)*
        let #outcome = #call;
        #engine::Outcome::into_error(#outcome)
    })
}
