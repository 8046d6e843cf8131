//! The other attributes of a property, and where each belongs.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, MetaNameValue, Result};

/// The compiler has already acted on any `#[cfg]` and `#[cfg_attr]`.
#[derive(Default)]
pub(super) struct Attributes {
    pub(super) examples: Vec<Attribute>,
    /// Lint levels go with the user's code.
    pub(super) lints: Vec<Attribute>,
    pub(super) of_test: Vec<Attribute>,
}

impl Attributes {
    pub(super) fn sort(attributes: Vec<Attribute>) -> Self {
        let mut sorted = Self::default();
        for attribute in attributes {
            match attribute.path().get_ident().map(ToString::to_string).as_deref() {
                Some("example") => sorted.examples.push(attribute),
                Some("warn" | "deny" | "forbid") => sorted.lints.push(attribute),
                Some("allow" | "expect") => {
                    // Both functions have the user's name, which may be what a lint is about.
                    sorted.of_test.push(allowing(attribute.clone()));
                    sorted.lints.push(attribute);
                }
                // A second `#[test]` would run it twice.
                _ if is_builtin_test(&attribute) => {}
                _ => sorted.of_test.push(attribute),
            }
        }
        sorted
    }

    fn find(&self, name: &str) -> Option<&Attribute> {
        self.of_test.iter().find(|it| it.path().is_ident(name))
    }

    pub(super) fn is_ignored(&self) -> bool {
        self.find("ignore").is_some()
    }

    /// These attributes of serial_test lock across processes, so a worker would wait for its own test.
    pub(super) fn takes_file_lock(&self) -> bool {
        let mut names = self.of_test.iter().filter_map(|it| it.path().segments.last());
        names.any(|name| name.ident == "file_serial" || name.ident == "file_parallel")
    }

    /// An `Option` of the text that `#[should_panic]` expects, which is empty if any will do.
    pub(super) fn expected_panic(&self) -> Result<TokenStream> {
        let text = match self.find("should_panic").map(|it| &it.meta) {
            None => return Ok(quote!(::core::option::Option::None)),
            Some(Meta::Path(_)) => quote!(""),
            Some(Meta::NameValue(MetaNameValue { value, .. })) => quote!(#value),
            Some(Meta::List(list)) => {
                let mut text = quote!("");
                list.parse_nested_meta(|argument| {
                    let value: syn::LitStr = argument.value()?.parse()?;
                    text = quote!(#value);
                    Ok(())
                })?;
                text
            }
        };
        Ok(quote!(::core::option::Option::Some(#text)))
    }
}

/// Turns `expect` into `allow`, for a place where the lint need not occur.
pub(super) fn allowing(mut lint: Attribute) -> Attribute {
    if let Meta::List(list) = &mut lint.meta
        && list.path.is_ident("expect")
    {
        list.path = syn::parse_quote!(allow);
    }
    lint
}

fn is_builtin_test(attribute: &Attribute) -> bool {
    let mut words = attribute.path().segments.iter().map(|segment| &segment.ident);
    words.next_back().is_some_and(|last| last == "test")
        && words.next().is_none_or(|first| first == "core" || first == "std")
}
