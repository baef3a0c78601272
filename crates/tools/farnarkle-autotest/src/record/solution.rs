//! Recording a lab's solution, which runs just as a student's program will.

use std::collections::BTreeMap;
use std::io;

use farnarkle_cc::{Settings, is_source, listed};
use farnarkle_lab::{Lab, Language, Variant};
use farnarkle_runner::{Job, Left, MOST_LEFT_MB, Outcome, TimeLimits};
use farnarkle_submission::{Builder, Program};
use farnarkle_transcript::Transcript;

use super::follow::{Typist, follow, split, text_of};
use crate::run::call::Call;
use crate::run::compare::compare;
use crate::run::typing::{perform, start};

const MOST_FILES: usize = 1000;

/// Builds and runs one lab's solution.
pub struct Recorder {
    pub(super) lab: &'static Lab,
    builder: Builder,
}

/// All that a test keeps of a run.
pub struct Recording {
    /// The text of its transcript.
    pub text: String,
    /// The files that it wrote, by their paths in its folder.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// One run to make.
pub(super) struct Take<'a> {
    pub(super) variant: &'a Variant,
    /// The folder of the lab that its transcript is for, such as `tests/area/hidden`.
    pub(super) folder: &'a str,
    pub(super) command: &'a [String],
    pub(super) typist: Typist<'a>,
    pub(super) times: TimeLimits,
}

impl Recorder {
    /// This builds nothing yet.
    pub fn new(lab: &'static Lab, settings: Settings) -> Recorder {
        Recorder { lab, builder: Builder::new(settings) }
    }

    /// Records a `command` with our own input, for a transcript in this `folder` of the lab, such as
    /// `tests/area`.
    pub fn record(
        &self,
        variant: &Variant,
        folder: &str,
        command: &[String],
    ) -> io::Result<Recording> {
        let take =
            Take { variant, folder, command, typist: Typist::User, times: TimeLimits::default() };
        let (transcript, files) = self.run(&take)?;
        Ok(Recording { text: text_of(&transcript)?, files })
    }

    pub(super) fn run(&self, take: &Take) -> io::Result<(Transcript, BTreeMap<String, Vec<u8>>)> {
        let (lab, (name, args)) = (self.lab, split(take.command)?);
        let (folder, is_hidden) =
            take.folder.strip_suffix("/hidden").map_or((take.folder, false), |part| (part, true));
        let tested = folder.trim_start_matches("tests/");
        let program = self.build(name, tested, take.variant)?;
        let limits = program.limits(take.times).as_patient_as(program.usual_limits());
        let job_with = |data: &[(String, String)]| {
            let job = program.job_within(take.typist.limits(limits))?.keeping_every_change();
            Call::new(lab, args, take.variant, data)?.prepare(job)
        };
        let data = lab.data_for(tested, is_hidden);
        let process = start(job_with(&data)?.on_terminal(), name.as_ref())?;
        let (transcript, outcome) = follow(process, take.command, take.typist)?;
        check_has_its_data(lab, &data, &transcript, &outcome, job_with)?;
        Ok((transcript, files_of(outcome)?))
    }

    fn build(&self, name: &str, tested: &str, variant: &Variant) -> io::Result<Program> {
        let lab = self.lab;
        let line = lab.line_named(name).ok_or_else(|| {
            let names = lab.program_names();
            io::Error::other(format!("expected one of the programs {names}, found {name:?}"))
        })?;
        let mut parts = lab.parts_on(&lab.lines[line]);
        parts.retain(|part| lab.part(tested).is_none_or(|tested| tested == *part));
        let part = parts
            .pop()
            .ok_or_else(|| io::Error::other(format!("{name} is not built from {tested}.c")))?;
        let solution = lab.solved(Language::C, None);
        self.builder.start(&solution, part, variant).link(line, None)?.map_err(|failure| {
            let (cause, advice, log) = (failure.cause, failure.advice, failure.log);
            let said = if log.is_empty() { advice } else { log };
            io::Error::other(format!("the solution does not build: {cause}\n{said}"))
        })
    }
}

/// Otherwise what it does without a file that it reads would be recorded as the right answer.
fn check_has_its_data(
    lab: &Lab,
    data: &[(String, String)],
    transcript: &Transcript,
    first: &Outcome,
    job_with: impl Fn(&[(String, String)]) -> io::Result<Job>,
) -> io::Result<()> {
    let mut missing = data_left_out(lab, data);
    missing.retain(|(name, _)| !first.files.contains_key(name));
    let repeats_with = |data: &[(String, String)]| {
        let outcome = perform(transcript, job_with(data)?, transcript.command()[0].as_ref())?;
        io::Result::Ok(
            compare(transcript, &outcome, true).is_none() && outcome.files == first.files,
        )
    };
    if missing.is_empty() || repeats_with(&[&missing[..], data].concat())? || !repeats_with(data)? {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "nothing was recorded, because the program reads a file of solution/ that a test will not find. \
         Of {}, copy what it needs into starter/, or beside the transcript",
        listed(missing.iter().map(|(name, _)| name.as_str()))
    )))
}

/// The name and path of each file of the solution that is neither source nor among a test's `data`.
fn data_left_out(lab: &Lab, data: &[(String, String)]) -> Vec<(String, String)> {
    let files = lab.files().filter_map(|(path, _)| Some((path.strip_prefix("solution/")?, path)));
    files
        .filter(|(name, _)| !is_source(name) && data.iter().all(|(found, _)| found != name))
        .map(|(name, path)| (name.to_owned(), path.to_owned()))
        .collect()
}

/// What no test can compare is left for `lab check` to name.
fn files_of(outcome: Outcome) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let is_too_big = outcome.files.values().any(|left| matches!(left, Left::TooBig(_)));
    if is_too_big || outcome.files.len() > MOST_FILES {
        return Err(io::Error::other(format!(
            "nothing was recorded: a test can compare at most {MOST_FILES} files, with {MOST_LEFT_MB} MB in all"
        )));
    }
    let ordinary =
        |(name, left)| if let Left::File(bytes) = left { Some((name, bytes)) } else { None };
    Ok(outcome.files.into_iter().filter_map(ordinary).collect())
}
