//! Running the tests on the lab's own solution. If that fails, the lab or the machine is at fault,
//! and no student is marked.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use farnarkle_lab::{KnownFault, Language, Submission};

use super::Tester;
use super::plan::{Plan, Planned};
use super::runs::unbuilt;
use crate::failure::Failure;

/// How long the solution took over each test, by its label.
pub(super) type Times = Arc<HashMap<String, Duration>>;

impl Tester {
    /// Fails unless the solution passes. A handout has none, so it has no times either.
    pub(super) fn check_solution(&self, plan: &Plan, language: Language) -> io::Result<Times> {
        if self.lab.is_handout {
            return Ok(Times::default());
        }
        let mut known = plan.solution.lock().unwrap_or_else(PoisonError::into_inner);
        let result = match known.entry(language) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.time_solution(plan, language)?),
        };
        result.clone().map_err(|account| self.refusal(&plan.part.name, &account))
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

    fn time_solution(&self, plan: &Plan, language: Language) -> io::Result<Result<Times, String>> {
        let (mut times, mut account) = (HashMap::new(), None);
        self.try_each(
            &self.lab.solved(language, None),
            plan,
            None,
            |planned, result| match result {
                Ok(time) => {
                    times.insert(planned.test.label.clone(), time);
                    ControlFlow::Continue(())
                }
                Err(mut failure) => {
                    // On Gradescope, a student reads this.
                    if planned.test.is_hidden {
                        failure = Failure::new(failure.reason, String::new());
                    }
                    account = Some(self.account_of(planned, &failure));
                    ControlFlow::Break(())
                }
            },
        )?;
        Ok(account.map_or(Ok(Arc::new(times)), Err))
    }

    pub(super) fn account_of(&self, planned: &Planned, failure: &Failure) -> String {
        let (label, path) = (&planned.test.label, self.lab.path_of(&planned.test.path));
        let place =
            self.lab.folder().map(|_| format!(", from {}", path.display())).unwrap_or_default();
        format!("It failed {label} ({}){place}.\n{}", failure.reason, failure.account())
            .trim_end()
            .to_owned()
    }

    /// Runs the lab's own tests on some of its own code, with no search for causes. Each test's time, or
    /// its failure, goes to `each`. With a `fault`, that is in the other files of every program too.
    pub(super) fn try_each(
        &self,
        code: &Submission,
        plan: &Plan,
        fault: Option<&KnownFault>,
        mut each: impl FnMut(&Planned, Result<Duration, Failure>) -> ControlFlow<()>,
    ) -> io::Result<()> {
        for stages in plan.stages.chunk_by(|one, next| one.variant == next.variant) {
            let mut build = self.builder.start(code, plan.part, &stages[0].variant);
            for stage in stages {
                let program = match build.link(stage.line, stage.fault.or(fault))? {
                    Ok(program) => program,
                    Err(failure) => {
                        let _ = each(&stage.tests[0], Err(unbuilt(&failure)));
                        return Ok(());
                    }
                };
                let setup = self.setup(&program, code);
                for planned in stage.tests.iter().filter(|planned| !planned.is_added) {
                    let clock = Instant::now();
                    let failure = planned.check.run(setup, None)?.failure;
                    if each(planned, failure.map_or(Ok(clock.elapsed()), Err)).is_break() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
