//! Running the tests on the lab's own solution. If that fails, the lab or the machine is at fault,
//! and no student is marked.

use std::collections::hash_map::Entry;
use std::io;
use std::ops::ControlFlow;
use std::sync::PoisonError;

use farnarkle_lab::{KnownFault, Language, Submission};

use super::Tester;
use super::plan::{Plan, Planned};
use super::runs::unbuilt;
use crate::failure::Failure;

impl Tester {
    /// Fails unless the solution passes. A handout has none.
    pub(super) fn check_solution(&self, plan: &Plan, language: Language) -> io::Result<()> {
        if self.lab.is_handout {
            return Ok(());
        }
        let mut known = plan.solution.lock().unwrap_or_else(PoisonError::into_inner);
        let account = match known.entry(language) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.failure_of_solution(plan, language)?),
        };
        account.as_ref().map_or(Ok(()), |account| Err(self.refusal(&plan.part.name, account)))
    }

    /// The error for a part of the solution that fails.
    pub(super) fn refusal(&self, part: &str, account: &str) -> io::Error {
        let advice = "check --cc, --allow-read, the limits and ulimit -a";
        io::Error::other(match self.lab.folder() {
            None => format!(
                "nobody was marked, because our own correct {part} fails with this compiler and these \
                 limits; {advice}. {account}"
            ),
            Some(folder) => format!(
                "nobody was marked, because the lab's own solution fails {part}; run `farnarkle lab check {}`, \
                 and {advice}. {account}",
                folder.display()
            ),
        })
    }

    fn failure_of_solution(&self, plan: &Plan, language: Language) -> io::Result<Option<String>> {
        let mut account = None;
        self.try_each(&self.lab.solved(language, None), plan, None, |planned, mut failure| {
            // On Gradescope, a student reads this.
            if planned.test.is_hidden {
                failure = Failure::new(failure.symptom(), String::new());
            }
            account = Some(self.account_of(planned, &failure));
            ControlFlow::Break(())
        })?;
        Ok(account)
    }

    pub(super) fn account_of(&self, planned: &Planned, failure: &Failure) -> String {
        let (label, path) = (&planned.test.label, self.lab.path_of(&planned.test.path));
        let place =
            self.lab.folder().map(|_| format!(", from {}", path.display())).unwrap_or_default();
        format!("It failed {label} ({}){place}.\n{}", failure.reason, failure.account())
            .trim_end()
            .to_owned()
    }

    /// Runs the lab's own tests on some of its own code, with no search for causes. Each failure goes
    /// to `each`. With a `fault`, that is in the other files of every program too.
    pub(super) fn try_each(
        &self,
        code: &Submission,
        plan: &Plan,
        fault: Option<&KnownFault>,
        mut each: impl FnMut(&Planned, Failure) -> ControlFlow<()>,
    ) -> io::Result<()> {
        for stages in plan.stages.chunk_by(|one, next| one.variant == next.variant) {
            let mut build = self.builder.start(code, plan.part, &stages[0].variant);
            for stage in stages {
                let program = match build.link(stage.line, stage.fault.or(fault))? {
                    Ok(program) => program,
                    Err(failure) => {
                        let _ = each(&stage.tests[0], unbuilt(&failure));
                        return Ok(());
                    }
                };
                for planned in stage.tests.iter().filter(|planned| !planned.is_added) {
                    let setup = self.setup(&program, code, &planned.test);
                    if let Some(failure) = planned.check.verdict(&mut build, setup)?.failure
                        && each(planned, failure).is_break()
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
