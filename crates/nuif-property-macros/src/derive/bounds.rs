//! Which type parameters must implement `Generate`.

use syn::{GenericArgument, Generics, PathArguments, Type};

use crate::tokens::{is_named, ungrouped, words};

/// The parameters (`T`) and their associated types (`T::Item`) that a field of this type holds.
///
/// Bounding the field's whole type would send the compiler in circles on a recursive one.
pub(super) fn held<'a>(ty: &'a Type, generics: &Generics) -> Vec<&'a Type> {
    let is_parameter = |word: &_| generics.type_params().any(|it| it.ident == *word);
    let parts: Vec<&Type> = match ungrouped(ty) {
        _ if is_named(ty, "PhantomData") => Vec::new(),
        Type::Path(path) if path.qself.is_some() => {
            return Vec::from_iter(words(ty).iter().any(is_parameter).then_some(ty));
        }
        Type::Path(path) if is_parameter(&path.path.segments[0].ident) => return vec![ty],
        Type::Path(path) => {
            path.path.segments.iter().flat_map(|it| type_arguments(&it.arguments)).collect()
        }
        Type::Tuple(tuple) => tuple.elems.iter().collect(),
        Type::Array(array) => vec![&array.elem],
        Type::Slice(slice) => vec![&slice.elem],
        _ => Vec::new(),
    };
    parts.into_iter().flat_map(|part| held(part, generics)).collect()
}

fn type_arguments(arguments: &PathArguments) -> Vec<&Type> {
    let PathArguments::AngleBracketed(arguments) = arguments else { return Vec::new() };
    let types = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}
