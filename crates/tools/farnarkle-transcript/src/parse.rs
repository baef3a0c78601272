//! Text to [`Transcript`]. Blank lines and `#` comments may stand before the command and after the
//! exit status. In between, every character counts.

use crate::text::{is_utf16, text_of};
use crate::transcript::{EXIT, FORMAT_NAME, STDERR, TERMINAL};
use crate::{Source, Transcript};

/// A line number and what is wrong there.
type Mistake = (usize, String);

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Transcript, Mistake> {
    // A byte that was lost here would change what the program is expected to print.
    if !is_utf16(bytes)
        && let Err(error) = str::from_utf8(bytes)
    {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        return Err((
            line,
            r"this is not UTF-8; save it as UTF-8, and write other bytes as \xNN".to_owned(),
        ));
    }
    let text = text_of(bytes);
    let end = (text.lines().count().max(1), "");
    let mut lines = (1..).zip(text.lines().map(|line| line.trim_end_matches('\r')));

    let has_content = |(_, line): &(usize, &str)| is_content(line);
    let (number, header) = lines.find(has_content).unwrap_or(end);
    let version = match header.trim().strip_prefix(FORMAT_NAME) {
        Some(" 1") => 1,
        Some(" 2") => 2,
        _ => return Err(expected(number, &format!("\"{FORMAT_NAME} 1\" or 2"), header)),
    };
    let (mut number, mut line) = lines.find(has_content).unwrap_or(end);
    let on_terminal = version == 2 && line.trim() == TERMINAL;
    if on_terminal {
        (number, line) = lines.find(has_content).unwrap_or(end);
    }
    let command = command(line)
        .ok_or_else(|| expected(number, "\"$ \" and a command, with any quotes closed", line))?;
    let mut transcript = Transcript { command, pieces: Vec::new(), status: 0, on_terminal };

    transcript.status = loop {
        let Some((number, line)) = lines.next() else {
            return Err(expected(end.0, "a last line such as \"[exit 0]\"", ""));
        };
        if let Some(rest) = line.strip_prefix(EXIT) {
            let status = rest.trim_end().strip_suffix(']').and_then(|status| status.parse().ok());
            break status.ok_or_else(|| expected(number, "an exit status from 0 to 255", line))?;
        }
        add_line(&mut transcript, line, version).map_err(|reason| (number, reason))?;
    };
    match lines.find(has_content) {
        Some((number, line)) => Err(expected(number, "nothing after the exit status", line)),
        None => Ok(transcript),
    }
}

pub(crate) fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with('#')
}

fn expected(number: usize, wanted: &str, line: &str) -> Mistake {
    let start: String = line.chars().take(40).collect();
    let found =
        if line.is_empty() { "the end of the file".to_owned() } else { format!("{start:?}") };
    (number, format!("expected {wanted}, found {found}"))
}

fn command(line: &str) -> Option<Vec<String>> {
    shlex::split(line.strip_prefix("$ ")?).filter(|words| !words.is_empty())
}

fn add_line(transcript: &mut Transcript, line: &str, version: u8) -> Result<(), String> {
    // Backslashes pair up, so only an odd one out at the end cancels the newline.
    let backslashes = line.len() - line.trim_end_matches('\\').len();
    let (line, newline): (&str, &[u8]) =
        if backslashes % 2 == 1 { (&line[..line.len() - 1], b"") } else { (line, b"\n") };
    let whole = |text| Ok::<_, String>([&unescape(text)?, newline].concat());

    let (source, line) =
        line.strip_prefix(STDERR).map_or((Source::Stdout, line), |text| (Source::Stderr, text));
    // In version 1, nothing is typed after a prompt on stderr.
    match line.split_once("<<").filter(|_| source == Source::Stdout || version > 1) {
        Some((printed, rest)) => {
            let typed = rest.trim_end().strip_suffix(">>");
            let typed = typed
                .ok_or(r#"typed input must end the line with ">>"; write a printed "<" as \x3c"#)?;
            transcript.push(source, &unescape(printed)?);
            transcript.push(Source::Keyboard, &whole(typed)?);
        }
        None => transcript.push(source, &whole(line)?),
    }
    Ok(())
}

fn unescape(text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        let hex = escape.get(1..3).filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let (byte, length) =
            match (escape.bytes().next(), hex.map(|hex| u8::from_str_radix(hex, 16))) {
                (Some(b'\\'), _) => (b'\\', 1),
                (Some(b't'), _) => (b'\t', 1),
                (Some(b'r'), _) => (b'\r', 1),
                (Some(b'x'), Some(Ok(byte))) => (byte, 3),
                _ => return Err(r"unknown escape; the escapes are \\, \t, \r and \xNN".to_owned()),
            };
        bytes.push(byte);
        rest = &escape[length..];
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes)
}
