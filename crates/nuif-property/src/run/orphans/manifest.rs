//! Finding a target of a package as cargo does, for a test that cannot ask cargo.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::folder::{Kind, TargetFolder};

/// The first source file of the target, or `None` if the package has no such target.
pub(in crate::run) fn crate_root(package: &Path, target: &TargetFolder) -> Option<PathBuf> {
    let manifest = fs::read_to_string(package.join("Cargo.toml")).ok()?;
    let is_target = |name: &str| TargetFolder::new(&target.package, target.kind, name) == *target;
    let tables = tables(&manifest, target.kind);
    let declared = tables.iter().find(|table| is_target(table.name));
    if let Some(path) = declared.and_then(|table| table.path) {
        return Some(package.join(path));
    }

    let directory = match target.kind {
        Kind::Lib => return Some(package.join("src/lib.rs")).filter(|path| path.is_file()),
        Kind::Bin => "src/bin",
        Kind::Test => "tests",
        Kind::Example => "examples",
        Kind::Bench => "benches",
    };
    let named =
        super::children(&package.join(directory)).into_iter().filter_map(|(path, name)| match name
            .strip_suffix(".rs")
        {
            Some(stem) => is_target(stem).then_some(path),
            None => is_target(&name).then(|| path.join("main.rs")),
        });
    let is_main = target.kind == Kind::Bin && is_target(&target.package);
    // A file that the manifest gives to a target of another name is no target by itself.
    let is_taken =
        |file: &Path| tables.iter().flat_map(|it| it.path).any(|it| package.join(it) == file);
    named
        .chain(is_main.then(|| package.join("src/main.rs")))
        .find(|it| it.is_file() && !is_taken(it))
}

/// The features that `default` turns on, at any remove, in the package that this file belongs to.
pub(super) fn default_features(file: &Path) -> Vec<String> {
    let read = |directory: &Path| fs::read_to_string(directory.join("Cargo.toml")).ok();
    let manifest = file.ancestors().find_map(read).unwrap_or_default();
    let lines = manifest.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let table = lines.skip_while(|line| *line != "[features]").skip(1);
    let table: String = table.take_while(|line| !line.starts_with('[')).collect();
    let mut features = vec!["default".to_owned()];
    let mut lists: Vec<_> = table.split(']').filter_map(|entry| entry.split_once('=')).collect();
    while let Some(at) =
        lists.iter().position(|(name, _)| features.iter().any(|it| it == name.trim()))
    {
        features
            .extend(lists.remove(at).1.split(['"', '\'']).skip(1).step_by(2).map(str::to_owned));
    }
    features
}

/// A table such as `[lib]` or `[[test]]`.
#[derive(Default)]
struct Table<'a> {
    name: &'a str,
    path: Option<&'a str>,
}

/// Goes by lines, since a TOML parser would add to the build of every user.
fn tables(manifest: &str, kind: Kind) -> Vec<Table<'_>> {
    let (mut tables, mut is_within) = (Vec::new(), false);
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            let header = line.trim_start_matches('[').split(']').next().unwrap_or_default();
            is_within = header.trim() == kind.to_string();
            tables.extend(is_within.then(Table::default));
        } else if is_within
            && let (Some(table), Some((key, value))) = (tables.last_mut(), line.split_once('='))
        {
            match (key.trim(), value.split(['"', '\'']).nth(1)) {
                ("name", Some(name)) => table.name = name,
                ("path", path) => table.path = path,
                _ => {}
            }
        }
    }
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_features_are_followed() {
        let package = tempfile::tempdir().unwrap();
        let manifest = "[features]\nalloc = []\nstd = ['alloc']\nnext = ['extra']\n\
                        default = [\r\n  \"std\", # \"next\"\r\n]\n[dependencies]\nstd = ['other']";
        fs::write(package.path().join("Cargo.toml"), manifest).unwrap();
        assert_eq!(
            default_features(&package.path().join("src/lib.rs")),
            ["default", "std", "alloc"]
        );
    }

    #[test]
    fn targets_are_found_where_cargo_finds_them() {
        let package = tempfile::tempdir().unwrap();
        let manifest = "[package]\nname = 'my-tool'\n[lib]\npath = 'code.rs'\n\
                        [[test]] # renamed\npath = \"tests/old.rs\"\nname = \"new-name\"\n";
        for file in
            ["Cargo.toml", "src/main.rs", "tests/old.rs", "tests/a-b/main.rs", "tests/c/mod.rs"]
        {
            let path = package.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, manifest).unwrap();
        }
        for (folder, root) in [
            ("my-tool.lib", Some("code.rs")),
            ("my-tool.bin.my_tool", Some("src/main.rs")),
            ("my-tool.test.new_name", Some("tests/old.rs")),
            ("my-tool.test.a_b", Some("tests/a-b/main.rs")),
            ("my-tool.test.old", None),
            ("my-tool.test.c", None),
            ("my-tool.example.a_b", None),
        ] {
            let found = crate_root(package.path(), &TargetFolder::parse(folder).unwrap());
            assert_eq!(found, root.map(|root| package.path().join(root)), "{folder}");
        }
    }
}
