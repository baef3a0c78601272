//! Keeping what was compiled, for a folder that is looked at again after each save.

use std::collections::HashMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use crate::{File, digest, includes_by_name, is_c};

/// All that the compiler makes of one file.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub(crate) log: String,
    pub(crate) object: Vec<u8>,
    pub(crate) preprocessed: Vec<u8>,
}

/// For each file's name, what it last compiled to, and a digest of what went into that.
#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<HashMap<String, (String, Compiled)>>);

impl Memory {
    /// `headers` is the [`digest_of_headers`] of its folder. A failure is not kept.
    pub(crate) fn get_or_compile(
        &self,
        file: &File,
        headers: &str,
        compile: impl FnOnce() -> io::Result<Result<Compiled, String>>,
    ) -> io::Result<Result<Compiled, String>> {
        let key = digest([headers.as_bytes(), &file.text]);
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, compiled)) = known().get(&file.name).filter(|(then, _)| *then == key) {
            return Ok(Ok(compiled.clone()));
        }
        let result = compile()?;
        if let Ok(compiled) = &result {
            known().insert(file.name.clone(), (key, compiled.clone()));
        }
        Ok(result)
    }
}

/// A digest of every file that another may include.
pub(crate) fn digest_of_headers(files: &[File]) -> String {
    let is_included = |file: &&File| {
        !is_c(&file.name) || files.iter().any(|other| includes_by_name(&other.text, &file.name))
    };
    digest(files.iter().filter(is_included).flat_map(|file| [file.name.as_bytes(), &file.text]))
}
