//! `#[nuif_property]`: a `#[test]` beside the user's function, and the code that joins the two.

mod arguments;
mod attributes;
mod draw_names;
mod instances;
mod items;
mod parameter;
mod stages;
mod test_above;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned as _;
use syn::{Attribute, Error, Expr, Result, ReturnType, Signature, Visibility};

use self::arguments::Arguments;
use self::attributes::Attributes;
use self::items::Items;
use self::parameter::Parameter;
use crate::engine;
use crate::tokens::local;

/// A function whose body is left for the compiler to parse, since its errors are better.
struct Function {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    signature: Signature,
    body: TokenStream,
}

impl Parse for Function {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Ok(Self {
            attributes: input.call(Attribute::parse_outer)?,
            visibility: input.parse()?,
            signature: input.parse()?,
            body: input.parse()?,
        })
    }
}

pub(crate) fn expand(arguments: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let arguments = Arguments::parse(arguments)?;
    let Function { attributes, visibility, mut signature, mut body } = syn::parse2(function)?;
    let engine = engine::path(arguments.engine.as_ref());
    let attributes = Attributes::sort(attributes);
    check_runtime(&signature, &attributes.of_test, arguments.runtime.as_ref())?;
    instances::check(&arguments.instances, &signature.generics)?;
    let has_types = !arguments.instances.is_empty();

    let result = match &signature.output {
        ReturnType::Type(_, ty) => ty.span(),
        ReturnType::Default => signature.ident.span(),
    };
    let name = signature.ident.clone();
    if let Some(body) = &arguments.body {
        if *body == name && !has_types {
            return Err(Error::new(
                body.span(),
                "the test has this name, so the body needs another",
            ));
        }
        signature.ident = body.clone();
    }
    let parameters = signature.inputs.iter_mut().enumerate();
    let parameters: Vec<Parameter<'_>> = parameters
        .map(|(index, it)| Parameter::extract(index, it, &signature.generics, has_types))
        .collect::<Result<_>>()?;
    let (sources, inputs): (Vec<_>, Vec<_>) = parameters.iter().partition(|it| it.is_source());
    if let [_, second, ..] = sources[..] {
        return Err(Error::new_spanned(second.declared, "a property takes one source"));
    }
    let source = sources.first().and_then(|source| source.identifier()).cloned();
    body = draw_names::name_draws(body.clone(), source.as_slice()).unwrap_or(body);

    let draws = if sources.is_empty() { quote!(First) } else { quote!(Throughout) };
    let draw = stages::draw(&inputs, &engine);
    let (mut given, mut pins) = (Vec::new(), TokenStream::new());
    for (index, example) in attributes.examples.iter().enumerate() {
        match stages::pinned_choices(example) {
            Some(token) => pins.extend(quote!(.pinned_example(#index, #token))),
            None => given.push(stages::example(example, &inputs, &engine)?),
        }
    }
    let invert = local("invert");
    let inverse = (!given.is_empty()).then(|| {
        let closure = stages::invert(&inputs, &engine);
        quote!(let #invert = #closure;)
    });
    let (callee, types) = (&signature.ident, signature.generics.type_params().map(|it| &it.ident));
    let types = has_types.then(|| quote!(::<#(#types),*>));
    let call = call(&quote!(#callee #types), &parameters, arguments.runtime.as_ref());
    let run = stages::run(&inputs, &call, result, &engine);
    let (runner, settings) = (local("runner"), arguments.calls(&engine));
    let property = quote! {
        fn __property(#runner: #engine::Runner) -> #engine::Report {
            #inverse
            #runner #settings #pins.env().run_stages(
                #engine::__private::Draws::#draws,
                #draw,
                &[#(#engine::__private::Example { inputs: &#given, invert: &#invert }),*],
                #run,
            )
        }
    };
    Items { name, visibility, signature, body, property, arguments, attributes, engine }.write()
}

fn check_runtime(
    signature: &Signature,
    attributes: &[Attribute],
    runtime: Option<&Expr>,
) -> Result<()> {
    const CHOOSE: &str = "name a runtime, as in `#[nuif_property(runtime = pollster::block_on)]` \
                          or `runtime = tokio::runtime::Runtime::new().unwrap().block_on`";
    let Some(keyword) = signature.asyncness else {
        let needless = |runtime| Error::new_spanned(runtime, "only an `async fn` needs a runtime");
        return runtime.map(needless).map_or(Ok(()), Err);
    };
    let is_test = |it: &&Attribute| it.path().segments.last().is_some_and(|it| it.ident == "test");
    match (attributes.iter().find(is_test), runtime) {
        (Some(test), _) => {
            Err(Error::new_spanned(test, format!("remove this attribute and {CHOOSE}")))
        }
        (None, None) => {
            Err(Error::new_spanned(keyword, format!("an `async` property must {CHOOSE}")))
        }
        (None, Some(_)) => Ok(()),
    }
}

/// The runtime's expression is part of the call, so each case evaluates it afresh, and one that
/// ends in `.block_on` becomes a method call.
fn call(callee: &TokenStream, parameters: &[Parameter<'_>], runtime: Option<&Expr>) -> TokenStream {
    let arguments = parameters.iter().map(Parameter::argument);
    let call = quote!(#callee(#(#arguments),*));
    match runtime {
        None => call,
        Some(closure @ Expr::Closure(_)) => quote!((#closure)(#call)),
        Some(runtime) => quote!(#runtime(#call)),
    }
}
