//! No sibling modules import each other in a circle, so each crate can be read in one direction.
//!
//! A module counts together with the modules inside it. Only the `use` items at the top level of a
//! file are read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::{Item, UseTree};

use crate::scratch::{files_in, repository};

/// The path of a module or an item, without the leading `crate`.
type Name = Vec<String>;

/// What each module of a crate imports.
pub(crate) struct Imports(pub(crate) BTreeMap<Name, Vec<Name>>);

impl Imports {
    pub(crate) fn read(source: &Path) -> Self {
        let mut modules = BTreeMap::new();
        for file in files_in(source).iter().filter(|it| it.extension() == Some("rs".as_ref())) {
            let path = file.strip_prefix(source).unwrap().with_extension("");
            let mut module: Name = path.iter().map(|it| it.to_str().unwrap().to_owned()).collect();
            module.pop_if(|last| ["lib", "main", "mod"].contains(&last.as_str()));
            let items = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items;
            let names = items.iter().flat_map(|item| match item {
                Item::Use(item) => flatten(&item.tree, module.clone()),
                _ => Vec::new(),
            });
            modules.insert(module.clone(), names.collect());
        }
        Self(modules)
    }

    /// The module that defines an item. Re-exports are followed, since they would hide a circle.
    pub(crate) fn home(&self, item: &[String]) -> Name {
        let depth = (0..=item.len()).rfind(|&depth| self.0.contains_key(&item[..depth])).unwrap();
        let (module, rest) = item.split_at(depth);
        let exported = rest.first().and_then(|name| self.origin(module, name));
        exported.filter(|it| *it != item).map_or(module.to_vec(), |item| self.home(item))
    }

    /// The import that gives `module` this name.
    fn origin(&self, module: &[String], name: &str) -> Option<&Name> {
        self.0.get(module)?.iter().find_map(|import| match import.split_last()? {
            (last, from) if last == "*" => self.origin(from, name),
            (last, _) => (last == name).then_some(import),
        })
    }

    /// The imports between siblings that are part of a circle.
    fn circular(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, imports) in &self.0 {
            for to in imports.iter().map(|item| self.home(item)) {
                if let Some(fork) = from.iter().zip(&to).position(|(from, to)| from != to) {
                    edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        // An edge is in no circle if nothing leads to its start, or on from its end.
        while let Some(loose) = edges.iter().find(|(from, to)| {
            !edges.iter().any(|it| it.1 == *from) || !edges.iter().any(|it| it.0 == *to)
        }) {
            edges.remove(&loose.clone());
        }
        edges.iter().map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

fn flatten(tree: &UseTree, mut name: Name) -> Vec<Name> {
    let word = match tree {
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| flatten(tree, name.clone())).collect();
        }
        UseTree::Path(it) => it.ident.to_string(),
        UseTree::Name(it) => it.ident.to_string(),
        UseTree::Rename(it) => it.ident.to_string(),
        UseTree::Glob(_) => "*".to_owned(),
    };
    match word.as_str() {
        "crate" => name.clear(),
        "super" => drop(name.pop()),
        "self" => {}
        _ => name.push(word),
    }
    if let UseTree::Path(path) = tree { flatten(&path.tree, name) } else { vec![name] }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circular =
        ["cargo-nuif", "nuif-concurrent", "nuif-document", "nuif-generate", "nuif-reduce"].map(
            |name| {
                (
                    name,
                    Imports::read(&repository().join("crates").join(name).join("src")).circular(),
                )
            },
        );
    assert!(circular.iter().all(|(_, edges)| edges.is_empty()), "{circular:#?}");
}

#[test]
fn a_circle_is_found_through_re_exports_and_inner_modules() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("b")).unwrap();
    for (file, text) in [
        ("lib.rs", "pub use a::A; pub use b::*;"),
        ("a.rs", "use crate::{B, leaf};"),
        ("b/mod.rs", "pub use inner::B;"),
        ("b/inner.rs", "use super::super::c::C as _;"),
        ("c.rs", "use std::fmt; use crate::A;"),
        ("leaf.rs", ""),
    ] {
        fs::write(source.path().join(file), text).unwrap();
    }
    assert_eq!(Imports::read(source.path()).circular(), ["a -> b", "b -> c", "c -> a"]);
}
