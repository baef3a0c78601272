//! Running rustc. Cargo is left out: it would cost more than the compiling does, and without it no
//! build script can run and nothing can be downloaded.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use farnarkle_cc::{CompilerLog, Settings, broken, confirmed, log_of, write_file};
use farnarkle_flags::in_words;
use farnarkle_runner::{Job, Outcome};

/// A panic becomes a crash, and an overflow a panic, as in the student's own debug build.
const FLAGS: [&str; 8] = [
    "--edition=2024",
    "--cap-lints=allow",
    "-Cpanic=abort",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=on",
    "-Ccodegen-units=1",
    "-Cembed-bitcode=no",
    "-Cstrip=symbols",
];

#[derive(Debug)]
pub(super) struct Rustc {
    sysroot: PathBuf,
    settings: Settings,
}

impl Rustc {
    /// rustup's `rustc` is only a go-between that reads the home folder, so we ask for the real one.
    pub(super) fn find(settings: &Settings) -> io::Result<Rustc> {
        let output = Command::new("rustc").args(["--print", "sysroot"]).current_dir("/").output();
        let output = output.ok().filter(|output| output.status.success());
        let output = output.ok_or_else(|| {
            io::Error::other("a submission is in Rust, and there is no rustc to build it")
        })?;
        let sysroot = String::from_utf8_lossy(&output.stdout).trim().into();
        Ok(Rustc { sysroot, settings: settings.clone() })
    }

    /// Compiles in `directory` against the `libraries` there. A failure is the fault of the code, and
    /// not of the machine.
    pub(super) fn run(
        &self,
        directory: &Path,
        libraries: &Path,
        args: Vec<String>,
    ) -> io::Result<CompilerLog> {
        confirmed(|| self.run_once(directory, libraries, &args), || self.build_correct_code())
    }

    fn build_correct_code(&self) -> io::Result<()> {
        let directory = farnarkle_runner::scratch()?;
        write_file(directory.path(), "probe.rs", "fn main() {}\n")?;
        let outcome =
            self.run_once(directory.path(), directory.path(), &["probe.rs".to_owned()])?;
        log_of(&outcome).map(drop).map_err(|log| broken("Rust", &log))
    }

    fn run_once(&self, directory: &Path, libraries: &Path, args: &[String]) -> io::Result<Outcome> {
        let real = Some(self.sysroot.join("bin/rustc")).filter(|path| path.is_file());
        let job = Job::compiler(directory, real.unwrap_or("rustc".into()), self.settings.limits)
            .moving_files()
            .reading([&self.sysroot, libraries])
            .reading(&self.settings.readable)
            .args(FLAGS)
            .args([format!("-Ldependency={}", libraries.display()), "-Ldependency=.".to_owned()])
            .args(args);
        job.run(b"")
            .map_err(|error| io::Error::other(format!("cannot run rustc: {}", in_words(&error))))
    }
}

/// Where rustc is, and the program itself.
pub(crate) fn version(settings: &Settings) -> io::Result<(String, Vec<PathBuf>)> {
    let sysroot = Rustc::find(settings)?.sysroot;
    Ok((sysroot.display().to_string(), vec![sysroot.join("bin/rustc")]))
}
