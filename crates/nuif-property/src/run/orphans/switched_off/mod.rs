//! The properties that a crate's source has and a build of it may lack.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::manifest::default_features;
use super::tokens::Token::{self, Doc, Group, Mark, Text, Word};
use super::tokens::{leaves, tokens};
use crate::run::folder::{Kind, TargetFolder, property_folder};

/// Whether an item is compiled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Built {
    /// No more features, no fewer default ones and no other platform would bring it in.
    Never,
    Sometimes,
    /// It is in this build, so the test binary knows all about it.
    Now,
}

/// What may own a folder although it is not in the test binary. A wrong "yes" only costs a warning,
/// while a wrong "no" could get cases pruned, so any doubt counts as "yes".
#[derive(Debug, Default)]
pub struct SwitchedOff {
    features: Vec<String>,
    default_features: Vec<String>,
    /// The folders of properties behind a `cfg`.
    folders: HashSet<String>,
    /// Paths with all that lies below them: unread modules, names that macros are given, and
    /// properties that have a folder for each of their types.
    scopes: HashSet<String>,
    /// The macros that put a `cfg` on what they make.
    conditional_macros: HashSet<String>,
    /// A doctest's property stores its cases beside those of the library's unit tests.
    documentation: String,
    /// The files that are being read, since `#[path]` can lead in a circle.
    open_files: Vec<PathBuf>,
}

#[derive(Clone)]
struct Module {
    /// Empty, or a path that ends with `::`.
    path: String,
    /// Where the files of its modules are.
    directory: PathBuf,
    /// What a `#[path]` in it starts from.
    base: PathBuf,
    built: Built,
}

impl SwitchedOff {
    /// Reads the crate that starts in the file `root`, as built with these features.
    pub fn read(root: &Path, features: &[impl ToString]) -> Self {
        let features = features.iter().map(ToString::to_string).collect();
        let mut found =
            Self { features, default_features: default_features(root), ..Self::default() };
        let directory = parent(root);
        let module =
            Module { path: String::new(), base: directory.clone(), directory, built: Built::Now };
        found.read_file(root, module);
        found
    }

    /// Whether the folder `name` may be that of a doctest, or of a property that is switched off.
    pub fn may_own(&self, target: &TargetFolder, name: &str) -> bool {
        let mut scopes = name.match_indices('.').map(|(end, _)| &name[..end]).chain(["", name]);
        self.folders.contains(name)
            || scopes.any(|scope| self.scopes.contains(scope))
            || (target.kind == Kind::Lib && self.is_in_documentation(name))
    }

    fn is_in_documentation(&self, folder: &str) -> bool {
        let without_type = folder.rsplit_once('.').map(|(property, _)| property);
        self.documentation.split("nuif_property").skip(1).any(|after| {
            let Some((attributes, rest)) = after.split_once("fn ") else { return false };
            let name = rest.split(['(', '<']).next().unwrap_or_default();
            let owns = |folder: &str| {
                let function = folder.rsplit('.').next().unwrap_or(folder);
                property_folder(name) == property_folder(function)
                    || attributes.split('"').any(|pin| property_folder(pin) == folder)
            };
            owns(folder) || (attributes.contains("types") && without_type.is_some_and(owns))
        })
    }

    fn spare_all_of(&mut self, module: &str) {
        self.scopes.insert(module.strip_suffix("::").map(property_folder).unwrap_or_default());
    }

    fn read_file(&mut self, file: &Path, module: Module) {
        let file = fs::canonicalize(file).ok().filter(|file| !self.open_files.contains(file));
        let Some((Ok(source), file)) = file.map(|file| (fs::read_to_string(&file), file)) else {
            return self.spare_all_of(&module.path);
        };
        let tokens = tokens(&source);
        for token in leaves(&tokens) {
            match token {
                Doc(text) => self.documentation += text,
                Text(page) if page.ends_with(".md") => {
                    self.documentation +=
                        &fs::read_to_string(parent(&file).join(page)).unwrap_or_default();
                }
                _ => {}
            }
        }
        self.open_files.push(file);
        self.read_items(&tokens, module);
        self.open_files.pop();
    }

