//! Scripts that contradict themselves. They do so by the number of the run, to be repeatable.

use crate::scratch::{Ran, Scratch};

/// Sets `$run`, which counts from 0, by the name of the run's directory.
pub(crate) const COUNT: &str = "run=${PWD%/work}; run=${run##*/}";

fn reduce(script: &str) -> (String, Ran) {
    let scratch = Scratch::new(&format!("{COUNT}; {script}")).with("input", "a\nB\nc\nR\n");
    let ran = scratch.reduce("test.sh input -j1");
    (scratch.text("input"), ran)
}

#[test]
fn a_steady_script_is_repeated_only_five_times() {
    let scratch = Scratch::buggy(r#"cksum <input >>"$SCRATCH/seen"; grep -q bug"#);
    let summary = scratch.reduce("test.sh input -j1 --json").exits(0).json();
    let seen = scratch.text("seen");
    let distinct = std::collections::BTreeSet::from_iter(seen.lines()).len();
    assert_eq!((seen.lines().count(), &summary["is_flaky"]), (distinct + 5, &false.into()));
    assert_eq!(summary["runs"], distinct + 5);
}

#[test]
fn a_rare_failure_is_reduced_and_its_rate_reported() {
    let (result, ran) = reduce("[ $((run % 4)) = 3 ] && grep -q B");
    ran.exits(0).says("must be in 1 of 10 runs").says("the result is interesting in 5 of 20 runs");
    assert_eq!(result, "B");
}

#[test]
fn the_bar_tightens_when_a_candidate_always_fails() {
    let is_steady = "grep -q R input && [ $(wc -c <input) -lt 8 ]";
    let is_rare = "[ $((run % 2)) = 1 ] && { grep -q R input || [ $(wc -c <input) = 1 ]; }";
    let (result, ran) = reduce(&format!("grep -q B || exit 1; {is_steady} || {{ {is_rare}; }}"));
    ran.exits(0).says("now be interesting 10 times in a row").says("in 20 of 20 runs");
    assert_eq!(result, "BR");
}

#[test]
fn one_lucky_run_is_found_out() {
    let lucky = r#"[ -s input ] && mkdir "$SCRATCH/luck""#;
    let (result, ran) = reduce(&format!("grep -q B || {{ {lucky}; }}"));
    ran.exits(0).says("flaky").says("starting over").says("in 20 of 20 runs");
    assert_eq!(result, "B");
}

#[test]
fn a_reliable_failure_is_not_traded_for_a_rare_one() {
    let (result, ran) = reduce("grep -q B && { grep -q R input || [ $((run % 2)) = 0 ]; }");
    ran.exits(0).says("starting over");
    assert_eq!(result, "BR");
}

#[test]
fn a_script_that_breaks_on_the_way_leaves_the_last_gain() {
    let (result, ran) = reduce(r#"[ ! -e "$SCRATCH/input.orig" ] && grep -q B"#);
    ran.exits(2).says("no longer is");
    assert!(result.contains('B') && result.len() < 8, "{result}");
}

/// A loop of `n` turns that fails in `n` runs of 150, spread evenly.
const RACE: &str = r#"read -r line <input; case $line in *race*=*) ;; *) exit 1 ;; esac
    n=${line##*=}; case $n in '' | 0* | *[!0-9]*) exit 1 ;; esac; [ $((run * 92 % 149)) -lt $n ]"#;

#[test]
fn a_lower_rate_does_not_buy_a_byte() {
    // 99 is shorter than 100 at the same rate. Nothing else of two digits gains anything, and one
    // digit saves a byte for a tenth of the rate. The offsets vary which of the first runs miss.
    for offset in [0, 3] {
        let script = format!("{COUNT}; run=$((run + {offset})); {RACE}");
        let scratch = Scratch::new(&script).with("input", "a race of=100\n");
        scratch.reduce("test.sh input -j1").exits(0).says("flaky");
        assert_eq!(scratch.text("input"), "race=99");
    }
}
