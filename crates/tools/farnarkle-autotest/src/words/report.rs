//! The whole result for one submission: the tests of each part, the structure verdict and the
//! marks.

use std::fmt;

use farnarkle_cc::{Finding, Severity};
use farnarkle_lab::STRUCTURE;
use farnarkle_transcript::{printable, quote};

use crate::report::{remarks, verdict_line, verdicts, write_tests};
use crate::{Marks, PartReport, TestLog, TestResult, Verdict};

/// At a terminal, for each part.
const MOST_FAILURES_SHOWN: usize = 2;
const MOST_ERRORS_SHOWN: usize = 6;
const MOST_WARNINGS_SHOWN: usize = 3;

/// How the program is split into files.
#[derive(Clone, Debug)]
pub struct Structure {
    /// Errors first, or why there was nothing to judge.
    pub(crate) findings: Result<Vec<Finding>, String>,
}

impl Structure {
    /// `NotAttempted` if there was nothing to judge, which is no failure.
    pub fn verdict(&self) -> Verdict {
        match self.findings {
            Err(_) => Verdict::NotAttempted,
            Ok(_) if self.of(Severity::Error).next().is_some() => Verdict::Failed,
            Ok(_) => Verdict::Passed,
        }
    }

    /// In a few words, why it did not pass.
    pub fn reason(&self) -> Option<&str> {
        let error = self.of(Severity::Error).next().map(|finding| finding.check.as_str());
        self.findings.as_ref().err().map(String::as_str).or(error)
    }

    /// Errors first.
    pub fn findings(&self) -> &[Finding] {
        self.findings.as_deref().unwrap_or_default()
    }

    fn of(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings().iter().filter(move |finding| finding.severity == severity)
    }

    fn describe(&self, severity: Severity, most: usize) -> String {
        let text: String = self.of(severity).take(most).map(describe).collect();
        match self.of(severity).skip(most).count() {
            0 => text,
            more => format!("{text}There are {more} more like these.\n\n"),
        }
    }
}

/// A finding as a short paragraph, with its command.
pub fn describe(finding: &Finding) -> String {
    let label = if finding.severity == Severity::Error { "Error" } else { "Warning" };
    let text = format!("{label} ({}): {}", finding.check, finding.message);
    let style = textwrap::Options::new(100)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    format!(
        "{}\nTo see it for yourself:\n    {}\n\n",
        textwrap::fill(&text, style),
        finding.command
    )
}

/// The results for one submission. `Display` gives the log that the student reads.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The parts that were asked for, in the lab's order.
    pub parts: Vec<PartReport>,
    /// `None` if only some parts or one test was asked for.
    pub structure: Option<Structure>,
    /// What those earn.
    pub marks: Marks,
    /// The names of the parts that its edition of the lab does not have.
    pub(crate) lacks: Vec<&'static str>,
    /// The names of the parts that a student may leave out.
    pub(crate) bonuses: Vec<&'static str>,
    /// What there is to do once everything passes.
    pub(crate) ending: Option<&'static str>,
    /// Whether the starter has a `STEPS.md`.
    pub(crate) has_steps: bool,
}

impl Judgement {
    /// Whether something was checked, every part of its edition passed but for any bonus that was
    /// skipped, and the structure did not fail.
    pub fn is_complete(&self) -> bool {
        self.checked_something()
            && self.structure_verdict() != Verdict::Failed
            && self
                .parts_to_do()
                .all(|part| part.verdict() == Verdict::Passed || self.is_skipped(part))
    }

    /// How many parts passed.
    pub fn passed(&self) -> usize {
        self.parts.iter().filter(|part| part.verdict() == Verdict::Passed).count()
    }

    /// What was found under an unusual name or in an unusual place, whether it was used or not.
    pub fn remarks(&self) -> Vec<&str> {
        remarks(&self.parts)
    }

    fn checked_something(&self) -> bool {
        self.structure_verdict() != Verdict::NotAttempted
            || self.parts.iter().any(|part| part.verdict() != Verdict::NotAttempted)
    }

    fn structure_verdict(&self) -> Verdict {
        self.structure.as_ref().map_or(Verdict::NotAttempted, Structure::verdict)
    }

    fn parts_to_do(&self) -> impl Iterator<Item = &PartReport> {
        self.parts.iter().filter(|part| !self.lacks.contains(&part.name))
    }

    fn is_skipped(&self, part: &PartReport) -> bool {
        part.verdict() == Verdict::NotAttempted && self.bonuses.contains(&part.name)
    }

    pub(crate) fn tests_mut(&mut self) -> impl Iterator<Item = &mut TestResult> {
        self.parts.iter_mut().flat_map(|part| part.tests.iter_mut().flatten())
    }

    /// The same, as if it had been run in the student's own folder: no command has a path in it.
    #[must_use]
    pub fn without_paths(mut self) -> Judgement {
        for test in self.tests_mut().filter(|test| test.reproduce.is_some()) {
            test.reproduce = Some(quote(["farnarkle", "autotest", "--test", &test.label]));
        }
        self
    }