    fn read_items(&mut self, tokens: &[Token], mut module: Module) {
        let mut attributes: Vec<&[Token]> = Vec::new();
        for start in 0..tokens.len() {
            let built =
                attributes.iter().map(|it| self.condition(it)).fold(module.built, Built::min);
            match &tokens[start..] {
                [Mark('#'), Mark('!'), Group('[', attribute), ..] => {
                    module.built = module.built.min(self.condition(attribute));
                }
                [Mark('#'), Group('[', attribute), ..] => attributes.push(attribute),
                [Mark(';') | Group('{', _), ..] => attributes.clear(),
                _ if built == Built::Never => {}
                [Word("fn"), Word(name), ..]
                    if built == Built::Sometimes && !attributes.is_empty() =>
                {
                    let path = format!("{}{name}", module.path);
                    let folder = property_folder(value_of("name", &attributes).unwrap_or(&path));
                    if attributes.iter().any(|it| leaves(it).contains(&&Word("types"))) {
                        self.scopes.insert(folder);
                    } else {
                        self.folders.insert(folder);
                    }
                }
                [Word("mod"), Word(name), body, ..] => {
                    let path = value_of("path", &attributes);
                    // Another platform may give the module another file.
                    if path.is_some() && attributes.iter().any(|it| it.contains(&Word("cfg_attr")))
                    {
                        self.spare_all_of(&format!("{}{name}::", module.path));
                    }
                    self.read_module(name, path, body, &Module { built, ..module.clone() });
                }
                [Word("include"), Mark('!'), Group(_, file), ..] => {
                    if let [Text(file)] = file[..] {
                        self.read_file(&module.base.join(file), Module { built, ..module.clone() });
                    }
                }
                [Word("macro_rules"), Mark('!'), Word(name), Group(_, body), ..]
                | [Word(name), Mark('!'), Group(_, body), ..] => {
                    self.read_macro(name, body, &Module { built, ..module.clone() });
                }
                _ => {}
            }
        }
    }

    fn read_module(&mut self, name: &str, path: Option<&str>, body: &Token, outer: &Module) {
        let inner = |directory: PathBuf, base: PathBuf| Module {
            path: format!("{}{name}::", outer.path),
            directory,
            base,
            built: outer.built,
        };
        let own = path.map_or_else(|| outer.directory.join(name), |path| outer.base.join(path));
        match (body, path) {
            (Group(_, items), _) => self.read_items(items, inner(own.clone(), own)),
            (_, Some(_)) => self.read_file(&own, inner(parent(&own), parent(&own))),
            (_, None) => {
                let file = Some(own.with_extension("rs")).filter(|file| file.exists());
                let file = file.unwrap_or_else(|| own.join("mod.rs"));
                self.read_file(&file, inner(own, parent(&file)));
            }
        }
    }

    /// Macros are not expanded. If a `cfg` is involved, any word in one may name a property.
    fn read_macro(&mut self, name: &str, body: &[Token], module: &Module) {
        let body = leaves(body);
        if name.starts_with("cfg") || body.contains(&&Word("cfg")) {
            self.conditional_macros.insert(name.to_owned());
        }
        if module.built == Built::Sometimes || self.conditional_macros.contains(name) {
            self.scopes.extend(body.iter().filter_map(|token| match token {
                Word(word) => Some(property_folder(&format!("{}{word}", module.path))),
                Text(pin) => Some(property_folder(pin)),
                _ => None,
            }));
        }
    }

    fn condition(&self, attribute: &[Token]) -> Built {
        match attribute {
            [Word("cfg"), Group(_, predicate)] => self.holds(predicate, true),
            [Word("cfg_attr"), Group(_, parts)]
                if leaves(parts).contains(&&Word("nuif_property")) =>
            {
                self.holds(parts.split(|it| *it == Mark(',')).next().unwrap_or_default(), true)
            }
            _ => Built::Now,
        }
    }

    /// When the predicate of a `cfg` has the `wanted` value. Only default features can be turned off.
    fn holds(&self, predicate: &[Token], wanted: bool) -> Built {
        let fixed = |value: bool| if value == wanted { Built::Now } else { Built::Never };
        match predicate {
            [Word("not"), Group(_, inner), ..] => self.holds(inner, !wanted),
            [Word(word @ ("all" | "any")), Group(_, list), ..] => {
                let parts = list.split(|it| *it == Mark(',')).filter(|part| !part.is_empty());
                let each = parts.map(|part| self.holds(part, wanted));
                match (*word == "all") == wanted {
                    true => each.fold(Built::Now, Built::min),
                    false => each.fold(Built::Never, Built::max),
                }
            }
            [Word("feature"), _, Text(name), ..] if self.features.iter().any(|it| it == name) => {
                let can_be_off = self.default_features.iter().any(|it| it == name);
                if can_be_off && !wanted { Built::Sometimes } else { fixed(true) }
            }
            [Word("feature"), ..] if !wanted => Built::Now,
            [Word("test" | "true"), ..] => fixed(true),
            [Word("false"), ..] => fixed(false),
            _ => Built::Sometimes,
        }
    }
}

/// The text of `key = ".."` in one of the attributes.
fn value_of<'a>(key: &str, attributes: &[&[Token<'a>]]) -> Option<&'a str> {
    let leaves: Vec<_> = attributes.iter().flat_map(|attribute| leaves(attribute)).collect();
    leaves.windows(3).find_map(|window| match window {
        [Word(word), Mark('='), Text(value)] if *word == key => Some(*value),
        _ => None,
    })
}

fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}

#[cfg(test)]
mod tests;
