//! The live display and its keys, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read as _, Write as _};
use std::process::Child;

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::scratch::{Ran, Scratch};

const COLUMNS: u16 = 60;
const ERASE: &str = "\r\x1b[2K";

/// A reduction whose standard input and standard error are a terminal.
struct Session {
    screen: File,
    child: Child,
    shown: Vec<u8>,
}

impl Session {
    /// `--time` ends a test that waits in vain.
    fn start(scratch: &Scratch) -> Self {
        let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&screen, FdFlags::CLOEXEC).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal =
            rustix::fs::open(ptsname(&screen, []).unwrap(), flags, Mode::empty()).unwrap();
        let size = Winsize { ws_row: 20, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&terminal, size).unwrap();
        let arguments = "reduce test.sh input -j1 --timeout 10m --time 2m";
        let mut command = scratch.after("export TERM=xterm", arguments);
        let child = command.stdin(terminal.try_clone().unwrap()).stderr(terminal).spawn().unwrap();
        Self { screen: screen.into(), child, shown: Vec::new() }
    }

    /// Reads on until `text` is drawn anew.
    #[track_caller]
    fn expect(&mut self, text: &str) {
        let start = self.shown.len();
        while !self.shown[start..].ends_with(text.as_bytes()) {
            let mut byte = [0];
            let read = self.screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&self.shown));
            self.shown.extend(byte);
        }
    }

    fn press(&mut self, key: &str) {
        self.screen.write_all(key.as_bytes()).unwrap();
    }

    /// Checks that the terminal is left as it was found, and returns all that it showed.
    fn finish(mut self) -> (Ran, String) {
        // A terminal ends with an error.
        _ = self.screen.read_to_end(&mut self.shown);
        let ran = Ran::from(self.child.wait_with_output().unwrap()).exits(0);
        let modes = tcgetattr(&self.screen).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        (ran, String::from_utf8(self.shown).unwrap())
    }
}

/// Its first run after the first gain hangs.
fn hanging() -> Scratch {
    Scratch::buggy(
        r#"[ -e "$SCRATCH/input.orig" ] && mkdir "$SCRATCH/hung" 2>/dev/null && sleep 600
        grep -q bug"#,
    )
}

#[test]
fn the_file_or_its_last_change_is_shown_until_a_key_stops() {
    let scratch = hanging();
    let mut session = Session::start(&scratch);
    session.expect("the original is kept");
    session.expect("| bug");
    session.expect("q stop");
    session.press("d");
    session.expect("- ");
    session.press("d");
    session.expect("| bug");
    session.press("q");
    let (ran, shown) = session.finish();
    ran.says("interrupted: this is the best result so far");
    assert!(scratch.text("input").contains("bug\n"));

    assert!(shown.contains("█") && shown.contains(" bytes ("), "{shown:?}");
    let is_live = |line: &&str| line.contains(" bytes (");
    // Each line is padded to the terminal's width, so a status that is too long would begin a row earlier.
    for frame in shown.split(['\r', '\n', '\x1b']).filter(is_live) {
        let last_row = String::from_iter(frame.chars().rev().take(COLUMNS.into()));
        assert!(last_row.ends_with(|it: char| it.is_ascii_digit()), "{frame:?}");
    }
    assert!(!shown.rsplit(ERASE).next().unwrap().contains("bytes"), "{shown:?}");
}

#[test]
fn a_key_skips_the_pass_and_the_others_go_on() {
    let scratch = hanging();
    let mut session = Session::start(&scratch);
    while !scratch.path("hung").exists() {
        session.expect("q stop");
    }
    session.press("s");
    session.expect("skipped: ");
    let (ran, _) = session.finish();
    assert!(!ran.stdout.contains("so far"), "{}", ran.stdout);
    assert_eq!(scratch.text("input"), "bug");
}
