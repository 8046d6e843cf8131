//! How runs are started, bounded and cleaned up after.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};

use crate::flaky::COUNT;
use crate::scratch::{INPUT, Ran, Scratch, wait_until};

/// Shell functions. `hang` leaves a child that ignores SIGTERM, and its id in `$SCRATCH/pids`.
const PRELUDE: &str = r#"
hang() { trap '' TERM; sleep 600 & echo $! >>"$SCRATCH/pids"; wait; }
is_original() { cmp -s input "$SCRATCH/input"; }
"#;

fn scratch(script: &str) -> Scratch {
    Scratch::buggy(&format!("{PRELUDE}{script}")).with("pids", "")
}

fn is_alive(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    !matches!(state.trim_ascii(), [] | [b'Z', ..])
}

#[track_caller]
fn assert_nothing_is_left(scratch: &Scratch) {
    let pids = scratch.text("pids");
    assert_ne!(pids, "", "the script never left a child");
    wait_until(|| !pids.lines().any(is_alive));
    assert_eq!(scratch.list("tmp"), [""; 0]);
}

/// Sends a signal once the script has left a child.
fn signal(scratch: &Scratch, child: Child, signal: Signal) -> Ran {
    wait_until(|| !scratch.text("pids").is_empty());
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn the_default_timeout_follows_the_first_run_and_kills_the_whole_group() {
    let scratch = scratch("[ -s input ] || hang; grep -q bug");
    let summary = scratch.run("reduce test.sh input -j1 --json").exits(0).json();
    assert!(summary["timeouts"].as_u64() >= Some(1), "{summary}");
    let (timeout, wall) = (summary["timeout_seconds"].as_f64(), summary["seconds"].as_f64());
    assert!(Some(1.0) < timeout && timeout < wall, "{summary}");
    assert!(scratch.text("input").contains("bug"));
    assert_nothing_is_left(&scratch);
}

#[test]
fn a_timeout_of_the_original_is_a_refusal() {
    let scratch = scratch("sleep 600");
    scratch.run("reduce test.sh input --timeout 20ms").exits(2).says("killed at the timeout");
}

#[test]
fn a_signal_stops_with_the_best_result_so_far() {
    for stop in [Signal::INT, Signal::TERM] {
        let scratch = scratch(r#"[ -e "$SCRATCH/input.orig" ] && hang; grep -q bug"#);
        let child = scratch.command("reduce test.sh input -j2 --timeout 10m").spawn().unwrap();
        signal(&scratch, child, stop).exits(0).says("interrupted");
        let best = scratch.text("input");
        assert!(best.contains("bug") && best.len() < INPUT.len(), "{best}");
        assert_nothing_is_left(&scratch);
    }
}

#[test]
fn a_signal_during_the_first_run_changes_nothing() {
    let scratch = scratch("hang");
    let child = scratch.command("reduce test.sh input -o out").spawn().unwrap();
    signal(&scratch, child, Signal::INT).exits(2).says("nothing was changed");
    assert_eq!(scratch.list(""), ["input", "pids", "test.sh", "tmp"]);
    assert_nothing_is_left(&scratch);
}

#[test]
fn time_runs_out_in_the_middle_of_a_run() {
    let scratch = scratch("hang");
    scratch.reduce("test.sh input --time 50ms").exits(2).says("stopped before");
    assert_eq!(scratch.list("tmp"), [""; 0]);
}

#[test]
fn a_candidate_that_is_no_longer_wanted_is_killed() {
    // After three runs of the original and one of the empty
    // file, the first candidate is accepted once a later one hangs.
    let script = r#"
        is_original && exit 0
        [ -s input ] || exit 1
        if [ ! -e "$SCRATCH/input.orig" ]; then
            [ $run -gt 4 ] && hang
            until [ -s "$SCRATCH/pids" ]; do sleep 0.01; done
        fi"#;
    let scratch = scratch(&format!("{COUNT}{script}"));
    let summary = scratch.reduce("test.sh input -j3 --time 2m --json").exits(0).json();
    assert_eq!((&summary["timeouts"], scratch.bytes("input").len()), (&0.into(), 1));
    assert_nothing_is_left(&scratch);
}

#[test]
fn what_a_run_leaves_behind_is_killed_and_does_not_hold_it_up() {
    let scratch = scratch(r#"sleep 600 & echo $! >>"$SCRATCH/pids"; grep -q bug"#);
    scratch.reduce("test.sh input").exits(0);
    assert_nothing_is_left(&scratch);
}

#[test]
#[cfg(target_os = "linux")]
fn a_descendant_in_a_group_of_its_own_is_killed_too() {
    let scratch = scratch(r#"timeout 600 sh -c 'echo $$ >>"$SCRATCH/pids"; exec sleep 600'; :"#);
    let child = scratch.command("reduce test.sh input").spawn().unwrap();
    signal(&scratch, child, Signal::TERM).exits(2);
    assert_nothing_is_left(&scratch);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_over_the_memory_cap_is_killed() {
    let hog = r#"awk 'BEGIN { s = "x"; while (i++ < 27) s = s s; system("sleep 600") }'"#;
    let scratch = scratch(&format!("[ -s input ] || {hog}; grep -q bug input"));
    scratch.reduce("test.sh input --memory 64M").exits(0).says("over the memory cap: 1, at 64M");
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_of_output_takes_no_memory_and_hides_no_match() {
    let flood = r#"mkdir "$SCRATCH/flooded" 2>/dev/null && head -c 200000000 /dev/zero"#;
    let scratch = scratch(&format!("grep bug input; {flood}; :"));
    let summary = scratch.reduce("test.sh input --match bug --json").exits(0).json();
    assert!(summary["peak_memory_bytes"].as_u64().unwrap() < 100 << 20, "{summary}");
    assert_eq!((&summary["is_flaky"], &*scratch.text("input")), (&false.into(), "bug"));
}

#[test]
fn standard_input_need_not_be_read() {
    let scratch =
        Scratch::new("grep -q bug input").with("input", "filler\n".repeat(20_000) + "bug");
    scratch.reduce("test.sh input").exits(0);
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
fn each_run_has_fresh_directories_and_dumps_no_core() {
    let scratch = scratch(
        r#"echo "$(ls -A . | xargs), $(ls -A "$TMPDIR"), $(ulimit -c)" >>"$SCRATCH/seen"
        echo "$PWD" >>"$SCRATCH/places"
        case $(($(wc -l <"$SCRATCH/seen") % 4)) in
            0) mkdir -p locked/in; chmod 0 locked ;;
            1) : >"$TMPDIR/litter" ;;
            2) rm input ;;
        esac
        grep -q bug"#,
    );
    let allow_cores = r#"ulimit -c "$(ulimit -Hc)""#;
    let mut command = scratch.after(allow_cores, "reduce test.sh input -j1 --timeout 10m");
    Ran::from(command.output().unwrap()).exits(0);
    let seen = scratch.text("seen");
    assert!(seen.lines().all(|line| line == "input, , 0"), "{seen}");
    assert_eq!(BTreeSet::from_iter(scratch.text("places").lines()).len(), seen.lines().count());
    assert_eq!(scratch.list("tmp"), [""; 0]);
}

#[test]
fn a_hangup_under_nohup_is_ignored() {
    let script = r#"echo $$ >>"$SCRATCH/pids"; until [ -e "$SCRATCH/go" ]; do sleep 0.01; done"#;
    let scratch = scratch(&format!("{script}; grep -q bug"));
    let child = scratch.after("trap '' HUP", "reduce test.sh input --timeout 10m --json").spawn();
    let child = child.unwrap();
    wait_until(|| !scratch.text("pids").is_empty());
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    let _scratch = scratch.with("go", "");
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).json()["status"], "complete");
}

#[test]
fn the_candidate_is_an_argument_standard_input_and_a_file_of_its_name() {
    let scratch = Scratch::new("");
    fs::create_dir(scratch.path("my dir")).unwrap();
    let script = r#"grep -q one "$1" && grep -q bug && grep -q six 'my input.c'"#;
    // It has no `#!` line either.
    scratch.executable("my dir/my test", script);
    let scratch = scratch.with("my dir/my input.c", INPUT);
    let mut command = scratch.command("reduce --timeout 10m");
    Ran::from(command.args(["my dir/my test", "my dir/my input.c"]).output().unwrap()).exits(0);
    assert_eq!(scratch.text("my dir/my input.c"), "onebugsix");
}

#[test]
fn a_script_that_cannot_start_or_rejects_the_original_changes_nothing() {
    let scratch = Scratch::buggy("echo out; echo err >&2; exit 101").with("plain.sh", "true");
    scratch.executable("dos.sh", "#!/bin/sh\r\ntrue\r\n");
    let before = scratch.list("");
    scratch.reduce("./absent input").exits(2).says("absent' DIR/input: No such file");
    scratch.reduce("plain.sh input").exits(2).says("plain.sh' DIR/input: it is not an executable");
    scratch.reduce("dos.sh input").exits(2).says("carriage return");
    let ran = scratch.reduce("test.sh input -o out").exits(2).says("test.sh' DIR/input\n");
    ran.says("got: exit status 101\n    stdout | out\n    stderr | err");
    assert_eq!((scratch.list(""), &*scratch.text("input")), (before, INPUT));
}

#[test]
fn exit_101_is_just_another_way_to_be_uninteresting() {
    let scratch = Scratch::buggy("grep -q bug || exit 101");
    scratch.reduce("test.sh input").exits(0);
    assert_eq!(scratch.text("input"), "bug");
}

#[test]
fn a_bare_timeout_is_in_seconds() {
    let summary = scratch("grep -q bug").run("reduce test.sh input --timeout 300 --json").json();
    assert_eq!(summary["timeout_seconds"], 300.0);
}

#[cfg(target_os = "linux")]
#[test]
fn no_script_outlives_a_killed_reducer() {
    // `timeout` leads a group of its own. A flood of output ends only once the reducer has read it,
    // and by then the reducer has finished starting the run.
    let scratch = scratch(
        r#"head -c 2000000 /dev/zero
        timeout 600 sh -c 'echo $$ $1 | tr " " "\n" >"$SCRATCH/pids"; sleep 600' sh $$"#,
    );
    let child = scratch.command("reduce test.sh input -j1").spawn().unwrap();
    signal(&scratch, child, Signal::KILL);
    wait_until(|| scratch.list("tmp").is_empty());
    assert_nothing_is_left(&scratch);
}
