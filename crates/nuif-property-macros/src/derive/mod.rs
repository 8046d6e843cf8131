//! `#[derive(Generate)]`.

mod bounds;
mod earlier;
mod inverse;
mod options;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt as _;
use syn::spanned::Spanned as _;
use syn::{
    Data, DataEnum, DeriveInput, Error, Expr, Fields, Generics, Lit, Result, Type, parse_quote,
};

use self::inverse::Inverse;
use crate::engine;
use crate::tokens::{blaming, local, words};

/// The code for one struct or variant.
struct Constructor<'a> {
    /// An expression that generates it.
    build: TokenStream,
    /// A pattern that binds its fields, and a closure that writes their choices.
    pattern: TokenStream,
    write: TokenStream,
    /// A condition: whether all its fields end within `levels`.
    ends: TokenStream,
    field_types: Vec<&'a Type>,
}

/// The bodies of the trait's methods, and the types of the fields that they generate.
struct Methods<'a> {
    generate: TokenStream,
    write: TokenStream,
    /// A `fn(levels) -> bool`.
    fields_end: TokenStream,
    field_types: Vec<&'a Type>,
}

struct Deriver<'a> {
    name: &'a Ident,
    generics: &'a Generics,
    engine: TokenStream,
}

pub(crate) fn expand(item: DeriveInput) -> Result<TokenStream> {
    let options = options::of_type(&item.attrs)?;
    let deriver = Deriver {
        name: &item.ident,
        generics: &item.generics,
        engine: engine::path(options.engine.as_ref()),
    };
    let Methods { generate, write, fields_end, field_types } = match &item.data {
        Data::Struct(data) => deriver.of_struct(&data.fields)?,
        Data::Enum(data) => deriver.of_enum(data)?,
        Data::Union(data) => {
            return Err(Error::new(data.union_token.span, "a union cannot derive `Generate`"));
        }
    };
    let Deriver { name, engine, .. } = deriver;
    let bounds = options.bounds.unwrap_or_else(|| {
        let held = field_types.iter().flat_map(|ty| bounds::held(ty, &item.generics));
        held.map(|ty| parse_quote!(#ty: #engine::Generate)).collect()
    });
    let (parameters, arguments, clause) = item.generics.split_for_impl();
    let own_bounds = clause.iter().flat_map(|clause| &clause.predicates);
    let clause = quote!(where #(#own_bounds,)* #(#bounds,)*);
    let Inverse { items, method } = inverse::of(&item, &clause, &write, &engine);
    let (src, levels) = (local("src"), local("levels"));
    Ok(quote! { const _: () = {
        #items

        #[automatically_derived]
        impl #parameters #engine::Generate for #name #arguments #clause {
            fn generate(#src: &mut #engine::Source) -> Self {
                #generate
            }

            #method

            fn ends_within(#levels: ::core::primitive::u32) -> ::core::primitive::bool {
                #engine::__private::ends_within(#levels, #fields_end)
            }
        }
    };})
}

impl Deriver<'_> {
    fn of_struct<'a>(&self, fields: &'a Fields) -> Result<Methods<'a>> {
        let Constructor { build, pattern, write, ends, field_types } =
            self.constructor(quote!(Self), fields)?;
        let (engine, src, levels) = (&self.engine, local("src"), local("levels"));
        let (name, choices) = (self.name.unraw().to_string(), local("choices"));
        Ok(Methods {
            generate: quote!(#engine::__private::derived_struct(#src, #name, |#src| #build)),
            write: quote!(#pattern => #choices.group(#write)),
            fields_end: quote!(|#levels| #ends),
            field_types,
        })
    }

    fn of_enum<'a>(&self, data: &'a DataEnum) -> Result<Methods<'a>> {
        let (mut weights, mut builds, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let (mut names, mut field_types) = (Vec::new(), Vec::new());
        let (engine, choices, mut write) = (&self.engine, local("choices"), TokenStream::new());
        for variant in &data.variants {
            let (name, text) = (&variant.ident, variant.ident.unraw().to_string());
            let weight = options::weight(&variant.attrs)?.unwrap_or_else(|| parse_quote!(1));
            // No code is written for such a variant, so its fields need no generators.
            if is_zero(&weight) {
                write.extend(quote!(Self::#name { .. } => #engine::__private::never_made(#text),));
            } else {
                let constructor = self.constructor(quote!(Self::#name), &variant.fields)?;
                let (Constructor { pattern, write: fields, .. }, index) =
                    (&constructor, names.len());
                write.extend(quote! {
                    #pattern => #engine::__private::write_variant(#choices, #text, #weight, #index, &mut #fields),
                });
                names.push(text);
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
        let src = local("src");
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
            write,
            fields_end: quote!(|#levels| #engine::__private::ending_variant(#weights, #ends, #levels).is_some()),
            field_types,
        })
    }

    fn constructor<'a>(&self, path: TokenStream, fields: &'a Fields) -> Result<Constructor<'a>> {
        let (engine, src, levels) = (&self.engine, local("src"), local("levels"));
        let (mut values, mut ends) = (Vec::new(), Vec::new());
        let (choices, mut writes) = (local("choices"), Vec::new());
        let bindings = Vec::from_iter((0..fields.len()).map(|it| local(&format!("field{it}"))));
        let mut lends_fields = false;
        for (index, (field, binding)) in fields.iter().zip(&bindings).enumerate() {
            let ty = &field.ty;
            if let Some(generator) = options::generator(&field.attrs)? {
                // The bindings hold the fields when generating, and refer to them when writing.
                let lend = |borrow: TokenStream| -> TokenStream {
                    let earlier = fields.iter().zip(&bindings).take(index);
                    let statements = earlier.filter_map(|(field, binding)| {
                        let reference = quote!(#borrow #binding);
                        earlier::lend(field.ident.as_ref()?, &reference, &generator, engine)
                    });
                    statements.collect()
                };
                let (lent, lent_again) = (lend(quote!(&)), lend(quote!()));
                lends_fields |= !lent.is_empty();
                let value = quote!(#engine::Generator::generate(&(#generator), #src));
                let value = blaming(generator.span(), value);
                values.push(quote!(#lent #value));
                let write = self.write_field(ty, &generator, binding);
                writes.push(quote!(({ #lent_again #write })));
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
                writes.push(method(quote!(write_choices(#binding, #choices))));
                ends.push(method(quote!(ends_within(#levels))));
            }
        }
        let members = Vec::from_iter(fields.members());
        let names = fields
            .iter()
            .map(|it| it.ident.as_ref().map_or(String::new(), |it| it.unraw().to_string()));
        let values = names
            .zip(values)
            .map(|(name, value)| quote!({ #engine::__private::field(#src, #name); #value }));
        let pattern = quote!(#path { #(#members: #bindings),* });
        let field_types = Vec::from_iter(fields.iter().map(|field| &field.ty));
        Ok(Constructor {
            // Variables take more stack in a debug build, and the stack limits how deep a value gets.
            build: if lends_fields {
                quote!({ #(let #bindings: #field_types = #values;)* #pattern })
            } else {
                quote!(#path { #(#members: #values),* })
            },
            pattern,
            write: quote!(|#choices| { #(#writes?;)* ::core::result::Result::Ok(()) }),
            ends: quote!(true #(&& #ends)*),
            field_types,
        })
    }

    /// Writes the choices of a field that has its own generator.
    fn write_field(&self, ty: &Type, generator: &Expr, binding: &Ident) -> TokenStream {
        let (engine, choices) = (&self.engine, local("choices"));
        // The generator's values may live longer than the field's, and it would not take those back.
        let words = words(ty);
        if self.generics.lifetimes().any(|it| words.contains(&it.lifetime.ident)) {
            return quote!(#engine::__private::Generated((), #binding).write_field(#choices));
        }
        quote!(#engine::__private::Generated(&(#generator), #binding).write_field(#choices))
    }
}

fn is_zero(weight: &Expr) -> bool {
    matches!(weight, Expr::Lit(it) if matches!(&it.lit, Lit::Int(it) if it.base10_digits() == "0"))
}
