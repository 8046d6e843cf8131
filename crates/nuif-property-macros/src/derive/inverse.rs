//! The derived `write_choices`.
//!
//! It reads every field. That would silence the compiler's warning about a field that the user never
//! reads, and break each `#[expect(dead_code)]` on a type that is only printed. The lint does not look
//! inside a derived `Clone`, so the code that reads the fields is reached only through one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, DeriveInput};

use crate::tokens::{local, words};

#[derive(Default)]
pub(super) struct Inverse {
    /// What goes beside the `impl Generate`.
    pub(super) items: TokenStream,
    pub(super) method: TokenStream,
}

/// `arms` are those of a `match` on the value.
pub(super) fn of(
    item: &DeriveInput,
    clause: &TokenStream,
    arms: &TokenStream,
    engine: &TokenStream,
) -> Inverse {
    // The fields of a packed struct cannot be borrowed.
    if item.attrs.iter().any(is_packed) {
        return Inverse::default();
    }
    let (name, (parameters, arguments, _)) = (&item.ident, item.generics.split_for_impl());
    let (value, choices, blank) = (local("value"), local("choices"), local("blank"));
    let written = quote!(::core::result::Result<(), #engine::CannotMake>);
    let signature = quote!((#value: &Self, #choices: &mut #engine::Choices) -> #written);
    Inverse {
        items: quote! {
            impl #parameters #name #arguments #clause {
                fn __nuif_write_choices #signature {
                    match #value { #arms }
                }
            }

            struct __Writer<T>(fn(&T, &mut #engine::Choices) -> #written);

            #[automatically_derived]
            impl #parameters ::core::clone::Clone for __Writer<#name #arguments> #clause {
                fn clone(&self) -> Self {
                    Self(<#name #arguments>::__nuif_write_choices)
                }
            }
        },
        method: quote! {
            fn write_choices #signature {
                let #blank = __Writer::<Self>(|_, _| ::core::result::Result::Ok(()));
                ::core::clone::Clone::clone(&#blank).0(#value, #choices)
            }
        },
    }
}

fn is_packed(attribute: &Attribute) -> bool {
    attribute.path().is_ident("repr") && words(attribute).iter().any(|word| word == "packed")
}
