//! The items that a property becomes: its body, its tests, and a function that describes each test.
//!
//! Under `harness = false` the compiler drops a `#[test]` function with all that it holds. So a test
//! only calls the function that describes it, which the feature `harness` can call too.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt as _;
use syn::{Result, Signature, Visibility};

use super::arguments::Arguments;
use super::attributes::{Attributes, allowing};
use super::test_above;
use crate::features::Features;
use crate::tokens::local;

pub(super) struct Items {
    /// What the user called the property. The signature has the name of the body.
    pub(super) name: Ident,
    pub(super) visibility: Visibility,
    pub(super) signature: Signature,
    pub(super) body: TokenStream,
    /// The function `__property`, which runs the body on a runner's cases.
    pub(super) property: TokenStream,
    pub(super) arguments: Arguments,
    pub(super) attributes: Attributes,
    pub(super) engine: TokenStream,
}

impl Items {
    pub(super) fn write(&self) -> Result<TokenStream> {
        let Self { visibility, signature, body, engine, .. } = self;
        let tests = if self.arguments.instances.is_empty() {
            self.one_test()?
        } else {
            self.test_per_type()?
        };
        let lints = &self.attributes.lints;
        let callable = self.is_callable().then(
            || quote!(#engine::__private::for_runs! { #(#lints)* #visibility #signature #body }),
        );
        Ok(quote!(#tests #callable))
    }

    /// Whether the body is an item of the user's module. It cannot be if a test has its name.
    fn is_callable(&self) -> bool {
        self.arguments.body.is_some() || !self.arguments.instances.is_empty()
    }

    fn one_test(&self) -> Result<TokenStream> {
        let Self { name, visibility, signature, body, .. } = self;
        let describe = local(&format!("nuif_{}", name.unraw()));
        let hidden_body = (!self.is_callable()).then(|| quote!(#signature #body));
        let description = self.description(&describe, "", &quote!(#hidden_body))?;
        let is_test_already = signature.inputs.is_empty() && test_above::is_there();
        // Another macro may have removed that `#[test]`, and a test must not go missing in silence.
        let marking = if is_test_already {
            quote!(#[deny(dead_code)])
        } else {
            quote!(#[::core::prelude::v1::test])
        };
        let test = self.test(&quote!(#marking), &quote!(#visibility), name, &describe);
        Ok(quote!(#test #description))
    }

    /// Only the tests go in the new module, so paths such as `super::Thing` keep their meaning.
    fn test_per_type(&self) -> Result<TokenStream> {
        let Self { name, visibility, engine, .. } = self;
        let (mut tests, mut descriptions) = (TokenStream::new(), TokenStream::new());
        for (index, instance) in self.arguments.instances.iter().enumerate() {
            let describe = local(&format!("nuif{index}_{}", name.unraw()));
            let (suffix, aliases) =
                (format!("::{}", instance.name), instance.aliases(&self.signature.generics)?);
            descriptions.extend(self.description(&describe, &suffix, &aliases)?);
            let marking = quote!(#[::core::prelude::v1::test]);
            tests.extend(self.test(&marking, &quote!(), &instance.name, &describe));
        }
        Ok(quote! {
            #engine::__private::for_runs! {
                #[allow(non_snake_case)]
                #visibility mod #name {
                    use super::*;
                    #tests
                }
            }
            #descriptions
        })
    }

    fn test(
        &self,
        marking: &TokenStream,
        visibility: &TokenStream,
        name: &Ident,
        describe: &Ident,
    ) -> TokenStream {
        let (engine, attributes) = (&self.engine, &self.attributes.of_test);
        quote! {
            #marking
            #(#attributes)*
            #visibility fn #name() {
                #describe().run();
            }

            #engine::__private::fuzz_target!(#name, #describe);
        }
    }

    /// `suffix` follows the property's path in the test's, and `items` are for `__property` to use.
    fn description(
        &self,
        describe: &Ident,
        suffix: &str,
        items: &TokenStream,
    ) -> Result<TokenStream> {
        let Self { name, property, attributes, engine, .. } = self;
        let (is_ignored, expected_panic) = (attributes.is_ignored(), attributes.expected_panic()?);
        let takes_file_lock = attributes.takes_file_lock();
        let features = Features::of_this_build();
        let (enabled, lacks_default) = (&features.enabled, features.lacks_default());
        let pin = match self.arguments.pin.as_str() {
            "" => String::new(),
            pin => format!("{pin}{suffix}"),
        };
        let lints = attributes.lints.iter().cloned();
        let lints = lints.map(|lint| if self.is_callable() { allowing(lint) } else { lint });
        Ok(quote! { #engine::__private::for_runs! {
            #(#lints)*
            fn #describe() -> #engine::__private::Test {
                #items
                #property

                #engine::__private::register!(#describe);
                #engine::__private::test!(
                    #name, #suffix, #pin, __property, #is_ignored, #expected_panic, #takes_file_lock,
                    &[#(#enabled),*], #lacks_default
                )
            }
        }})
    }
}
