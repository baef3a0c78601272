//! Tracing a compile error to a header. An unfinished declaration there runs on into the file that
//! includes it, and the compiler then blames that file.

use std::io;

use lazy_regex::bytes_regex;

use crate::{File, Place, Toolchain, is_c, write_file};

const MOST_TRIES: usize = 4;

/// The header and its line, if one `;` more at the end of that line is seen to mend the first error in `own`.
pub fn missing_semicolon<'a>(
    toolchain: &Toolchain,
    files: &'a [File],
    own: &File,
) -> io::Result<Option<(&'a File, Place)>> {
    let headers = files.iter().filter(|file| !is_c(&file.name));
    let suspects = headers
        .flat_map(|file| file.unended_declarations().into_iter().map(move |end| (file, end)));
    let suspects: Vec<(&File, usize)> = suspects.take(MOST_TRIES).collect();
    let includes = bytes_regex!(r"(?m-u)^[ \t]*#[ \t]*include.*").find_iter(&own.text);
    let Some(last_include) = includes.last().filter(|_| !suspects.is_empty()) else {
        return Ok(None);
    };

    let scratch = farnarkle_runner::scratch()?;
    let directory = scratch.path();
    for file in files {
        write_file(directory, &file.name, &file.text)?;
    }
    write_file(
        directory,
        &own.name,
        [&own.text[..last_include.end()], b"\nint autotest_next(void) { return 0; }\n"].concat(),
    )?;
    let compiles = || {
        let args = ["-c".to_owned(), "-w".to_owned()].into_iter().chain(own.arguments());
        toolchain.run(directory, args).map(|said| said.is_ok())
    };
    if compiles()? {
        return Ok(None);
    }
    for (header, end) in suspects {
        let (before, after) = header.text.split_at(end);
        write_file(directory, &header.name, [before, b";", after].concat())?;
        if compiles()? {
            return Ok(Some((header, header.place_of(end - 1))));
        }
        write_file(directory, &header.name, &header.text)?;
    }
    Ok(None)
}
