//! [`Transcript`] to text. Whatever an editor might change, or the parser might take for a mark,
//! is escaped.

use std::fmt;
use std::mem::take;

use crate::parse::is_content;
use crate::transcript::{EXIT, FORMAT_NAME, STDERR, TERMINAL};
use crate::{Source, Transcript};

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let version = if self.on_terminal { format!("2\n{TERMINAL}") } else { "1".to_owned() };
        writeln!(
            f,
            "{FORMAT_NAME} {version}\n$ {}",
            quote(self.command.iter().map(String::as_str))
        )?;
        // The start of a line that no newline has ended yet.
        let mut prompt = String::new();
        for (source, bytes) in &self.pieces {
            // In version 1, nothing can be typed on a line of stderr.
            let can_share =
                *source == Source::Keyboard && (self.on_terminal || !prompt.starts_with(STDERR));
            if !can_share && !prompt.is_empty() {
                writeln!(f, "{}\\", take(&mut prompt))?;
            }
            let mark = if *source == Source::Stderr { STDERR } else { "" };
            for (text, end) in lines(bytes) {
                match source {
                    Source::Keyboard => {
                        writeln!(f, "{}<<{}>>{end}", take(&mut prompt), escape(text))?
                    }
                    _ if !end.is_empty() => prompt = format!("{mark}{}", escape(text)),
                    // An editor would take the space off a line that held only the mark.
                    Source::Stderr if text.is_empty() => writeln!(f, "{mark}\\x0a\\")?,
                    _ => writeln!(f, "{mark}{}", escape_line(text))?,
                }
            }
        }
        if !prompt.is_empty() {
            writeln!(f, "{prompt}\\")?;
        }
        writeln!(f, "{EXIT}{}]", self.status)
    }
}

/// The text of a `new` transcript, with the comments of the `old` one that it replaces. The old
/// one may be malformed.
pub fn with_comments_of(old: &str, new: &str) -> String {
    let old = crate::text_of(old.as_bytes());
    let old: Vec<&str> = old.lines().collect();
    let header = old.iter().position(|line| is_content(line)).unwrap_or(old.len());
    let command = old.iter().position(|line| line.starts_with("$ ")).unwrap_or(old.len());
    let exit =
        old.iter().rposition(|line| line.starts_with(EXIT)).unwrap_or(old.len()).max(command);
    let comments = |lines: &[&str]| -> String {
        lines.iter().filter(|line| !is_content(line)).map(|line| format!("{line}\n")).collect()
    };
    let (first_line, rest) = new.split_once('\n').unwrap_or_default();
    let [above, between, below] =
        [&old[..header], &old[header..command], &old[exit..]].map(comments);
    format!("{above}{first_line}\n{between}{rest}{below}")
}

/// Words as a shell would need them.
pub fn quote<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).expect("only NUL can be refused")
}

/// Each line without its newline, and the backslash to write if it had none.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (&[u8], &'static str)> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\n").map_or((line, "\\"), |text| (text, "")))
}

fn escape_line(bytes: &[u8]) -> String {
    let text = escape(bytes);
    text.strip_suffix(' ').map(|start| format!(r"{start}\x20")).unwrap_or(text)
}

fn escape(bytes: &[u8]) -> String {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!(r"\x{byte:02x}")).collect::<String>();
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' => text.push_str(r"\\"),
                '\t' => text.push_str(r"\t"),
                '\r' => text.push_str(r"\r"),
                '<' => text.push_str(r"\x3c"),
                _ if character.is_control() => {
                    text.push_str(&hex(character.to_string().as_bytes()))
                }
                _ => text.push(character),
            }
        }
        text.push_str(&hex(chunk.invalid()));
    }
    if text.starts_with(EXIT) || text.starts_with(STDERR.trim_end()) {
        text.replace_range(..1, r"\x5b");
    }
    text
}
