//! Showing that a lab is sound: its solution passes, its starter builds, fails and holds no answer,
//! and its faults are caught.

mod line;
mod shape;

use std::ops::ControlFlow;
use std::{fmt, io};

use farnarkle_cc::{Compiler, File, Settings, Workbench, from_first_error, listed};
use farnarkle_lab::{KnownFault, Lab, Language, Part, STRUCTURE, Sources, Submission};
use farnarkle_submission::Builder;
use farnarkle_transcript::{excerpt, printable};
use rayon::prelude::*;

use self::line::Line;
use self::shape::{unfinished, unmarked};
use crate::failure::symptom::{FileFault, Kind, Symptom};
use crate::suite::plan::Plan;
use crate::suite::runs::TestRunner;
use crate::suite::solution::account_of;
use crate::suite::structure::error_in_solution;
use crate::words::failure::{reason, without_advice};

const MOST_ACCOUNTS: usize = 3;
const ABOUT_LEAKS: &str =
    "If students need not free everything, write leaks = \"report\" at the top of lab.toml.";

/// What came of checking a lab. `Display` gives a line for each thing that was tried.
#[derive(Debug)]
pub struct LabCheck {
    lines: Vec<Line>,
}

impl LabCheck {
    /// Builds and runs all of a lab's own code. An error is a fault of the machine, or a file of the
    /// solution that another part's program cannot be built without.
    pub fn run(lab: &'static Lab, settings: Settings) -> io::Result<LabCheck> {
        lab.check_has_tests()?;
        let runner = TestRunner {
            builder: Builder::new(settings.clone()),
            exact: false,
            wants_every_file: true,
        };
        runner.require_checks(&lab.solved(Language::C, None))?;
        let checker = Checker { lab, runner };
        let plans = lab.parts.iter().map(|part| Plan::checked(lab, part));
        let plans = plans.collect::<io::Result<Vec<_>>>()?;
        let mut lines: Vec<Line> =
            plans.par_iter().map(|plan| checker.try_solution(plan)).collect::<io::Result<_>>()?;
        lines.extend(unmarked(lab));
        // A failure proves nothing while right code fails too.
        if lines.iter().any(|line| !line.problem.is_empty()) {
            return Ok(LabCheck { lines });
        }
        if lab.structure.marks > 0.0 {
            let about = format!("solution {STRUCTURE}");
            lines.push(match error_in_solution(&checker.runner, lab)? {
                Some(error) => Line::bad(about, "fails", error),
                None => Line::good(about, "passes"),
            });
        }
        let starters = plans.par_iter().map(|plan| checker.try_starter(plan));
        lines.extend(starters.collect::<io::Result<Vec<_>>>()?);
        lines.extend(unbuilt_given_files(lab, settings)?);
        let leak = |leak| Line::bad("starter".to_owned(), "holds an answer", leak);
        lines.extend(lab.leaks().into_iter().map(leak));
        for plan in &plans {
            lines.extend(checker.other_answers(plan)?.into_iter().map(leak));
        }
        let faults = lab.faults.par_iter().map(|fault| checker.try_fault(fault, &plans));
        lines.extend(faults.collect::<io::Result<Vec<_>>>()?);
        Ok(LabCheck { lines })
    }

    /// Whether nothing is wrong.
    pub fn is_sound(&self) -> bool {
        self.lines.iter().all(|line| line.problem.is_empty())
    }
}

fn has_no_start(lab: &Lab, part: &Part) -> bool {
    !part.files.iter().filter_map(|name| lab.given_file(name)).any(File::has_code)
}

/// Compiles what trying a part does not: the starter's own copies of the finished files, and a part that
/// has no function yet.
fn unbuilt_given_files(lab: &'static Lab, settings: Settings) -> io::Result<Vec<Line>> {
    let starter = lab.unsolved();
    // They may need what students are to add to a header.
    if lab.headers().any(|header| unfinished(lab, header).is_some()) {
        return Ok(Vec::new());
    }
    let Sources::C(sources) = starter.sources() else { return Ok(Vec::new()) };
    let compiler = Compiler::new(settings);
    let bench = Workbench::new(&compiler, sources.files())?;
    let mut lines = Vec::new();
    let is_untried = |file: &&File| {
        lab.is_finished_file(&file.name)
            || lab.part(&file.name).is_some_and(|part| has_no_start(lab, part))
    };
    for file in sources.c_files().filter(is_untried) {
        if let Err(log) = bench.compile(file)? {
            let said = excerpt(from_first_error(&log).as_bytes());
            lines.push(Line::bad(format!("starter {}", file.name), "does not build", said));
        }
    }
    Ok(lines)
}

/// Tries a lab's tests on its own code.
struct Checker {
    lab: &'static Lab,
    runner: TestRunner,
}

