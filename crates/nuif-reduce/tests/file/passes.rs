//! Small files that only shrink when several places change together.

use crate::{check, check_text};

/// Reduces with a test that accepts these files and nothing between them.
#[track_caller]
fn leaps(from: &str, to: &str) {
    check_text(from, |file| file == from || file == to, to, 400);
}

#[test]
fn comments_go_together() {
    leaps("a/* one */b(/* two */)", "a b()");
    leaps("a// one\nb(http://c)// two\n", "a\nb(http://c)\n");
}

#[test]
fn indentation_narrows_as_a_whole() {
    leaps("a:\n    b:\n        c\n    d", "a:\n b:\n  c\n d");
}

#[test]
fn a_block_moves_out_to_the_level_of_its_heading() {
    leaps("if a:\n  b\n  if c:\n    d", "b\nif c:\n  d");
}

#[test]
fn brackets_and_tags_are_unwrapped() {
    leaps("x+(y+z)", "x+y+z");
    leaps("x<i class='y'>z </i>!", "x z !");
}

#[test]
fn neighbouring_groups_merge() {
    leaps(r#"f("a-" + "-b")"#, r#"f("a--b")"#);
    leaps("[{a:1},{b:2}]", "[{a:1,b:2}]");
}

#[test]
fn a_name_changes_everywhere() {
    leaps("total=total+a", "b=b+a");
    leaps("f(c)+c*b", "f(b)+b*b");
    leaps("user_1=user_1", "use=use");
}

#[test]
fn definitions_are_inlined() {
    leaps("size=4*2;f(size,size)", "f(4*2,4*2)");
    leaps("typedef long wide;wide x;", "long x;");
    leaps("int x;x=g(1);h(x);", "int x;h(g(1));");
    leaps("int f(){return 4*2;}int x=f();", "int x=4*2;");
}

#[test]
fn an_array_becomes_a_scalar() {
    leaps("int v[9];v[0]=v[1];", "int v;v=v;");
}

#[test]
fn a_parameter_goes_with_its_arguments() {
    leaps("def f(x,y):f(1,g(2,3))", "def f(x):f(1)");
}

#[test]
fn a_result_goes_with_its_type() {
    leaps("fn f()->Vec<u8>{g();h()}", "fn f(){g();}");
}

#[test]
fn signs_go_in_pairs() {
    leaps("int*p=&x;", "int p=x;");
}

#[test]
fn a_number_ends_at_its_bound() {
    leaps("x=0xffUL", "x=255");
    check_text("987654321", |file| file.parse().unwrap_or(0) > 4_321, "4322", 100);
}

#[test]
fn bytes_go_in_units() {
    check_text("c0ffee42deadbeef", |hex| hex.len() % 3 == 1 && hex.len() > 1, "aaaa", 140);
    let words = |file: &[u8]| file.len().is_multiple_of(4) && file.get(3) == Some(&7);
    check("words.bin", &[1, 2, 3, 7, 5, 6, 7, 8, 9, 1, 2, 3], words, &[0, 0, 0, 7], 140);
}
