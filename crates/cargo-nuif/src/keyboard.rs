//! Single keys from the terminal, read without waiting.

use std::io::stdin;

use rustix::process::getpgrp;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};

/// Standard input, without echo and without waiting for a whole line, until this is dropped.
pub(crate) struct Keyboard {
    /// How the terminal was set before we changed it.
    saved: Option<Termios>,
}

impl Keyboard {
    /// There is none unless standard input is a terminal.
    pub(crate) fn open() -> Option<Self> {
        tcgetattr(stdin()).ok().map(|_| Self { saved: None })
    }

    /// The next key that has been pressed. Ctrl-C and Ctrl-Z keep their meaning.
    pub(crate) fn key(&mut self) -> Option<u8> {
        if is_in_background() {
            return None;
        }
        // A shell resets the terminal at Ctrl-Z, so setting it once would not do.
        let mut settings = tcgetattr(stdin()).ok()?;
        if self.saved.is_none() || settings.local_modes.contains(LocalModes::ICANON) {
            self.saved = Some(settings.clone());
            settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            settings.special_codes[SpecialCodeIndex::VMIN] = 0;
            settings.special_codes[SpecialCodeIndex::VTIME] = 0;
            tcsetattr(stdin(), OptionalActions::Now, &settings).ok()?;
        }
        let mut key = [0];
        (rustix::io::read(stdin(), &mut key) == Ok(1)).then_some(key[0])
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(saved) = self.saved.as_ref().filter(|_| !is_in_background()) {
            _ = tcsetattr(stdin(), OptionalActions::Now, saved);
        }
    }
}

/// A job in the background is suspended if it reads or sets the terminal.
fn is_in_background() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != getpgrp())
}
