//! `#[derive(Generate)]`.

mod bounds;
mod options;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt as _;
use syn::spanned::Spanned as _;
use syn::{Data, DataEnum, DeriveInput, Error, Expr, Fields, Lit, Result, Type, parse_quote};

use crate::engine;
use crate::tokens::{blaming, local, words};

/// The code for one struct or variant.
struct Constructor<'a> {
    /// An expression that generates it.
    build: TokenStream,
    /// A condition: whether all its fields end within `levels`.
    ends: TokenStream,
    field_types: Vec<&'a Type>,
}

/// The bodies of the trait's methods, and the types of the fields that they generate.
struct Methods<'a> {
    generate: TokenStream,
    /// A `fn(levels) -> bool`.
    fields_end: TokenStream,
    field_types: Vec<&'a Type>,
}

struct Deriver<'a> {
    name: &'a Ident,
    engine: TokenStream,
}

pub(crate) fn expand(item: DeriveInput) -> Result<TokenStream> {
    let options = options::of_type(&item.attrs)?;
    let deriver = Deriver { name: &item.ident, engine: engine::path(options.engine.as_ref()) };
    let Methods { generate, fields_end, field_types } = match &item.data {
        Data::Struct(data) => deriver.of_struct(&data.fields)?,
        Data::Enum(data) => deriver.of_enum(data)?,
        Data::Union(data) => {
            return Err(Error::new(data.union_token.span, "a union cannot derive `Generate`"));
        }
    };
    let Deriver { name, engine } = deriver;
    let bounds = options.bounds.unwrap_or_else(|| {
        let held = field_types.iter().flat_map(|ty| bounds::held(ty, &item.generics));
        held.map(|ty| parse_quote!(#ty: #engine::Generate)).collect()
    });
    let (parameters, arguments, clause) = item.generics.split_for_impl();
    let own_bounds = clause.iter().flat_map(|clause| &clause.predicates);
    let (src, levels) = (local("src"), local("levels"));
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #engine::Generate for #name #arguments where #(#own_bounds,)* #(#bounds,)* {
            fn generate(#src: &mut #engine::Source) -> Self {
                #generate
            }

            fn ends_within(#levels: ::core::primitive::u32) -> ::core::primitive::bool {
                #engine::__private::ends_within(#levels, #fields_end)
            }
        }
    })
}

impl Deriver<'_> {
    fn of_struct<'a>(&self, fields: &'a Fields) -> Result<Methods<'a>> {
        let Constructor { build, ends, field_types } = self.constructor(quote!(Self), fields)?;
        let (engine, src, levels) = (&self.engine, local("src"), local("levels"));
        let name = self.name.unraw().to_string();
        Ok(Methods {
            generate: quote!(#engine::__private::derived_struct(#src, #name, |#src| #build)),
            fields_end: quote!(|#levels| #ends),
            field_types,
        })
    }

    fn of_enum<'a>(&self, data: &'a DataEnum) -> Result<Methods<'a>> {
        let (mut weights, mut builds, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let (mut names, mut field_types) = (Vec::new(), Vec::new());
        for variant in &data.variants {
            let weight = options::weight(&variant.attrs)?.unwrap_or_else(|| parse_quote!(1));
            // No code is written for such a variant, so its fields need no generators.
            if !is_zero(&weight) {
                let name = &variant.ident;
                let constructor = self.constructor(quote!(Self::#name), &variant.fields)?;
                names.push(name.unraw().to_string());
                weights.push(weight);
                builds.push(constructor.build);
                ends.push(constructor.ends);
                field_types.extend(constructor.field_types);
            }
        }
        let Some(last) = builds.pop() else {
            let message = "to derive `Generate`, an enum needs a variant with a weight above 0";
            return Err(Error::new(self.name.span(), message));
        };
        let (engine, src) = (&self.engine, local("src"));
        let (levels, variant) = (local("levels"), local("variant"));
        let weights = quote!(&const { [#(#weights),*] });
        let ends = quote!(&[#(|#levels| #ends),*]);
        let indices = 0..builds.len();
        Ok(Methods {
            generate: quote!(#engine::__private::derived_enum(
                #src,
                &[#(#names),*],
                #weights,
                || #engine::__private::way_out::<Self>(#weights, #ends),
                |#src, #variant| match #variant { #(#indices => #builds,)* _ => #last },
            )),
            fields_end: quote!(|#levels| #engine::__private::ending_variant(#weights, #ends, #levels).is_some()),
            field_types,
        })
    }

    fn constructor<'a>(&self, path: TokenStream, fields: &'a Fields) -> Result<Constructor<'a>> {
        let (engine, src, levels) = (&self.engine, local("src"), local("levels"));
        let (mut values, mut ends) = (Vec::new(), Vec::new());
        for field in fields {
            let ty = &field.ty;
            if let Some(generator) = options::generator(&field.attrs)? {
                let value = quote!(#engine::Generator::generate(&(#generator), #src));
                values.push(blaming(generator.span(), value));
                let is_recursive = words(ty).iter().any(|word| word == self.name || word == "Self");
                let needed = if is_recursive {
                    quote!(RECURSIVE_FIELD_LEVELS)
                } else {
                    quote!(CUSTOM_FIELD_LEVELS)
                };
                ends.push(quote!(#levels >= #engine::__private::#needed));
            } else {
                let method = |call| blaming(ty.span(), quote!(<#ty as #engine::Generate>::#call));
                values.push(method(quote!(generate(#src))));
                ends.push(method(quote!(ends_within(#levels))));
            }
        }
        let members = fields.members();
        let names = fields
            .iter()
            .map(|it| it.ident.as_ref().map_or(String::new(), |it| it.unraw().to_string()));
        Ok(Constructor {
            build: quote!(#path { #(#members: { #engine::__private::field(#src, #names); #values }),* }),
            ends: quote!(true #(&& #ends)*),
            field_types: fields.iter().map(|field| &field.ty).collect(),
        })
    }
}

fn is_zero(weight: &Expr) -> bool {
    matches!(weight, Expr::Lit(it) if matches!(&it.lit, Lit::Int(it) if it.base10_digits() == "0"))
}
