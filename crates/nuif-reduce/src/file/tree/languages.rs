//! The languages that are parsed.

pub(super) struct Language {
    pub(super) extensions: &'static [&'static str],
    pub(super) grammar: fn() -> tree_sitter::Language,
    /// A word in the name of a kind of node, and the least that could stand for such a node.
    fillers: &'static [(&'static str, &'static str)],
}

impl Language {
    /// The least that could stand for a node of this kind.
    pub(super) fn fillers(&self, kind: &str) -> &'static [&'static str] {
        let found = self.fillers.iter().find(|(word, _)| kind.split('_').any(|it| it == *word));
        found.map_or(&["0", "1"], |(_, filler)| std::slice::from_ref(filler))
    }
}

const C_FILLERS: &[(&str, &str)] = &[("statement", ";"), ("type", "int"), ("specifier", "int")];

/// Where two share an extension, the first that parses the file is used.
pub(super) const LANGUAGES: &[Language] = &[
    Language {
        extensions: &["c", "h", "i"],
        grammar: || tree_sitter_c::LANGUAGE.into(),
        fillers: C_FILLERS,
    },
    Language { extensions: &["json"], grammar: || tree_sitter_json::LANGUAGE.into(), fillers: &[] },
    Language { extensions: &["py"], grammar: || tree_sitter_python::LANGUAGE.into(), fillers: &[] },
    Language {
        extensions: &["rs"],
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        fillers: &[("type", "u8"), ("pattern", "_")],
    },
    #[cfg(feature = "syntax-cpp")]
    Language {
        extensions: &["C", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "ii"],
        grammar: || tree_sitter_cpp::LANGUAGE.into(),
        fillers: C_FILLERS,
    },
    #[cfg(feature = "syntax-go")]
    Language {
        extensions: &["go"],
        grammar: || tree_sitter_go::LANGUAGE.into(),
        fillers: &[("type", "int"), ("block", "{}")],
    },
    #[cfg(feature = "syntax-javascript")]
    Language {
        extensions: &["cjs", "js", "jsx", "mjs"],
        grammar: || tree_sitter_javascript::LANGUAGE.into(),
        fillers: &[("block", "{}"), ("statement", ";")],
    },
    #[cfg(feature = "syntax-shell")]
    Language {
        extensions: &["bash", "sh"],
        grammar: || tree_sitter_bash::LANGUAGE.into(),
        fillers: &[("command", ":"), ("statement", ":")],
    },
    #[cfg(feature = "syntax-typescript")]
    Language {
        extensions: &["cts", "mts", "ts"],
        grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        fillers: &[("block", "{}"), ("statement", ";"), ("type", "any")],
    },
    #[cfg(feature = "syntax-typescript")]
    Language {
        extensions: &["tsx"],
        grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
        fillers: &[("block", "{}"), ("statement", ";"), ("type", "any")],
    },
];
