//! The name by which the user's crate knows `nuif-property`.

use std::path::PathBuf;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::{ToTokens as _, quote};
use syn::{Ident, Path};

/// The path given with `crate = ..`, or else the name of the dependency.
pub(crate) fn path(given: Option<&Path>) -> TokenStream {
    match (given, given.is_none().then(renamed).flatten()) {
        (Some(path), _) => path.to_token_stream(),
        (None, Some(name)) => quote!(::#name),
        (None, None) => quote!(::nuif_property),
    }
}

fn renamed() -> Option<Ident> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
    let mut manifests =
        package.ancestors().filter_map(|path| fs::read_to_string(path.join("Cargo.toml")).ok());
    let own = manifests.next()?;
    let is_inherited = |name: &String| {
        dependency_lines(&own).any(|(key, rest)| key == *name && rest.contains("workspace=true"))
    };
    let name = rename_in(&own)
        .or_else(|| manifests.find_map(|workspace| rename_in(&workspace)).filter(is_inherited))?;
    syn::parse_str(&name.replace('-', "_")).ok()
}

fn rename_in(manifest: &str) -> Option<String> {
    let names_engine =
        |line: &str| line.split(['{', ',', '}']).any(|field| field == "package=nuif-property");
    dependency_lines(manifest).find(|(_, line)| names_engine(line)).map(|(name, _)| name)
}

/// The name of a dependency and one line of its settings, without spaces and quotes. A TOML parser
/// would take longer to build than this whole crate.
fn dependency_lines(manifest: &str) -> impl Iterator<Item = (String, String)> {
    let mut table = String::new();
    manifest.lines().filter_map(move |line| {
        let line = line.split('#').next()?.replace([' ', '\t', '"', '\''], "");
        if line.starts_with('[') {
            table = line.replace(['[', ']'], "");
            return None;
        }
        let (name, rest) = match table.rsplit_once("dependencies")?.1 {
            "" => line.split_once(['=', '.'])?,
            subtable => (subtable.strip_prefix('.')?, line.as_str()),
        };
        Some((name.to_owned(), rest.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::rename_in;

    #[test]
    fn finds_a_rename_in_each_spelling() {
        for manifest in [
            "[dev-dependencies]\nprop = { version = '1', package = 'nuif-property' }",
            "[dependencies.prop]\nversion = \"1\"\npackage = \"nuif-property\" # ours",
            "[target.'cfg(unix)'.dev-dependencies]\r\nprop.package = \"nuif-property\"\r\n",
        ] {
            assert_eq!(rename_in(manifest).as_deref(), Some("prop"), "{manifest}");
        }
    }

    #[test]
    fn passes_over_what_is_no_rename() {
        for manifest in [
            "[dependencies]\nnuif-property = '1'\n# prop = { package = 'nuif-property' }",
            "[dependencies]\nmacros = { package = 'nuif-property-macros' }",
            "[package.metadata.tool]\npackage = 'nuif-property'",
        ] {
            assert_eq!(rename_in(manifest), None, "{manifest}");
        }
    }
}
