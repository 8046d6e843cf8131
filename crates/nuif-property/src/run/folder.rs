//! The names of the folders in a store: one for each target, and within it one for each property.

use std::fmt;

use serde::Serialize;

/// Sets a name apart from one that Windows refuses. No test's name has it, so none can collide.
const ESCAPE: char = '+';

/// A kind of cargo target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "these are cargo's own words")]
pub enum Kind {
    Lib,
    Bin,
    Test,
    Example,
    Bench,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Lib, Self::Bin, Self::Test, Self::Example, Self::Bench];
}

/// The word for it on cargo's command line and in a manifest.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lib => "lib",
            Self::Bin => "bin",
            Self::Test => "test",
            Self::Example => "example",
            Self::Bench => "bench",
        })
    }
}

/// Keeps tests of one name apart, even if a whole workspace shares one store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetFolder {
    /// The name of the target's package.
    pub package: String,
    pub(super) kind: Kind,
    /// A package has only one library, so that goes without a name.
    pub(super) crate_name: Option<String>,
}

impl TargetFolder {
    /// The folder of the target `name`.
    pub fn new(package: &str, kind: Kind, name: &str) -> Self {
        let crate_name = (kind != Kind::Lib).then(|| name.replace('-', "_"));
        Self { package: package.to_owned(), kind, crate_name }
    }

    /// `None` for a folder of another sort, such as a plain runner makes.
    pub fn parse(folder: &str) -> Option<Self> {
        let kind = |word: &str| Kind::ALL.into_iter().find(|kind| kind.to_string() == word);
        match unescaped(folder).split('.').collect::<Vec<_>>()[..] {
            [package, "lib"] => Some(Self::new(package, Kind::Lib, "")),
            [package, word, name] if word != "lib" => Some(Self::new(package, kind(word)?, name)),
            _ => None,
        }
    }
}

impl fmt::Display for TargetFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = format!("{}.{}", self.package, self.kind);
        name.extend(self.crate_name.iter().flat_map(|crate_name| [".", crate_name]));
        f.write_str(&escaped(name))
    }
}

/// The folder for a test's path, a pinned name or the name of a runner.
pub fn property_folder(name: &str) -> String {
    let is_portable = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    let name = name.replace("r#", "").replace("::", ".").replace(|c| !is_portable(c), "_");
    escaped(if name.starts_with('.') || name.is_empty() { format!("_{name}") } else { name })
}

/// Windows takes a name such as `aux` or `Con.tests` for a device and drops a final dot, so git
/// could not check out such a folder there.
fn escaped(mut name: String) -> String {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_digit = |rest: &str| rest.parse::<char>().is_ok_and(|c| "0123456789¹²³".contains(c));
    let is_port = stem.strip_prefix("com").or(stem.strip_prefix("lpt")).is_some_and(is_digit);
    if is_port || matches!(stem.as_str(), "aux" | "con" | "nul" | "prn") {
        name.insert(stem.len(), ESCAPE);
    }
    if name.ends_with('.') {
        name.push(ESCAPE);
    }
    name
}

/// The name that a folder had before names were escaped. It is still read.
pub(super) fn unescaped(folder: &str) -> String {
    folder.replace(ESCAPE, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_windows_refuses_are_escaped() {
        for (name, folder) in [
            ("aux", "aux+"),
            ("Con::r#match", "Con+.match"),
            ("LPT9::a", "LPT9+.a"),
            ("com¹", "com¹+"),
            ("nul.", "nul+.+"),
            ("aux+", "aux_"),
            ("tests::aux", "tests.aux"),
            ("com10", "com10"),
            ("console", "console"),
            ("../up", "_.._up"),
        ] {
            assert_eq!(property_folder(name), folder);
        }
    }

    #[test]
    fn a_target_is_known_by_its_folder() {
        let target = TargetFolder::new("prn", Kind::Test, "with-hyphen");
        assert_eq!(target.to_string(), "prn+.test.with_hyphen");
        for folder in ["prn+.test.with_hyphen", "prn.test.with_hyphen"] {
            assert_eq!(TargetFolder::parse(folder).as_ref(), Some(&target));
        }
        for folder in ["round_trip", "tests.round_trip", "a.lib.b", "a.test", "a.test.b.c"] {
            assert_eq!(TargetFolder::parse(folder), None, "{folder}");
        }
    }
}
