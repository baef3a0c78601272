//! A terminal that passes every byte through unchanged, in both directions.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Winsize,
};

/// Hands over the line so far. With none, the read finds the end of the input.
pub(crate) const CTRL_D: u8 = 4;
/// Takes the next key literally.
const CTRL_V: u8 = 22;
/// A terminal drops the end of a line that is longer than its buffer, which has at least 1024.
const LONGEST_LINE: usize = 1000;
/// What a key's code is set to, to switch it off.
const NO_KEY: u8 = libc::_POSIX_VDISABLE;

/// Our end and the child's end.
pub(crate) fn open() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;

    let mut settings = termios::tcgetattr(&theirs)?;
    settings.input_modes = InputModes::empty();
    settings.output_modes.remove(OutputModes::OPOST);
    settings.local_modes = LocalModes::ICANON | LocalModes::IEXTEN;
    use SpecialCodeIndex as Key;
    for key in [Key::VERASE, Key::VKILL, Key::VWERASE, Key::VREPRINT, Key::VDISCARD] {
        settings.special_codes[key] = NO_KEY;
    }
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    termios::tcsetwinsize(&theirs, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })?;
    Ok((ours, theirs))
}

/// Turns bytes into the keys that make a program read exactly those bytes.
#[derive(Debug, Default)]
pub(crate) struct Keyboard {
    column: usize,
}

impl Keyboard {
    pub(crate) fn keys_for(&mut self, input: &[u8]) -> Vec<u8> {
        let mut keys = Vec::new();
        for &byte in input {
            if self.column == LONGEST_LINE {
                keys.push(CTRL_D);
                self.column = 0;
            }
            keys.extend([CTRL_D, CTRL_V].contains(&byte).then_some(CTRL_V));
            keys.push(byte);
            self.column = if byte == b'\n' { 0 } else { self.column + 1 };
        }
        keys
    }
}
