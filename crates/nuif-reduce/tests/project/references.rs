//! Finding, removing and inlining `mod` and `#include`.

use std::path::{Path, PathBuf};

use nuif_property::{Runner, any};
use nuif_reduce::project::{self, Project, references};
use nuif_reduce::{Oracle, Reducer, shortlex};

/// What the passes over whole files make of a project.
fn rearranged(files: &[(&str, &str)], fails: impl Fn(&Project) -> bool) -> Project {
    let project = files.iter().copied().collect();
    project::reduce(project, Oracle::new(fails), |_| Reducer::new(shortlex)).unwrap().value
}

fn has_all(project: &Project, words: &[&str]) -> bool {
    let all = format!("{project:?}");
    words.iter().all(|word| all.contains(word))
}

#[test]
fn a_module_is_found_where_rustc_looks_for_it() {
    for (host, text, place) in [
        ("src/lib.rs", "mod a;", "src/a.rs"),
        ("src/lib.rs", "\u{feff}pub(crate)\r\nmod a ;", "src/a/mod.rs"),
        ("src/a.rs", "mod b;", "src/a/b.rs"),
        ("src/a/mod.rs", "mod r#fn;", "src/a/fn.rs"),
        ("tests/one.rs", "mod common;", "tests/common/mod.rs"),
        ("lib.rs", "mod a { fn f() {} mod b { mod c; } }", "a/b/c.rs"),
        ("src/a.rs", "#[path = \"../other.rs\"] mod b;", "other.rs"),
        ("lib.rs", "mod a { const A: (char, &str) = ('}', r#\"\"}\"#); /* } */ mod b; }", "a/b.rs"),
        ("src/a.c", "\u{feff} #  include \"../x/a.h\" // why\r\n", "x/a.h"),
    ] {
        let found = references(host.as_ref(), text.as_bytes(), |path| path == Path::new(place));
        assert_eq!(found, [PathBuf::from(place)], "{text}");
    }
}

#[test]
fn comments_strings_and_system_headers_name_nothing() {
    let rust = b"// mod a;\n/* mod b; */ const C: &str = \"\\\" mod c;\"; mod d {}";
    assert!(references("lib.rs".as_ref(), rust, |_| true).is_empty());
    let c = b"#include <a.h>\n// #include \"b.h\"\n#include \"\"\n#include \"a.c\"";
    assert!(references("a.c".as_ref(), c, |_| true).is_empty());
}

#[test]
fn a_deleted_module_takes_its_declaration_and_attributes_along() {
    let root = "#![no_std]\n/// Doc.\n#[cfg(unix)]\npub mod a;\nfn bug() {}";
    let result = rearranged(&[("lib.rs", root), ("a.rs", "")], |it| has_all(it, &["bug"]));
    assert_eq!(result, Project::from_iter([("lib.rs", "#![no_std]\nfn bug() {}")]));
}

#[test]
fn modules_are_inlined_at_any_depth() {
    let files =
        [("lib.rs", "pub mod a; one"), ("a.rs", "\u{feff}mod b; two"), ("a/b.rs", "// three")];
    let result = rearranged(&files, |it| has_all(it, &["one", "two", "three"]));
    let whole = "pub mod a {\nmod b {\n// three\n} two\n} one";
    assert_eq!(result, Project::from_iter([("lib.rs", whole)]));
}

#[test]
fn a_shared_header_is_inlined_once_from_wherever_it_lies() {
    let files = [
        ("src/main.c", "#include \"a.h\"\n#include \"common.h\"\none"),
        ("src/a.h", "#include \"common.h\"\ntwo"),
        ("include/common.h", "three"),
    ];
    let result = rearranged(&files, |it| has_all(it, &["one", "two", "three"]));
    assert_eq!(result, Project::from_iter([("src/main.c", "three\ntwo\none")]));
}

#[test]
fn headers_that_include_each_other_end() {
    let files = [("a.h", "#include \"b.h\"\none"), ("b.h", "#include \"a.h\"\ntwo")];
    assert_eq!(rearranged(&files, |it| has_all(it, &["one", "two"])).files().len(), 1);
}

#[test]
fn any_text_can_be_rearranged() {
    const PIECES: [&str; 20] = [
        "mod ",
        "a",
        "b",
        ";",
        "{",
        "}",
        "\"",
        "'",
        "\\",
        "r#",
        "#",
        "!",
        "]",
        "/*",
        "//",
        "\n",
        "é",
        "mod a;",
        "mod b;",
        "#include \"a.rs\"",
    ];
    Runner::new().seed(1).cases(300).check(|src| {
        let texts = src.draw(any::<[Vec<u8>; 3]>());
        let piece = |&index: &u8| PIECES[usize::from(index) % PIECES.len()];
        let [a, b, c] = texts.map(|it| String::from_iter(it.iter().map(piece)) + "\0");
        let ends = |it: &Project| it.files().flat_map(|it| it.1).filter(|&&it| it == 0).count();
        let result = rearranged(&[("a.rs", &a), ("b.rs", &b), ("c.h", &c)], |it| ends(it) == 3);
        assert_eq!(ends(&result), 3);
    });
}
