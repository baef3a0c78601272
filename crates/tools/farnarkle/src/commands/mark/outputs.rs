//! The files that `mark` writes.

use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

use anyhow::Context;
use farnarkle_class::{Class, Member};
use farnarkle_lab::Lab;

use super::options::Options;
use super::results::Results;
use crate::output::{Gate, Output};

/// The longest folder name that still fits in a file name with ".log.previous.99" after it.
const LONGEST_NAME: usize = 239;

pub(super) struct Outputs {
    /// `None` too if the file is there already, since it is then an input.
    pub(super) decisions: Option<Output>,
    pub(super) csv: Option<Output>,
    pub(super) gradebook: Option<Output>,
    pub(super) feedback: Option<Output>,
    pub(super) page: Option<Output>,
    /// One for each member of the class, once their folder is there.
    logs: Vec<Output>,
    gate: Gate,
}

impl Outputs {
    pub(super) fn check(options: &Options, class: &Class, lab: &Lab) -> anyhow::Result<Self> {
        let work = class.members.iter().flat_map(|member| &member.originals);
        let archive = options.class.iter().filter(|it| !it.is_dir());
        let (lab, saved) = (options.suite.inputs(lab), options.saved_decisions());
        let tutors = options.roster.iter().chain(&lab).chain(saved);
        let mut gate = Gate::sparing(work.chain(archive).chain(tutors));

        let new_decisions = options.decisions.clone().filter(|_| saved.is_none());
        let mut outputs = Outputs {
            decisions: gate.optional(&new_decisions, "decisions")?,
            csv: gate.optional(&options.csv, "marks")?,
            gradebook: gate.optional(&options.gradebook, "gradebook")?,
            feedback: gate.optional(&options.feedback, "feedback")?,
            page: gate.optional(&options.html, "page")?,
            logs: Vec::new(),
            gate,
        };
        if let Some(folder) = &options.logs {
            outputs.gate.folder(folder)?;
            if folder.is_dir() {
                outputs.check_logs(folder, class)?;
            }
        }
        Ok(outputs)
    }

    pub(super) fn write_logs(&mut self, folder: &Path, results: &Results) -> anyhow::Result<()> {
        if self.logs.is_empty() {
            fs::create_dir_all(folder).with_context(|| format!("cannot write {folder:?}"))?;
            self.check_logs(folder, results.class)?;
        }
        for (log, report) in self.logs.iter().zip(&results.reports) {
            log.write_bytes(report.to_string())?;
        }
        Ok(())
    }

    fn check_logs(&mut self, folder: &Path, class: &Class) -> anyhow::Result<()> {
        for (position, member) in class.members.iter().enumerate() {
            self.logs.push(self.gate.file(&folder.join(log_name(member, position)), "log")?);
        }
        Ok(())
    }
}

fn log_name(member: &Member, position: usize) -> OsString {
    let own = member.folder.file_name().filter(|it| !member.is_copy && it.to_str().is_none());
    let mut name = own.map_or(member.name.as_bytes(), |it| it.as_encoded_bytes()).to_vec();
    if name.len() > LONGEST_NAME {
        name.truncate(LONGEST_NAME - 20);
        name.extend(format!("~{position}").bytes());
    }
    OsString::from_vec([&name[..], b".log"].concat())
}
