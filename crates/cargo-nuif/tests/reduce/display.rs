//! What a log and a program get to read.

use serde_json::json;

use crate::scratch::{INPUT, Scratch};

#[test]
fn the_json_summary_is_all_of_standard_output() {
    let summary = Scratch::buggy("grep bug").reduce("test.sh input -j2 --json").exits(0).json();
    let expected = json!({
        "status": "complete", "original_bytes": INPUT.len(), "final_bytes": 3, "timeouts": 0,
        "jobs": 2, "final_rate": { "interesting": 3, "runs": 3 },
        "outputs": ["input"], "backups": ["input.orig"],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&summary[key], value, "{key}");
    }
    for key in ["runs", "seconds", "cpu_seconds"] {
        assert!(summary[key].as_f64() > Some(0.0), "{key}");
    }
}

#[test]
fn an_error_is_json_too() {
    let summary = Scratch::buggy("false").reduce("test.sh input --json").exits(2).json();
    assert_eq!(summary["status"], "error");
}

#[test]
fn a_log_gets_plain_lines_until_time_is_up() {
    // On a busy machine the time may be up before the first gain, and then it gets more.
    let scratch = Scratch::buggy(r#"[ -e "$SCRATCH/input.orig" ] && sleep 600; grep -q bug"#);
    let ran = ["2s", "20s", "2m"]
        .into_iter()
        .map(|time| scratch.reduce(&format!("test.sh input --time {time}")))
        .find(|_| scratch.path("input.orig").exists());
    let ran = ran.unwrap().exits(0).says("out of time").says(" runs/s  ");
    assert!(!ran.stderr.contains(['\r', '\x1b']), "{:?}", ran.stderr);
    assert!(scratch.text("input").contains("bug"));
}

#[test]
fn no_text_can_steer_the_terminal() {
    const NAME: &str = "\x1b[2J\u{9b}\u{202e}";
    let scratch = Scratch::new(r#"echo "$1"; grep -q bug"#).with(NAME, INPUT);
    let json = scratch.reduce(&format!("test.sh {NAME} --json")).exits(0);
    assert_eq!(json.json()["outputs"][0], NAME);
    let plain = scratch.reduce(&format!("test.sh {NAME}")).exits(0);
    let refused = scratch.reduce(&format!("false {NAME}")).exits(2);
    for ran in [json, plain, refused] {
        assert!(!(ran.stdout + &ran.stderr).contains(['\x1b', '\u{9b}', '\u{202e}']));
    }
}