impl Checker {
    fn try_solution(&self, plan: &Plan) -> io::Result<Line> {
        let (mut accounts, mut has_a_leak) = (Vec::new(), false);
        self.runner.try_each(
            &self.lab.solved(Language::C, None),
            plan,
            None,
            |test, failure| {
                has_a_leak |= failure.kind() == Kind::Leak;
                accounts.push(account_of(self.lab, test, &failure));
                ControlFlow::Continue(())
            },
        )?;
        let (about, n_tests) = (format!("solution {}", plan.part.name), plan.tests().count());
        let leaks = if self.lab.fails_leaks { ", and leaks nothing" } else { "" };
        Ok(match accounts.len() {
            0 if n_tests == 1 => Line::good(about, format!("passes its one test{leaks}")),
            0 => Line::good(about, format!("passes its {n_tests} tests{leaks}")),
            count => {
                accounts.truncate(MOST_ACCOUNTS);
                accounts.extend(
                    (count > MOST_ACCOUNTS).then(|| format!("It failed {count} tests in all.")),
                );
                accounts
                    .extend((has_a_leak && self.lab.fails_leaks).then(|| ABOUT_LEAKS.to_owned()));
                Line::bad(about, "fails", accounts.join("\n"))
            }
        })
    }

    fn try_starter(&self, plan: &Plan) -> io::Result<Line> {
        let (starter, about) = (self.lab.unsolved(), format!("starter {}", plan.part.name));
        if has_no_start(self.lab, plan.part) {
            return Ok(Line::good(about, "is for the student to make"));
        }
        Ok(match self.first_failure(&starter, plan, None)? {
            Some((_, Some(account))) => Line::bad(about, "does not build", account),
            Some((label, None)) => match listed(self.lab.supplied_functions(plan.part)).as_str() {
                "" => Line::good(about, format!("fails {label}")),
                names => {
                    Line::good(about, format!("fails {label}, and supplies the solution's {names}"))
                }
            },
            None => {
                let path = self.lab.path_of(&format!("starter/{}", plan.part.file()));
                Line::bad(
                    about,
                    "passes",
                    format!("{} passes every test. Add one that it fails.", path.display()),
                )
            }
        })
    }

    /// Says which other files of the starter would pass as this part, however they are worded.
    fn other_answers(&self, plan: &Plan) -> io::Result<Vec<String>> {
        let mut answers = Vec::new();
        for (path, text) in self.lab.other_versions(plan.part) {
            if self.first_failure(&self.lab.unsolved_but(plan.part, text), plan, None)?.is_none() {
                answers
                    .push(format!("{path} passes every test of {}; take it out", plan.part.name));
            }
        }
        Ok(answers)
    }

    /// A student's own tests are no transcripts, so they count only for a fault in themselves.
    fn try_fault(&self, fault: &KnownFault, plans: &[Plan]) -> io::Result<Line> {
        let (code, about) =
            (self.lab.solved(Language::C, Some(fault)), format!("fault {}", fault.name));
        let path = self.lab.path_of(&format!("faults/{}", fault.name));
        let is_changed =
            |plan: &Plan| fault.files.iter().any(|file| plan.part.files.contains(&file.name));
        let mut plans: Vec<&Plan> = plans.iter().collect();
        plans.retain(|plan| {
            !plan.part.is_own_tests() || (is_changed(plan) && fault.files.len() == 1)
        });
        plans.sort_by_key(|plan| !is_changed(plan));
        for plan in plans {
            match self.first_failure(&code, plan, Some(fault))? {
                None => {}
                Some((_, Some(account))) => {
                    return Ok(Line::bad(
                        about,
                        "does not build",
                        format!("{}: {account}", path.display()),
                    ));
                }
                Some((label, None)) => {
                    return Ok(Line::good(about, format!("is caught by {label}")));
                }
            }
        }
        let problem = format!("{} passes every transcript. Add one that it fails.", path.display());
        Ok(Line::bad(about, "is not caught", problem))
    }

    /// The label of the first test that fails, and what was said if that is because it did not build.
    fn first_failure(
        &self,
        code: &Submission,
        plan: &Plan,
        fault: Option<&KnownFault>,
    ) -> io::Result<Option<(String, Option<String>)>> {
        let mut first = None;
        self.runner.try_each(code, plan, fault, |test, failure| {
            // No student would fail for that.
            if let Symptom::File { fault: FileFault::Uncompared { .. }, .. } = failure.symptom {
                return ControlFlow::Continue(());
            }
            let said =
                format!("{}\n{}", reason(&failure), without_advice(&failure)).trim_end().to_owned();
            first = Some((test.label.clone(), (failure.kind() == Kind::Build).then_some(said)));
            ControlFlow::Break(())
        })?;
        Ok(first)
    }
}

impl fmt::Display for LabCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Line { about, result, problem } in &self.lines {
            let mark = if problem.is_empty() { "ok     " } else { "PROBLEM" };
            writeln!(f, "{mark} {}", printable(format!("{about} {result}").as_bytes()))?;
            problem.lines().try_for_each(|line| writeln!(f, "        {line}"))?;
        }
        match self.lines.iter().filter(|line| !line.problem.is_empty()).count() {
            0 => writeln!(f, "The lab is ready."),
            1 => writeln!(f, "The lab has 1 problem."),
            count => writeln!(f, "The lab has {count} problems."),
        }
    }
}
