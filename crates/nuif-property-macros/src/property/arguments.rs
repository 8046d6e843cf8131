//! What stands between the parentheses of `#[nuif_property(..)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse as _, Parser as _};
use syn::spanned::Spanned as _;
use syn::{Expr, ExprLit, Ident, Lit, LitStr, Path, Result, Token, parenthesized};

use super::instances::Instance;
use crate::tokens::blaming;

const EXPECTED: &str = "expected `cases`, `seed`, `time`, `shrink_time`, `statistics`, `cover`, \
                        `threads`, `isolate`, `timeout`, `memory`, `name`, `types`, `body`, \
                        `runtime` or `crate`";

#[derive(Default)]
pub(super) struct Arguments {
    pub(super) engine: Option<Path>,
    pub(super) runtime: Option<Expr>,
    /// The name that pins the folder in the store. It is empty if none is given.
    pub(super) pin: String,
    /// Empty if the property is not run for several types.
    pub(super) instances: Vec<Instance>,
    /// The name by which other code can call the body.
    pub(super) body: Option<Ident>,
    settings: Vec<Setting>,
}

/// A call of the runner's method of the same name.
enum Setting {
    Number(Path, Expr),
    Time(Path, Expr),
    Size(Path, Expr),
    Switch(Path),
    Cover(Expr, Box<Expr>),
}

impl Arguments {
    pub(super) fn parse(tokens: TokenStream) -> Result<Self> {
        let mut arguments = Self::default();
        let mut seen = Vec::new();
        let parser = syn::meta::parser(|argument| {
            let name = argument.path.require_ident()?.to_string();
            if name != "cover" && seen.contains(&name) {
                return Err(argument.error(format_args!("`{name}` is given twice")));
            }
            arguments.add(&name, argument)?;
            seen.push(name);
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(arguments)
    }

    fn add(&mut self, name: &str, argument: ParseNestedMeta<'_>) -> Result<()> {
        let value = || argument.value()?.parse::<Expr>();
        match name {
            "crate" => self.engine = Some(argument.value()?.parse()?),
            "runtime" => self.runtime = Some(value()?),
            "body" => self.body = Some(argument.value()?.parse()?),
            "types" => {
                if argument.input.peek(syn::token::Paren) {
                    let inner;
                    parenthesized!(inner in argument.input);
                    self.instances.extend(inner.parse_terminated(Instance::parse, Token![,])?);
                }
                if self.instances.is_empty() {
                    return Err(argument.error("expected a list such as `types(u8, String)`"));
                }
            }
            "name" => {
                let name: LitStr = argument.value()?.parse()?;
                self.pin = name.value();
                if self.pin.is_empty() || self.pin.contains(char::is_control) {
                    let message = "a name cannot be empty or hold control characters";
                    return Err(syn::Error::new(name.span(), message));
                }
            }
            "cases" | "seed" | "threads" => {
                let number = value()?;
                self.settings.push(Setting::Number(argument.path, number));
            }
            "time" | "shrink_time" | "timeout" => {
                let time = value()?;
                self.settings.push(Setting::Time(argument.path, time));
            }
            "memory" => {
                let size = value()?;
                self.settings.push(Setting::Size(argument.path, size));
            }
            "statistics" | "isolate" => self.settings.push(Setting::Switch(argument.path)),
            "cover" => {
                let inner;
                parenthesized!(inner in argument.input);
                let values = inner.parse_terminated(|value| value.parse::<Expr>(), Token![,])?;
                let Ok([label, share]) = <[Expr; 2]>::try_from(Vec::from_iter(values)) else {
                    return Err(argument.error("expected `cover(\"label\", share)`"));
                };
                self.settings.push(Setting::Cover(label, Box::new(share)));
            }
            _ => return Err(argument.error(format_args!("unknown argument `{name}`; {EXPECTED}"))),
        }
        Ok(())
    }

    /// The chain of method calls that applies the settings to a runner.
    pub(super) fn calls(&self, engine: &TokenStream) -> TokenStream {
        let call = |setting: &Setting| match setting {
            // A constant, so that a malformed time is a compile error.
            Setting::Time(method, Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) => {
                let time = blaming(text.span(), quote!(#engine::__private::time(#text)));
                quote!(.#method({ const TIME: ::core::time::Duration = #time; TIME }))
            }
            Setting::Size(method, Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) => {
                let size = blaming(text.span(), quote!(#engine::__private::size(#text)));
                quote!(.#method({ const SIZE: ::core::primitive::u64 = #size; SIZE }))
            }
            Setting::Number(method, value)
            | Setting::Time(method, value)
            | Setting::Size(method, value) => {
                quote!(.#method(#value))
            }
            Setting::Switch(method) => quote!(.#method()),
            Setting::Cover(label, share) => blaming(share.span(), quote!(.cover(#label, #share))),
        };
        self.settings.iter().map(call).collect()
    }
}
