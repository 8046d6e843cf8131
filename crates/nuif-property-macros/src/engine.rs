//! The name by which the user's crate knows `nuif-property`.

use std::cell::LazyCell;
use std::path::{self, PathBuf};
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::{ToTokens as _, quote};
use syn::{Ident, Path};

use crate::toml::{self, Entry};

const ENGINE: &str = "nuif-property";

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
    let own = manifest_in(&package);
    let name = rename_in(&own, || workspace_of(&package, &own))?;
    syn::parse_str(&name.replace('-', "_")).ok()
}

fn manifest_in(directory: &path::Path) -> Vec<Entry> {
    toml::entries(&fs::read_to_string(directory.join("Cargo.toml")).unwrap_or_default())
}

/// The manifest that `package.workspace` names, or else the nearest that has a workspace.
fn workspace_of(package: &path::Path, own: &[Entry]) -> Vec<Entry> {
    if let Some(root) = value_at(own, &["package", "workspace"]) {
        return manifest_in(&package.join(root));
    }
    let is_root = |manifest: &Vec<Entry>| manifest.iter().any(|it| it.keys[0] == "workspace");
    package.ancestors().map(manifest_in).find(is_root).unwrap_or_default()
}

fn value_at<'a>(manifest: &'a [Entry], keys: &[&str]) -> Option<&'a str> {
    manifest.iter().find(|entry| entry.keys == keys).map(|entry| entry.value.as_str())
}

/// The name of the first dependency that stands for the engine under another name.
fn rename_in(manifest: &[Entry], workspace: impl FnOnce() -> Vec<Entry>) -> Option<String> {
    let workspace = LazyCell::new(workspace);
    // A build script has dependencies of its own, which the other targets cannot see.
    let is_build_script =
        env::var("CARGO_CRATE_NAME").is_ok_and(|it| it.starts_with("build_script_"));
    manifest.iter().find_map(|Entry { keys, value }| {
        let ([table, name, setting] | [_, _, table, name, setting]) = &keys[..] else {
            return None;
        };
        let is_visible = match table.replace('_', "-").as_str() {
            _ if keys[0] != *table && keys[0] != "target" => false,
            "dependencies" | "dev-dependencies" => !is_build_script,
            "build-dependencies" => is_build_script,
            _ => false,
        };
        let package = match setting.as_str() {
            _ if !is_visible || name == ENGINE => return None,
            "package" => value,
            "workspace" => value_at(&workspace, &["workspace", "dependencies", name, "package"])?,
            _ => return None,
        };
        (package == ENGINE).then(|| name.clone())
    })
}

#[cfg(test)]
mod tests {
    use super::{rename_in, toml};

    const WORKSPACE: &str = "[workspace.dependencies]\nother.package = 'nuif-property'\n\
                             prop = {\n  package = 'nuif-property',\n}\nserde = '1'";

    /// The same for a file with a byte order mark and the line ends of Windows.
    fn rename(manifest: &str) -> Option<String> {
        let read = |text: &str| rename_in(&toml::entries(text), || toml::entries(WORKSPACE));
        assert_eq!(read(&format!("\u{feff}{}", manifest.replace('\n', "\r\n"))), read(manifest));
        read(manifest)
    }

    #[test]
    fn finds_a_rename_in_each_layout() {
        for manifest in [
            "[dev-dependencies]\nprop = { version = '1', package = 'nuif-property' }",
            "[dev-dependencies]\nprop = {\n  version = '1', # }\n  package = 'nuif-property',\n}",
            "[dev_dependencies]\nprop = { features = [\n'harness',\n], package = 'nuif-property' }",
            "[dependencies]\nprop = { git = 'a#b', package = \"\"\"\nnuif\\u002Dproperty\"\"\" }",
            "[dependencies.prop]\nversion = \"1\"\npackage = \"nuif-property\" # ours",
            "[ dependencies . 'prop' ]\n\"package\"\t= 'nuif-property'",
            "[target.'cfg(unix)'.dev-dependencies]\nprop.package = \"nuif-property\"\n",
            "[target]\n'cfg(a = \"b.c]\")'.dependencies = { prop = { package = 'nuif-property' } }",
            "dev-dependencies.prop.package = 'nuif-property'\n[package]\nname = 'a'",
            "[build-dependencies]\nb.package = 'nuif-property'\n[dependencies]\nprop.package = 'nuif-property'",
            "[dependencies]\nserde.workspace = true\nprop = {\n  workspace = true\n}",
        ] {
            assert_eq!(rename(manifest).as_deref(), Some("prop"), "{manifest}");
        }
    }

    #[test]
    fn passes_over_what_is_no_rename() {
        for manifest in [
            "[dependencies]\nnuif-property = '1'\n# prop = { package = 'nuif-property' }",
            "[dependencies]\nmacros = { package = 'nuif-property-macros' }",
            "[package.metadata.tool]\npackage = 'nuif-property'",
            "[package.metadata.dependencies]\nprop.package = 'nuif-property'",
            "[package]\ndescription = \"\"\"\n[dependencies]\nprop.package = 'nuif-property'\n\"\"\"",
            WORKSPACE,
        ] {
            assert_eq!(rename(manifest), None, "{manifest}");
        }
    }
}
