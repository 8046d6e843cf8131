//! What a terminal, a log and a program get to read.

use std::fs::File;
use std::io::Read as _;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};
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
fn a_terminal_gets_one_line_that_fits_and_is_drawn_over() {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(ptsname(&screen, []).unwrap(), flags, Mode::empty()).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 9, ws_col: 50, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();

    let scratch = Scratch::buggy(r#"mkdir "$SCRATCH/slept" 2>/dev/null && sleep 0.2; grep -q bug"#);
    let mut command = scratch.after("export TERM=xterm", "reduce test.sh input --timeout 10m");
    let mut child = command.stderr(terminal).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // A terminal ends with an error.
    _ = File::from(screen).read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());

    let shown = String::from_utf8(shown).unwrap();
    let frames = shown.split("\r\x1b[2K").filter(|frame| !frame.contains('\n'));
    let frames: Vec<_> = frames.map(str::trim_end).collect();
    assert!(
        frames.iter().any(|it| it.contains("████████████████  27 bytes (100.0%)")),
        "{shown:?}"
    );
    assert!(frames.iter().all(|frame| frame.chars().count() < 50), "{shown:?}");
    assert_eq!(frames.last(), Some(&""));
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
