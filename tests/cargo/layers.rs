//! The engine's layers use only those above them, and each of its types lives in one file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::{Item, Type};

use crate::imports::Imports;
use crate::scratch::{files_in, repository};

/// As in `docs/architecture.md`. Modules that share a row do not use each other.
const LAYERS: [&[&str]; 11] = [
    &["text", "units", "board"],
    &["tape", "fixture"],
    &["supply"],
    &["source"],
    &["generators", "tolerance"],
    &["case"],
    &["shrink", "search", "store"],
    &["explore"],
    &["worker"],
    &["run"],
    &["harness"],
];

fn engine() -> PathBuf {
    repository().join("crates/nuif-property/src")
}

fn rust_files(source: &Path) -> impl Iterator<Item = PathBuf> {
    files_in(source).into_iter().filter(|path| path.extension() == Some("rs".as_ref()))
}

/// Unit tests are left out, since they drive a layer through the whole engine.
fn upward_uses(source: &Path) -> Vec<String> {
    let rank = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    let imports = Imports::read(source);
    let mut upward = Vec::new();
    for file in rust_files(source).filter(|it| !it.ends_with("lib.rs") && !it.ends_with("tests.rs"))
    {
        let path = file.strip_prefix(source).unwrap().with_extension("");
        let mut module: Vec<String> = path.iter().map(|it| it.to_str().unwrap().into()).collect();
        module.pop_if(|last| last == "mod");
        let own = rank(&module[0]).unwrap_or_else(|| panic!("`{}` is in no layer", module[0]));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
        // Paths within the code count too. Those in comments and in exported macros do not.
        let named = code.filter(|line| !line.trim().starts_with("//")).flat_map(|line| {
            line.split(['$', '"']).take(1).flat_map(|line| line.split("crate::").skip(1))
        });
        let named = named.map(|rest| vec![rest.split(':').next().unwrap().to_owned()]);
        for used in imports.0[&module].iter().cloned().chain(named).map(|it| imports.home(&it)) {
            if used.first().is_some_and(|it| *it != module[0] && rank(it) >= Some(own)) {
                upward.push(format!("{} -> {}", module.join("::"), used[0]));
            }
        }
    }
    upward.dedup();
    upward
}

#[test]
fn no_layer_uses_one_below_it() {
    assert_eq!(upward_uses(&engine()), [""; 0]);
}

#[test]
fn a_use_of_a_lower_layer_is_found_through_re_exports_and_in_code() {
    let source = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "pub use run::Runner;"),
        ("run.rs", "use crate::case::Run;"),
        ("case.rs", "use crate::Runner;"),
        ("tape.rs", "fn f() { crate::case::g() }"),
    ] {
        fs::write(source.path().join(file), text).unwrap();
    }
    assert_eq!(upward_uses(source.path()), ["case -> run", "tape -> case"]);
}

#[test]
fn the_methods_of_a_type_are_in_the_file_that_defines_it() {
    let mut strays = BTreeMap::new();
    for file in rust_files(&engine()) {
        let items = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items;
        let defines = |name: &syn::Ident| {
            items.iter().any(|item| match item {
                Item::Struct(it) => it.ident == *name,
                Item::Enum(it) => it.ident == *name,
                _ => false,
            })
        };
        for item in &items {
            if let Item::Impl(block) = item
                && let (None, Type::Path(ty)) = (&block.trait_, &*block.self_ty)
                && let Some(last) = ty.path.segments.last().filter(|it| !defines(&it.ident))
            {
                strays.insert(last.ident.to_string(), file.clone());
            }
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}
