//! [`Transcript`] to text. Whatever an editor might change, or the parser might take for a mark,
//! is escaped.

use std::fmt;

use crate::transcript::{EXIT, HEADER, STDERR, Step, Transcript};

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}\n$ {}", self.command_line())?;
        // Printed text that no newline has ended yet.
        let mut prompt = Vec::new();
        for step in &self.steps {
            let (Step::Printed(bytes) | Step::Typed(bytes)) = step;
            for (text, end) in lines(bytes) {
                if let Step::Typed(_) = step {
                    writeln!(f, "{}<<{}>>{end}", escape(&prompt), escape(text))?;
                    prompt.clear();
                    continue;
                }
                prompt.extend(text);
                if end.is_empty() {
                    writeln!(f, "{}", escape_line(&prompt))?;
                    prompt.clear();
                }
            }
        }
        if !prompt.is_empty() {
            writeln!(f, "{}\\", escape(&prompt))?;
        }
        for (text, end) in lines(&self.stderr) {
            writeln!(f, "{STDERR}{}{end}", escape_line(text))?;
        }
        writeln!(f, "{EXIT}{}]", self.status)
    }
}

impl Transcript {
    /// The command, quoted for a shell.
    pub fn command_line(&self) -> String {
        quote(self.command.iter().map(String::as_str))
    }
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
    if text.starts_with(EXIT) || text.starts_with(STDERR) {
        text.replace_range(..1, r"\x5b");
    }
    text
}
