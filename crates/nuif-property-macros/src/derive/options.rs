//! `#[generate(..)]` on a type, a variant and a field.

use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Attribute, Expr, Path, Result, Token, WherePredicate, parenthesized};

use crate::generator::checked;

#[derive(Default)]
pub(super) struct TypeOptions {
    pub(super) engine: Option<Path>,
    pub(super) bounds: Option<Vec<WherePredicate>>,
}

pub(super) fn of_type(attributes: &[Attribute]) -> Result<TypeOptions> {
    let mut options = TypeOptions::default();
    for_each(attributes, |option| {
        if option.path.is_ident("crate") {
            set(&mut options.engine, option.value()?.parse()?, &option)
        } else if option.path.is_ident("bound") {
            let inner;
            parenthesized!(inner in option.input);
            let bounds = inner.parse_terminated(WherePredicate::parse, Token![,])?;
            set(&mut options.bounds, bounds.into_iter().collect(), &option)
        } else {
            Err(option.error("a type takes `bound(..)` or `crate = ..`"))
        }
    })?;
    Ok(options)
}

pub(super) fn weight(attributes: &[Attribute]) -> Result<Option<Expr>> {
    only("weight", "a variant takes `weight = ..`", attributes)
}

pub(super) fn generator(attributes: &[Attribute]) -> Result<Option<Expr>> {
    only("from", "a field takes `from = ..`", attributes)?.map(checked).transpose()
}

fn only(name: &str, otherwise: &str, attributes: &[Attribute]) -> Result<Option<Expr>> {
    let mut value = None;
    for_each(attributes, |option| {
        if !option.path.is_ident(name) {
            return Err(option.error(otherwise));
        }
        set(&mut value, option.value()?.parse()?, &option)
    })?;
    Ok(value)
}

fn for_each(
    attributes: &[Attribute],
    mut read: impl FnMut(ParseNestedMeta<'_>) -> Result<()>,
) -> Result<()> {
    let mut ours = attributes.iter().filter(|attribute| attribute.path().is_ident("generate"));
    ours.try_for_each(|attribute| attribute.parse_nested_meta(&mut read))
}

fn set<T>(slot: &mut Option<T>, value: T, option: &ParseNestedMeta<'_>) -> Result<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(option.error("this option is given twice")))
}
