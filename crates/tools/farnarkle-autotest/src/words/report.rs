//! A whole report as text: in full, folded for a terminal, or cut down to the next step.

use std::collections::HashSet;
use std::fmt;

use farnarkle_cc::{Finding, Severity};
use farnarkle_lab::STRUCTURE;
use farnarkle_transcript::printable;

use super::log::TestLog;
use crate::report::{PartReport, Report, TestOutcome, TestReport, Verdict};

/// At a terminal, for each part.
const MOST_FAILURES_SHOWN: usize = 2;
const MOST_FINDINGS_SHOWN: [(Severity, usize); 2] = [(Severity::Error, 6), (Severity::Warning, 3)];
const WIDTH: usize = 100;

/// What `--watch` shows. Each piece is whole lines.
pub struct NextStep {
    /// The first failure, which starts with its cause, and any warnings.
    pub failure: String,
    /// A line for each part.
    pub verdicts: String,
    /// What to do.
    pub next: String,
}

/// A finding as a short paragraph, with its command.
pub fn describe(finding: &Finding) -> String {
    let label = if finding.severity == Severity::Error { "Error" } else { "Warning" };
    let text = format!("{label} ({}): {}", finding.check, finding.message);
    let style = textwrap::Options::new(WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    format!(
        "{}\nTo see it for yourself:\n    {}\n\n",
        textwrap::fill(&text, style),
        finding.command
    )
}

impl PartReport {
    /// In a few words, why it did not pass.
    pub fn reason(&self) -> Option<String> {
        let error = || self.first_error().map(|error| error.check.clone());
        self.absence.clone().or_else(error).or_else(|| self.failed_tests().first()?.reason())
    }

    /// What is wrong in the tests that passed.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.tests.iter().flat_map(TestReport::warnings)
    }

    /// What went wrong in it, and then its verdict.
    pub fn log(&self) -> String {
        let mut log = TestLog::default();
        let is_news = |test: &&TestReport| test.failure().is_some() || test.warnings().count() > 0;
        let tests: String = self.tests.iter().filter(is_news).map(|test| log.add(test)).collect();
        format!("{tests}{}{:<17} {}\n", self.findings_shown(), self.name, self.verdict_and_reason())
    }

    fn verdict_and_reason(&self) -> String {
        let reason = self.reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
        format!("{}{reason}", self.verdict())
    }

    fn findings_shown(&self) -> String {
        let mut text = String::new();
        for (severity, most) in MOST_FINDINGS_SHOWN {
            let mut findings = self.findings.iter().filter(|finding| finding.severity == severity);
            text.extend(findings.by_ref().take(most).map(describe));
            if let more @ 1.. = findings.count() {
                text += &format!("There are {more} more like these.\n\n");
            }
        }
        text
    }

    /// Tests that passed are only counted, and so are failures beyond the few that have the best evidence.
    fn folded(&self, log: &mut TestLog) -> String {
        let (failed, n_run) = (self.failed_tests(), self.tests_run().count());
        let n_passed = n_run - failed.len();
        let mut text = format!("{}: {n_passed} of {n_run} tests passed\n", self.name);
        let (mut shown, mut others) = (0, Vec::new());
        for test in failed {
            if shown == 0 || (shown < MOST_FAILURES_SHOWN && log.same_as(test).is_none()) {
                text += &log.add(test);
                shown += 1;
            } else {
                others.push(printable(test.label.as_bytes()));
                log.count(false);
            }
        }
        if !others.is_empty() {
            let others =
                format!("These failed too, and --test shows any of them: {}", others.join(", "));
            text += &format!("{}\n\n", textwrap::fill(&others, WIDTH));
        }
        (0..n_passed).for_each(|_| log.count(true));
        text
    }
}

impl Report {
    /// The log for a terminal.
    pub fn folded(&self) -> String {
        let mut log = TestLog::default();
        let attempted = self.exercises().filter(|part| part.absence.is_none());
        let parts: String = attempted.map(|part| part.folded(&mut log)).collect();
        parts + &self.warnings() + &self.ending(log)
    }