    /// What went wrong in the part of this name, or else its verdict.
    pub fn log_of(&self, name: &str) -> String {
        let mut log = TestLog::default();
        if let Some(part) = self.parts.iter().find(|part| part.name == name) {
            let failed = part
                .tests
                .iter()
                .flatten()
                .filter(|test| test.failure.is_some() || test.warning.is_some());
            return failed.map(|test| log.add(test)).collect::<String>()
                + &verdict_line(name, part.verdict(), part.reason());
        }
        let describe = |it: &Structure| {
            it.describe(Severity::Error, MOST_ERRORS_SHOWN)
                + &it.describe(Severity::Warning, MOST_WARNINGS_SHOWN)
                + &verdict_line(name, it.verdict(), it.reason())
        };
        self.structure.as_ref().map(describe).unwrap_or_default()
    }

    /// Only the verdicts, the first failure, and what to do next.
    pub fn next_step(&self) -> String {
        let failed = self.parts.iter().find_map(|part| Some((part, *part.failed_tests().first()?)));
        let error = self.structure.as_ref().and_then(|it| it.of(Severity::Error).next());
        let details = match (failed, error) {
            (Some((_, test)), _) => TestLog::default().add(test),
            (_, Some(error)) => describe(error),
            _ => String::new(),
        };
        format!("{details}{}{}Next: {}.\n", self.warnings(), self.verdicts(), self.what_to_do())
    }

    fn what_to_do(&self) -> String {
        let with = |verdict| self.parts_to_do().find(|part| part.verdict() == verdict);
        let error = self.structure.as_ref().and_then(|it| it.of(Severity::Error).next());
        match (with(Verdict::Failed), error, with(Verdict::NotAttempted)) {
            (Some(part), ..) => format!("mend {}", part.name),
            (_, Some(error), _) => format!("mend {}", error.file),
            (.., Some(part)) => {
                let guide = if self.has_steps { ", as STEPS.md describes" } else { "" };
                let bonus = if self.is_skipped(part) { ", if you want its bonus" } else { "" };
                format!("write {}{guide}{bonus}", part.name)
            }
            _ if !self.checked_something() => {
                "test another part, as nothing here could be checked".to_owned()
            }
            _ => self.last_challenge().unwrap_or("nothing, as everything passes").to_owned(),
        }
    }

    /// What there is still to try, if the whole lab was tested and all of it passed.
    fn last_challenge(&self) -> Option<&str> {
        let is_whole = self.structure.is_some() && !self.parts.is_empty();
        let has_all = self.parts_to_do().all(|part| part.verdict() == Verdict::Passed);
        self.ending.filter(|_| is_whole && has_all && self.is_complete())
    }

    fn warnings(&self) -> String {
        let warnings = self.parts.iter().flat_map(PartReport::warnings);
        warnings.map(|warning| format!("Warning: {warning}\n")).collect()
    }

    /// The log for a terminal. Tests that passed are only counted, and so are failures beyond the few that
    /// have the best evidence.
    pub fn folded(&self) -> String {
        let (mut text, mut log) = (String::new(), TestLog::default());
        for part in &self.parts {
            let Ok(tests) = &part.tests else { continue };
            let (failed, mut shown) = (part.failed_tests(), 0);
            text += &format!(
                "{}: {} of {} tests passed\n",
                part.name,
                tests.len() - failed.len(),
                tests.len()
            );
            let mut others = Vec::new();
            for test in failed {
                let is_news = log.same_as(test).is_none() && shown < MOST_FAILURES_SHOWN;
                if is_news || shown == 0 {
                    text += &log.add(test);
                    shown += 1;
                } else {
                    others.push(printable(test.label.as_bytes()));
                    log.count(false);
                }
            }
            if !others.is_empty() {
                let others = format!(
                    "These failed too, and --test shows any of them: {}",
                    others.join(", ")
                );
                text += &format!("{}\n\n", textwrap::fill(&others, 100));
            }
            tests.iter().filter(|test| test.failure.is_none()).for_each(|_| log.count(true));
        }
        text + &self.warnings() + &self.ending(log)
    }

    /// The structure, the verdicts, the marks and the count.
    fn ending(&self, mut log: TestLog) -> String {
        let mut text = String::new();
        if let Some(structure) = self.structure.as_ref().filter(|it| it.findings.is_ok()) {
            let reason =
                structure.reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
            text += &format!(
                "Test {STRUCTURE} (your files together) - {}{reason}\n",
                structure.verdict()
            );
            log.count(structure.verdict() == Verdict::Passed);
            text += &structure.describe(Severity::Error, MOST_ERRORS_SHOWN);
            text += &structure.describe(Severity::Warning, MOST_WARNINGS_SHOWN);
        }
        text += &self.verdicts();
        if !self.checked_something() {
            text += "Nothing could be checked, so nothing has passed.\n";
        } else if let Some(challenge) = self.last_challenge() {
            text += &format!("Next: {challenge}.\n");
        }
        format!("{text}{}\n{log}", self.marks)
    }

    fn verdicts(&self) -> String {
        let structure =
            self.structure.iter().map(|it| verdict_line(STRUCTURE, it.verdict(), it.reason()));
        verdicts(&self.parts) + &structure.collect::<String>()
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut log = TestLog::default();
        write_tests(&self.parts, f, &mut log)?;
        f.write_str(&self.ending(log))
    }
}
