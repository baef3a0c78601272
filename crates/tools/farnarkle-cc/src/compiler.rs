//! The user's C compiler, which is looked for when it is first needed.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use farnarkle_flags::in_words;
use farnarkle_transcript::quote;

use crate::memory::Memory;
use crate::{Settings, Toolchain, detect, surroundings};

/// Remembers what has been learnt about the compiler, so one should serve a whole class.
#[derive(Debug)]
pub struct Compiler {
    settings: Settings,
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// The compiler inside dcc, if that is the user's.
    inner_toolchain: OnceLock<Result<Toolchain, String>>,
    /// Whether the C library has each name that has been asked about.
    pub(crate) library: Mutex<HashMap<String, bool>>,
    pub(crate) memory: Option<Memory>,
}

impl Compiler {
    /// This runs nothing yet.
    pub fn new(settings: Settings) -> Compiler {
        let (toolchain, inner_toolchain, library) = Default::default();
        Compiler { settings, toolchain, inner_toolchain, library, memory: None }
    }

    /// From now on, a [`Workbench`](crate::Workbench) compiles a file again only if it or a header has
    /// changed. This suits one folder, and not a class.
    pub fn remember_files(&mut self) {
        self.memory = Some(Memory::default());
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The compiler that the settings name.
    pub fn toolchain(&self) -> io::Result<&Toolchain> {
        once(&self.toolchain, || Toolchain::find(&self.settings))
    }

    /// dcc cannot show a file as it is, since it wraps it in code of its own. It is made of clang.
    pub fn plain_toolchain(&self) -> io::Result<&Toolchain> {
        let toolchain = self.toolchain()?;
        if !toolchain.is_dcc() {
            return Ok(toolchain);
        }
        let program = if which::which("clang").is_ok() { "clang" } else { "cc" };
        // dcc's own flags start with two dashes.
        let words = shlex::split(&self.settings.cc).unwrap_or_default();
        let flags = words.iter().skip(toolchain.programs.len()).filter(|it| !it.starts_with("--"));
        let cc = quote([program].into_iter().chain(flags.map(String::as_str)));
        once(&self.inner_toolchain, || Toolchain::find(&Settings { cc, ..self.settings.clone() }))
    }

    /// What the compiler says of its version, and the programs in its command.
    pub fn version(&self) -> io::Result<(String, Vec<PathBuf>)> {
        detect::version(&self.settings)
    }

    /// A text that changes with the settings, and with any file outside a folder that its build could read.
    pub fn surroundings(&self) -> String {
        format!("{:?} {}", self.settings, surroundings::stamp(&self.settings))
    }
}

/// Makes a value the first time that it is wanted, and remembers a failure too. So it cannot be cancelled.
pub fn once<T>(
    cell: &OnceLock<Result<T, String>>,
    make: impl FnOnce() -> io::Result<T>,
) -> io::Result<&T> {
    let make = || farnarkle_runner::uncancelled(make).map_err(|error| in_words(&error));
    let made = cell.get_or_init(make);
    made.as_ref().map_err(|message| io::Error::other(message.clone()))
}
