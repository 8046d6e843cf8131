//! Minimising a number before the size.

use crate::flaky::COUNT;
use crate::scratch::Scratch;

#[test]
fn a_lower_score_counts_for_more_than_a_smaller_size() {
    // Deleting `one` gains nothing but size, and deleting `six` costs a point.
    let script = r#"grep -q bug input || exit 1
        echo some chatter; grep -q six input; echo "$(($? * 10 + $(grep -c two input))).5""#;
    for jobs in [1, 4] {
        let scratch = Scratch::buggy(script);
        let ran = scratch.reduce(&format!("test.sh input --score -j{jobs}"));
        ran.exits(0).says("score: 1.5 -> 0.5");
        assert_eq!(scratch.text("input"), "bugsix");
    }
}

#[test]
fn one_lucky_score_does_not_end_the_reduction() {
    let lucky = r#"[ $run -gt 2 ] && mkdir "$SCRATCH/luck" && echo 1 || echo 5"#;
    let scratch = Scratch::buggy(&format!("{COUNT}; grep -q bug || exit 1; {lucky}"));
    scratch.reduce("test.sh input --score -j1").exits(0).says("score: 5 -> 5");
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
fn a_run_without_a_number_is_not_interesting() {
    let scratch = Scratch::buggy("grep -q bug && echo -1 || echo NaN");
    scratch.reduce("test.sh input --score").exits(0);
    assert_eq!(scratch.text("input"), "bug");
    scratch.reduce("true input --score").exits(2).says("a number as the last line");
}
