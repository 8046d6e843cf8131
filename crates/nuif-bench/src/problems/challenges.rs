//! The thirteen shrinking challenges.

use nuif_property::generators::Boxed;
use nuif_property::prelude::*;

use super::faults::{self, Expr, Heap};
use super::is;
use crate::Problem;

/// The challenges, with inputs as parameters.
pub fn all() -> Vec<Problem> {
    let bounded = any::<Vec<i16>>().filter(|list| faults::sum(list) < 256);
    let length_list = ints(1..=100).flat_map(|len| vecs(ints(0..=1000)).len(len..=len));
    let heaps = ints(0..=20).flat_map(|size| from_fn(move |src| heap(src, 0, size)));
    vec![
        Problem::new(
            "reverse",
            any::<Vec<i64>>(),
            |list| faults::is_no_palindrome(list),
            is([0, 1]),
        ),
        Problem::new("bound5", arrays(bounded), faults::overflows, faults::is_least_overflow),
        Problem::new(
            "large_union_list",
            any::<Vec<Vec<i64>>>(),
            |lists| faults::distinct(&lists.concat()) >= 5,
            is([[0, 1, -1, 2, -2]]),
        ),
        Problem::new("calculator", expressions(), divides_by_zero, is(Expr::least_failing())),
        Problem::new("lengthlist", length_list, |list| list.iter().any(|n| *n >= 900), is([900])),
        difference("diff_zero", 0..=0, (10, 10)),
        difference("diff_small", 1..=4, (10, 6)),
        difference("diff_one", 1..=1, (10, 9)),
        Problem::new("binheap", heaps, faults::is_missorted, is(faults::least_missorted())),
        Problem::new("coupling", vecs(ints(0..=10)), |list| is_coupled(list), is([1, 0])),
        Problem::new("deletion", (any(), ints(0..=10)), survives_removal, is((vec![0, 0], 0))),
        Problem::new(
            "distinct",
            any::<Vec<i64>>(),
            |list| faults::distinct(list) >= 3,
            is([0, 1, -1]),
        ),
        Problem::new(
            "nestedlists",
            any::<Vec<Vec<i64>>>(),
            |lists| lists.concat().len() > 10,
            is([[0; 11]]),
        ),
    ]
}

/// The challenges that can be written in other ways, written in those: the result should not
/// depend on the user's style.
pub fn restyled() -> Vec<Problem> {
    let bounded = any::<Vec<i16>>().filter(|list| faults::sum(list) < 256);
    let five_lists = move |src: &mut Source| std::array::from_fn(|_| src.draw(bounded));
    let length_loop = |src: &mut Source| -> Vec<u32> {
        (0..src.draw(ints(1..=100))).map(|_| src.draw(ints(0..=1000))).collect()
    };
    let heaps = |src: &mut Source| {
        let size = src.draw(ints(0..=20));
        heap(src, 0, size)
    };
    let least_expression = || is(Expr::least_failing());
    vec![
        Problem::drawing("bound5, drawn", five_lists, faults::overflows, faults::is_least_overflow),
        Problem::new(
            "calculator, unrolled",
            unrolled(Expr::DEPTH),
            divides_by_zero,
            least_expression(),
        ),
        Problem::new(
            "calculator, function",
            from_fn(|src| expression(src, Expr::DEPTH)),
            divides_by_zero,
            least_expression(),
        ),
        Problem::drawing(
            "calculator, drawn",
            |src| expression(src, Expr::DEPTH),
            divides_by_zero,
            least_expression(),
        ),
        Problem::drawing(
            "lengthlist, loop",
            length_loop,
            |list| list.iter().any(|n| *n >= 900),
            is([900]),
        ),
        Problem::drawing(
            "binheap, drawn",
            heaps,
            faults::is_missorted,
            is(faults::least_missorted()),
        ),
        Problem::new(
            "binheap, spans",
            ints(0..=20).flat_map(|size| spanned_heap(0, size)),
            faults::is_missorted,
            is(faults::least_missorted()),
        ),
        Problem::drawing(
            "coupling, drawn",
            |src| src.draw(vecs(ints(0..=10))),
            |list| is_coupled(list),
            is([1, 0]),
        ),
        Problem::drawing(
            "deletion, drawn",
            |src| (src.draw(any()), src.draw(ints(0..=10))),
            survives_removal,
            is((vec![0, 0], 0)),
        ),
    ]
}

fn difference(
    name: &'static str,
    gap: std::ops::RangeInclusive<u32>,
    minimum: (i32, i32),
) -> Problem {
    let positive = ints(1..=i32::MAX);
    Problem::new(
        name,
        (positive, positive),
        move |(a, b)| *a >= 10 && gap.contains(&a.abs_diff(*b)),
        is(minimum),
    )
}

fn is_coupled(list: &[usize]) -> bool {
    assume(list.iter().all(|next| *next < list.len()));
    faults::has_couple(list)
}

fn survives_removal((list, index): &(Vec<i64>, usize)) -> bool {
    assume(*index < list.len());
    faults::survives_removal(list, *index)
}

fn divides_by_zero(expression: &Expr) -> bool {
    assume(!expression.has_literal_zero_divisor());
    expression.evaluate().is_none()
}

/// The input of `calculator`.
pub fn expressions() -> impl Generator<Value = Expr> {
    let operations = |inner: Boxed<'static, Expr>| {
        let pair = (inner.clone(), inner);
        one_of((pair.clone().map(Expr::sum), pair.map(Expr::quotient)))
    };
    recursive(any().map(Expr::Lit), operations).max_depth(Expr::DEPTH)
}

fn unrolled(depth: u32) -> Boxed<'static, Expr> {
    let literals = any().map(Expr::Lit);
    if depth == 0 {
        return literals.boxed();
    }
    let inner = unrolled(depth - 1);
    let pair = (inner.clone(), inner);
    one_of((literals, pair.clone().map(Expr::sum), pair.map(Expr::quotient))).boxed()
}

/// The input of `calculator`, from a function that opens no spans.
pub fn expression(src: &mut Source, depth: u32) -> Expr {
    match if depth == 0 { 0 } else { src.branch(3) } {
        0 => Expr::Lit(any().generate(src)),
        1 => Expr::sum((expression(src, depth - 1), expression(src, depth - 1))),
        _ => Expr::quotient((expression(src, depth - 1), expression(src, depth - 1))),
    }
}

fn heap(src: &mut Source, least: i32, size: u32) -> Heap {
    if size == 0 || !src.draw(any::<bool>()) {
        return None;
    }
    let key = src.draw(ints(least..=i32::MAX));
    faults::node(key, heap(src, key, size / 2), heap(src, key, size / 2))
}

fn spanned_heap(least: i32, size: u32) -> Boxed<'static, Heap> {
    if size == 0 {
        return just(None).boxed();
    }
    let nodes = ints(least..=i32::MAX).flat_map(move |key| {
        let child = spanned_heap(key, size / 2);
        (child.clone(), child).map(move |(left, right)| faults::node(key, left, right))
    });
    one_of((just(None), nodes)).boxed()
}
