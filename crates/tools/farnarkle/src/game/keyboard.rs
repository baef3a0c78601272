//! Reading a line: with editing on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use farnarkle_transcript::{printable, text_of};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::output::print;

/// The longest line that is kept from a pipe.
const LONGEST_LINE: u64 = 1024;

pub(super) struct Keyboard {
    editor: Option<DefaultEditor>,
    can_erase: bool,
}

impl Keyboard {
    pub(super) fn new() -> rustyline::Result<Keyboard> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Ok(Keyboard { editor: is_terminal.then(DefaultEditor::new).transpose()?, can_erase: false })
    }

    /// `None` after Ctrl-C, Ctrl-D or the end of the input. The editor holds the terminal in raw
    /// mode only during this call, so it is left as it was however the game ends.
    pub(super) fn read(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        let Some(editor) = &mut self.editor else { return Ok(read_plainly(prompt)?) };
        self.can_erase = false;
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line)?;
                let is_capable = std::env::var("TERM").is_ok_and(|term| term != "dumb");
                let columns = editor.dimensions().map_or(0, |(columns, _)| columns.into());
                self.can_erase =
                    is_capable && prompt.len() + line.len() < columns && !line.contains('\n');
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // A byte that is not UTF-8 should cost no more than any other slip.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Clears the line that was just typed, so that the rows of the board stack up.
    pub(super) fn erase_line(&self) -> io::Result<()> {
        if self.can_erase { print("\x1b[A\x1b[2K") } else { Ok(()) }
    }
}

fn read_plainly(prompt: &str) -> io::Result<Option<String>> {
    print(prompt)?;
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    match stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
        0 => return Ok(None),
        LONGEST_LINE if !line.ends_with(b"\n") => {
            stdin.skip_until(b'\n')?;
            line.splice(20.., *b"...");
        }
        _ => {}
    }
    // Nothing has echoed it, unless a person typed it and is reading through a pipe.
    if !stdin.is_terminal() {
        print(format_args!("{}\n", printable(line.trim_ascii())))?;
    }
    Ok(Some(text_of(&line).into_owned()))
}
