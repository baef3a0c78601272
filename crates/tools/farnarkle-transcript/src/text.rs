//! Reading the text of a saved file, and showing text that a student wrote, or that their program
//! printed, without letting it drive the reader's terminal.

/// One line of text, with control characters and bytes that are not UTF-8 written as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for character in decode(bytes).chars() {
        let reorders_text = matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        if character.is_control() || reorders_text {
            text.extend(character.escape_debug());
        } else {
            text.push(character);
        }
    }
    text
}

/// The text of a file that someone saved: as UTF-8, or as UTF-16 with its byte-order mark.
pub fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Why a compiler would refuse a file as it was saved. It would report each byte, and never say why.
pub fn check_source(bytes: &[u8]) -> Result<(), &'static str> {
    if is_utf16(bytes) {
        Err("it is saved as UTF-16, which no compiler reads; save it as UTF-8")
    } else {
        Ok(())
    }
}

pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes)
        .is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
}

/// Text in which only the bytes that are not UTF-8 are written as escapes.
pub fn decode(bytes: &[u8]) -> String {
    bytes
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}
