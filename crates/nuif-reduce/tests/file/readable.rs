//! Results for people: their layout and their names.

use nuif_reduce::Oracle;
use nuif_reduce::file::{self, Names};

use crate::{check_text, contains};

#[track_caller]
fn indents(from: &str, to: &str) {
    for file in [from, to] {
        assert_eq!(String::from_utf8(file::indent(file.as_bytes())).unwrap(), to);
    }
}

#[test]
fn statements_and_blocks_get_lines() {
    indents(
        "struct a{int b(){for(;;)c();}};int d;",
        "struct a {\n    int b() {\n        for(;;)c();\n    }\n};\nint d;\n",
    );
    indents("fn a(){b(||{c;})}fn d(){}", "fn a() {\n    b(||{\n        c;\n    })\n}\nfn d(){}\n");
    indents(r#"{"a":{"b":1},"c":2}"#, "{\n    \"a\":{\"b\":1},\n    \"c\":2\n}\n");
    indents("a;b\r\nc", "a;\r\nb\r\nc\r\n");
}

#[test]
fn whitespace_that_has_meaning_stays() {
    for file in ["a(\"{;}\")\n", "#define a {b;c;}\n", "a// b;c\n", "if a:\n b\n", "a,b\n", "\0{;}"]
    {
        indents(file, file);
    }
}

#[test]
fn deep_nesting_is_indented_only_so_far() {
    let nested = ["{(".repeat(20_000), ")}".repeat(20_000)].concat();
    assert!(file::indent(nested.as_bytes()).len() < 2 * nested.len());
}

#[test]
fn kept_names_are_not_respelt() {
    let calls = Oracle::new(|file: &Vec<u8>| contains(file, b"(7") && file[0].is_ascii_lowercase());
    let reducer = file::reducer_with("a.txt".as_ref(), Names::Keep);
    assert_eq!(reducer.run(b"total(7, extra);unused".into(), calls).unwrap().value, b"total(7");
}

#[test]
fn distinct_names_stay_distinct() {
    let has_three_words = |file: &str| {
        let is_word = |it: &&str| it.starts_with(char::is_lowercase);
        file.split(' ').filter(is_word).count() == 3
    };
    check_text("space outer inner", has_three_words, "a b c", 100);
}
