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
    leaps("<p id=1></p>", "<p id=1/>");
}

#[test]
fn neighbouring_groups_merge() {
    leaps(r#"f("a-" + "-b")"#, r#"f("a--b")"#);
    leaps("[{a:1},{b:2}]", "[{a:1,b:2}]");
}

#[test]
fn a_name_changes_everywhere() {
    leaps("total=total+a", "b=b+a");
    leaps("f(c)+c*b", "f(0)+0*b");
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
fn a_variable_is_inlined_with_its_sign() {
    leaps("size=12\necho $size ${size}", "\necho 12 12");
}

#[test]
fn a_view_is_inlined() {
    leaps("VIEW v AS (SELECT 1);SELECT*FROM v;", "SELECT*FROM (SELECT 1);");
}

#[test]
fn a_call_is_inlined_with_its_arguments() {
    leaps("int f(int x,int y){return x/y;}g(f(1,2));", "g(1/2);");
    leaps("def f(self,x):\n return x[0]\ng(it.f(y))", "\ng(y[0])");
}

#[test]
fn a_definition_goes_when_another_can_serve() {
    leaps("int a;int b;f(b,b);", "int a;f(a,a);");
}

#[test]
fn blocks_between_keywords_are_unwrapped() {
    leaps(r"\begin{a}\begin{b}{3cm}x y\end{b}z\end{a}", r"\begin{a}x y z\end{a}");
    leaps("a;for i in 1 2;do b $i;done;c", "a;b $i;c");
    leaps("case $a in x)b;;y)c d;;esac;e", "c d;e");
    leaps("if a;then b;else c d;fi;e", "c d;e");
    leaps("a;while b do if c then d end e end;f", "a;if c then d end e;f");
    leaps("a;3.times do b c end;d", "a;b c;d");
    leaps("BEGIN IF a THEN b c;END IF;END", "BEGIN b c;END");
    leaps("a\n#ifdef B\nc d\n#endif\ne", "a\nc d\ne");
}

#[test]
fn a_statement_gives_way_to_one_that_it_holds() {
    leaps("a;WITH b AS(SELECT 1)\nSELECT*FROM b;c", "a;SELECT 1;c");
}

#[test]
fn a_long_clause_goes_whole() {
    leaps("{T a=b::c<T>::d();e;}", "{T a;e;}");
    leaps("struct a:b::c<T>{d;}", "struct a{d;}");
}

#[test]
fn a_namespace_goes_with_its_qualifiers() {
    leaps("namespace n{int a;}f(n::a,n::a);", "int a;f(a,a);");
    leaps("class n:\n a=1\n b=2\nf(n.a,n.b)", "a=1\nb=2\nf(a,b)");
}

#[test]
fn a_base_class_moves_into_its_heir() {
    leaps("struct a{int b;};struct c:public a{int d;};", "struct c{int b;int d;};");
    leaps("class a{b(){}}class c extends a{d(){}}", "class c {b(){}d(){}}");
    leaps("class a:\n b=1\nclass c(a):\n d=2", "\nclass c:\n b=1\n d=2");
}

#[test]
fn an_argument_takes_the_place_of_its_parameter() {
    leaps("template<class T>struct a{T b;};a<int>c;", "struct a{int b;};a c;");
    leaps(
        "template<class K,class V>struct a{K b;V c;};a<d<e>,f>g;",
        "template<class V>struct a{d<e> b;V c;};a<f>g;",
    );
    leaps(
        "struct a<T>{b:T}impl<T>a<T>{fn c(d:T){}}type e=a<u8>;",
        "struct a{b:u8}impl a{fn c(d:u8){}}type e=a;",
    );
    leaps("fn f(x:u8,y:u8){g(x,y,0)}f(7,z);", "fn f(y:u8){g(7,y,0)}f(z);");
}

#[test]
fn an_attribute_goes_wherever_it_is_used() {
    leaps("a.inner=1;f(a.inner)", "a=1;f(a)");
    leaps("x;#[derive(A,B)]struct c;", "x;struct c;");
}

#[test]
fn equally_long_lists_lose_the_same_position() {
    leaps("t(a,b,c)VALUES(1,2,3),(4,5,6)", "t(a,c)VALUES(1,3),(4,6)");
    leaps("f(x,y);a,b=1,2", "f(x,y);b=2");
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
