//! The flags that `autotest` and `mark` share: which lab, which scheme, and which of its tests.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use farnarkle_autotest::{Selection, Suite};
use farnarkle_cc::listed;
use farnarkle_lab::{Lab, Part, STRUCTURE};
use farnarkle_runner::{Guard, is_open_to_all};

use crate::options::{
    BuildOptions, ConfinementOption, LabOption, ThreadOption, prepare_to_run_students_code,
};
use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct SuiteOptions {
    #[command(flatten)]
    pub(crate) lab: LabOption,
    /// A marking scheme, as `farnarkle mark --print-scheme` writes
    #[arg(long, value_name = "FILE")]
    scheme: Option<PathBuf>,
    /// Test only this exercise, such as count_arkles, or only the structure
    #[arg(long, value_name = "EXERCISE")]
    only: Vec<String>,
    /// Don't forgive white space at the end of a line
    #[arg(long)]
    exact: bool,
    /// Print the verdicts as JSON
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    confinement: ConfinementOption,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    pub(super) build: BuildOptions,
}

impl SuiteOptions {
    /// The lab with the tutor's scheme laid over it, if they have given one.
    pub(crate) fn with_scheme(&self, lab: &'static Lab) -> io::Result<&'static Lab> {
        let Some(path) = &self.scheme else { return Ok(lab) };
        let lab = lab.with_scheme(path)?;
        // A lecturer may have added a test to their lab since the scheme was written.
        let dropped = listed(lab.scheme.iter().flat_map(|it| &it.dropped).map(String::as_str));
        if lab.folder().is_some() && !dropped.is_empty() {
            note(format_args!("The scheme gives no weight to {dropped}"));
        }
        Ok(lab)
    }

    /// What students' code is allowed to read.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.build.allow_read.clone()
    }

    /// The files of the lab and the scheme, which no output may replace.
    pub(crate) fn inputs(&self, lab: &Lab) -> Vec<PathBuf> {
        let transcripts = lab.scheme.iter().flat_map(|scheme| &scheme.paths);
        let lab_files = lab.files().filter_map(|(path, _)| Some(lab.folder()?.join(path)));
        self.scheme.iter().chain(transcripts).cloned().chain(lab_files).collect()
    }

    /// The flags that say how code is built and judged.
    pub(super) fn flags(&self) -> Vec<String> {
        let mut flags = self.build.flags();
        if self.exact {
            flags.push("--exact".to_owned());
        }
        if self.confinement.unconfined {
            flags.push("--unconfined".to_owned());
        }
        flags
    }

    /// Marks need the whole lab. It and the tutor's files must be out of reach of the `work` that is marked.
    pub(crate) fn check_is_safe_for_marking(&self, lab: &Lab, work: &Path) -> anyhow::Result<()> {
        ensure!(
            !lab.is_handout,
            "--lab names a handout, which has no solution to mark with; give the whole lab"
        );
        self.confinement.check()?;
        check_is_outside(lab, work)?;
        match self.exposure(lab) {
            Some(why) => bail!("{why}; move the lab somewhere private"),
            None => Ok(()),
        }
    }

    /// How students' code could read a lab's solution, where confinement would otherwise stop it.
    pub(super) fn exposure(&self, lab: &Lab) -> Option<String> {
        let place = lab.folder().filter(|_| !lab.is_handout)?.canonicalize().ok()?;
        let mut readable = self.paths().into_iter().flat_map(|path| path.canonicalize());
        let cause = if readable
            .any(|path| place.starts_with(&path) || path.starts_with(place.join("solution")))
        {
            "--allow-read names its folder"
        } else if Guard::Files.is_offered() && is_open_to_all(&place) {
            "it is in one of the system's folders"
        } else {
            return None;
        };
        Some(format!("students' code could read the solution in {place:?}, since {cause}"))
    }

    /// Only the `test` with this label is run, if there is one, and `only` these parts if there are any.
    pub(crate) fn suite(
        &self,
        lab: &'static Lab,
        mut test: Option<String>,
        mut only: Vec<&'static Part>,
    ) -> anyhow::Result<Suite> {
        for name in self.only.iter().filter(|&name| name != STRUCTURE) {
            let unknown =
                || format!("--only {name:?}: expected one of {}, or {STRUCTURE}", lab.part_names());
            only.push(lab.part(name).with_context(unknown)?);
        }
        let with_structure = self.only.iter().any(|name| name == STRUCTURE);
        if with_structure && only.is_empty() {
            test.get_or_insert(STRUCTURE.to_owned());
        }
        let mut flags = self.flags();
        for (flag, path) in [("--lab", &self.lab.given), ("--scheme", &self.scheme)] {
            flags
                .extend(path.iter().flat_map(|path| [flag.to_owned(), path.display().to_string()]));
        }

        let settings = self.build.settings_for(lab)?;
        farnarkle_runner::make_room(settings.limits)?;
        self.threads
            .start()
            .context("cannot start its threads; see ulimit -u, or try fewer --threads")?;
        prepare_to_run_students_code()?;
        Ok(Suite::new(
            lab,
            settings,
            Selection { only, test, with_structure, exact: self.exact, flags },
        )?)
    }
}

/// A lab that lay among the work would have its solution taken for someone's answer.
pub(super) fn check_is_outside(lab: &Lab, work: &Path) -> anyhow::Result<()> {
    let folder =
        lab.folder().filter(|_| !lab.is_handout).and_then(|folder| folder.canonicalize().ok());
    let is_inside =
        folder.zip(work.canonicalize().ok()).is_some_and(|(lab, work)| lab.starts_with(work));
    ensure!(
        !is_inside,
        "the lab is inside {work:?}, where its solution would be taken for a student's; keep them apart"
    );
    Ok(())
}
