//! Putting source lines into a sanitizer's report.
//!
//! A sanitizer can do this itself, but it takes a quarter of a second for each report, and clang's
//! needs another program for it. So it prints addresses, and we look them up.

use std::path::Path;

use addr2line::Loader;
use lazy_regex::bytes_regex;
use regex::bytes::Captures;

/// No stack that is worth reading is deeper, and a program can print any number of lines like these.
const MOST_FRAMES: usize = 2000;

/// What a `program` `printed`, with `in FUNCTION ./FILE:LINE` for each frame that is in a file of its
/// own folder, and `in FUNCTION` for its other frames.
pub fn name_lines(program: &Path, printed: &[u8]) -> Vec<u8> {
    let frame = bytes_regex!(r"(?m)^( +#[0-9]+ 0x[0-9a-f]+) +\((.+?)(?::\w+)?\+0x([0-9a-f]+)\).*$");
    if !frame.is_match(printed) {
        return printed.to_vec();
    }
    let (Ok(program), Ok(loader)) = (program.canonicalize(), Loader::new(program)) else {
        return printed.to_vec();
    };
    let named = |found: &Captures| {
        let [start, module, offset] = [1, 2, 3].map(|i| String::from_utf8_lossy(&found[i]));
        let address = u64::from_str_radix(&offset, 16).ok().filter(|_| program == *module)?;
        let function = loader.find_symbol(address)?;
        let place = place_of(&loader, address, program.parent()?).unwrap_or_default();
        Some(format!("{start} in {function}{place}").into_bytes())
    };
    let replace = |found: &Captures| named(found).unwrap_or_else(|| found[0].to_vec());
    frame.replacen(printed, MOST_FRAMES, replace).into_owned()
}

/// One address can stand for several lines, if a function from a system header was inlined there.
fn place_of(loader: &Loader, address: u64, folder: &Path) -> Option<String> {
    let mut frames = loader.find_frames(address).ok()?;
    loop {
        let location = frames.next().ok()??.location?;
        if let Ok(file) = Path::new(location.file?).strip_prefix(folder) {
            return Some(format!(" ./{}:{}", file.display(), location.line?));
        }
    }
}
