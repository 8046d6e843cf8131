//! The macros of `nuif-property`, which exports and documents them.

mod derive;
mod engine;
mod features;
mod generator;
mod property;
mod tokens;
mod toml;

use proc_macro::TokenStream;
use syn::Error;

#[expect(missing_docs, reason = "documented where it is exported, so that its examples run")]
#[proc_macro_attribute]
pub fn nuif_property(arguments: TokenStream, function: TokenStream) -> TokenStream {
    let test = property::expand(arguments.into(), function.into());
    test.unwrap_or_else(Error::into_compile_error).into()
}

#[expect(missing_docs, reason = "documented where it is exported, so that its examples run")]
#[proc_macro_derive(Generate, attributes(generate))]
pub fn derive_generate(item: TokenStream) -> TokenStream {
    syn::parse(item).and_then(derive::expand).unwrap_or_else(Error::into_compile_error).into()
}