    /// Only the first failure, the verdicts, and what to do next.
    pub fn next_step(&self) -> NextStep {
        let failure = |part: &PartReport| match part.failed_tests().first() {
            Some(&test) => {
                Some(TestLog::default().add(&TestReport { reproduce: None, ..test.clone() }))
            }
            None => part.first_error().map(describe),
        };
        NextStep {
            failure: self.parts.iter().find_map(failure).unwrap_or_default() + &self.warnings(),
            verdicts: self.verdicts(),
            next: format!("Next: {}.\n", self.what_to_do()),
        }
    }

    /// The total, and each part's share of it.
    pub fn marks_line(&self) -> String {
        let parts: Vec<String> =
            self.parts.iter().map(|it| format!("{} {}/{}", it.name, it.mark, it.out_of)).collect();
        format!("Mark: {} out of {} ({})", self.mark, self.out_of, parts.join(", "))
    }

    fn what_to_do(&self) -> String {
        if let Some(part) = self.parts.iter().find(|part| part.verdict() == Verdict::Failed) {
            format!("mend {}", part.first_error().map_or(part.name, |error| &error.file))
        } else if let Some(part) = self.first_unwritten() {
            let guide = if self.has_steps { ", as STEPS.md describes" } else { "" };
            let bonus = if part.is_bonus { ", if you want its bonus" } else { "" };
            format!("write {}{guide}{bonus}", part.name)
        } else if !self.checked_something() {
            "test another part, as nothing here could be checked".to_owned()
        } else {
            self.challenge().unwrap_or("nothing, as everything passes").to_owned()
        }
    }

    fn first_unwritten(&self) -> Option<&PartReport> {
        self.exercises().find(|part| part.absence.is_some() && !part.is_not_in_edition)
    }

    /// What there is still to try, if the whole lab was tested and all of it passed.
    fn challenge(&self) -> Option<&str> {
        let is_whole = self.structure().is_some() && self.exercises().next().is_some();
        self.last_challenge
            .filter(|_| is_whole && self.first_unwritten().is_none() && self.is_complete())
    }

    fn warnings(&self) -> String {
        // Several parts can be in one file, or share a header.
        let mut seen = HashSet::new();
        let all = self.parts.iter().flat_map(PartReport::warnings);
        all.filter(|warning| seen.insert(warning.clone()))
            .map(|warning| format!("Warning: {warning}\n"))
            .collect()
    }

    /// The structure, the verdicts, the marks and the count.
    fn ending(&self, mut log: TestLog) -> String {
        let mut text = String::new();
        if let Some(structure) = self.structure().filter(|it| it.absence.is_none()) {
            log.count(structure.verdict() == Verdict::Passed);
            text += &format!(
                "Test {STRUCTURE} (your files together) - {}\n",
                structure.verdict_and_reason()
            );
            text += &structure.findings_shown();
        }
        text += &self.verdicts();
        if !self.checked_something() {
            text += "Nothing could be checked, so nothing has passed.\n";
        } else if let Some(challenge) = self.challenge() {
            text += &format!("Next: {challenge}.\n");
        }
        format!("{text}{}\n{log}", self.marks_line())
    }

    /// The remarks that no verdict repeats, and then a line for each part.
    fn verdicts(&self) -> String {
        let is_new =
            |remark: &&String| self.parts.iter().all(|part| part.absence.as_ref() != Some(remark));
        let remarks = self.remarks.iter().filter(is_new).map(|remark| format!("Note: {remark}.\n"));
        let verdicts = self
            .parts
            .iter()
            .map(|part| format!("{:<17} {}\n", part.name, part.verdict_and_reason()));
        remarks.chain(verdicts).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut log = TestLog::default();
        for test in self.parts.iter().flat_map(PartReport::tests_run) {
            f.write_str(&log.add(test))?;
        }
        f.write_str(&self.ending(log))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::NotAttempted => "not-attempted",
        })
    }
}

impl fmt::Display for TestOutcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            TestOutcome::Passed => "passed",
            TestOutcome::Failed => "failed",
            TestOutcome::NotRun => "not-run",
        })
    }
}
