//! The pass over syntax trees.

use nuif_property::prelude::*;
use nuif_reduce::{Candidate, Oracle, Outcome, Test, file};
use tree_sitter::{Language, Parser};

use crate::{check, contains};

const C: &str =
    "int f(int *p, int n) { if (n > 1) { return p[n] * 2; } else { g(n, 3); } return 0; }";
const JSON: &str = r#"{"a": [1, {"b": null, "key": [true, -2.5]}, "c"], "d": {}}"#;
const PYTHON: &str =
    "def f(a, b=2):\n    for x in a:\n        if x:\n            b += g(x, [1, 2])\n    return b\n";
const RUST: &str = "pub fn f(v: &[u8]) -> u8 { let mut s = 0; for x in v { s += g(*x, 2); } s }";

fn parses(language: &Language, file: &[u8]) -> bool {
    let mut parser = Parser::new();
    parser.set_language(language).unwrap();
    !parser.parse(file, None).unwrap().root_node().has_error()
}

/// Gives prepared verdicts, and stops when the first pass over the tree ends.
struct Verdicts {
    verdicts: Vec<bool>,
    seen: Vec<Vec<u8>>,
    is_in_tree: bool,
}

impl Test<Vec<u8>> for Verdicts {
    fn run(&mut self, input: &Candidate<Vec<u8>>, _: &[Candidate<Vec<u8>>]) -> Outcome {
        self.seen.push(input.to_vec());
        (self.seen.len() == 1 || self.verdicts.pop().unwrap_or(false)).into()
    }

    fn begin_pass(&mut self, name: &str) {
        self.is_in_tree = name == "tree";
    }

    fn should_stop(&self) -> bool {
        !self.is_in_tree && self.seen.len() > 2
    }
}

#[test]
fn only_candidates_that_parse_are_tested() {
    let sources: [(_, _, Language); 4] = [
        ("a.c", C, tree_sitter_c::LANGUAGE.into()),
        ("a.json", JSON, tree_sitter_json::LANGUAGE.into()),
        ("a.py", PYTHON, tree_sitter_python::LANGUAGE.into()),
        ("a.rs", RUST, tree_sitter_rust::LANGUAGE.into()),
    ];
    Runner::new().seed(1).cases(80).check(|src| {
        let (name, source, language) = &sources[src.branch(sources.len())];
        let verdicts = src.draw(vecs(ints(0..5u8).map(|roll| roll == 4)).len(30..=30));
        // The first three are refused, so that there is always something to check.
        let verdicts = [verdicts, vec![false; 3]].concat();
        let mut test = Verdicts { verdicts, seen: Vec::new(), is_in_tree: false };
        file::reducer(name.as_ref()).run(source.as_bytes().into(), Oracle::of(&mut test)).unwrap();
        assert!(test.seen.len() > 3);
        for candidate in test.seen {
            assert!(parses(language, &candidate), "{}", candidate.escape_ascii());
        }
    });
}

#[test]
fn a_node_is_replaced_by_a_descendant() {
    let json = tree_sitter_json::LANGUAGE.into();
    let fails = |file: &[u8]| contains(file, b"\"key\":") && parses(&json, file);
    check("a.json", JSON.as_bytes(), fails, br#"{"key":0}"#, 60);

    let rust = tree_sitter_rust::LANGUAGE.into();
    let fails =
        |file: &[u8]| contains(file, b"fn ") && contains(file, b"+=") && parses(&rust, file);
    check("a.rs", RUST.as_bytes(), fails, b"fn a(){0+=0}", 200);
}

#[test]
fn a_file_that_does_not_parse_is_still_reduced() {
    let broken = C.replace("else {", "else @ {{");
    check("a.c", broken.as_bytes(), |file| contains(file, b"@ {"), b"@ {", 40);
}

/// Reduces to a part that only the grammar knows to be one, with a test that accepts nothing else.
#[track_caller]
fn finds_node(names: &[&str], source: &str, node: &str) {
    for name in names {
        let fails = |file: &[u8]| file == source.as_bytes() || file == node.as_bytes();
        check(name, source.as_bytes(), fails, node.as_bytes(), 400);
    }
    let fails = |file: &[u8]| file == source.as_bytes() || file == node.as_bytes();
    check("a.txt", source.as_bytes(), fails, source.as_bytes(), 1_000);
}

#[test]
fn each_language_is_known_by_its_extensions() {
    finds_node(&["a.c", "a.h"], "int a=b*c+d*e-f*g;", "int a=0-f*g;");
    #[cfg(feature = "syntax-cpp")]
    finds_node(
        &["a.cpp", "a.h"],
        "template<class T>T a=b*c+d*e-f*g;",
        "template<class T>T a=0-f*g;",
    );
    #[cfg(feature = "syntax-go")]
    finds_node(&["a.go"], "var a=b*c+d*e-f*g\n", "var a=0-f*g\n");
    #[cfg(feature = "syntax-javascript")]
    finds_node(&["a.js", "a.mjs"], "let a=b*c+d*e-f*g", "let a=0-f*g");
    #[cfg(feature = "syntax-shell")]
    finds_node(&["a.sh"], "a b c d e f|g", ":|g");
    #[cfg(feature = "syntax-typescript")]
    finds_node(&["a.ts", "a.tsx"], "let a:T=b*c+d*e-f*g", "let a:T=0-f*g");
}
