//! Running the tests on the lab's own solution. If that fails, the lab or the machine is at fault,
//! and no student is marked.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use farnarkle_cc::once;
use farnarkle_lab::{Lab, Language, STRUCTURE, Test};

use super::plan::Plan;
use super::runs::TestRunner;
use super::structure::error_in_solution;
use crate::failure::Failure;
use crate::student_view::withheld;
use crate::words::failure::{reason, without_advice};

/// How the solution failed, if it did.
type Account = Option<String>;

/// What is known of the solution so far. Each thing is tried only once.
pub(super) struct Solution {
    lab: &'static Lab,
    parts: HashMap<&'static str, Mutex<HashMap<Language, Account>>>,
    structure: OnceLock<Result<Account, String>>,
}

impl Solution {
    pub(super) fn of(lab: &'static Lab) -> Solution {
        let parts = lab.parts.iter().map(|part| (part.name.as_str(), Mutex::default())).collect();
        Solution { lab, parts, structure: OnceLock::new() }
    }

    /// Fails unless it passes these tests. A handout has no solution.
    pub(super) fn check_part(
        &self,
        runner: &TestRunner,
        plan: &Plan,
        language: Language,
    ) -> io::Result<()> {
        let (lab, name) = (self.lab, plan.part.name.as_str());
        let mut known = self.parts[name].lock().unwrap_or_else(PoisonError::into_inner);
        if !lab.is_handout && !known.contains_key(&language) {
            let mut account = None;
            runner.try_each(&lab.solved(language, None), plan, None, |test, failure| {
                account = Some(match test.is_hidden {
                    // On Gradescope, a student reads this.
                    true => headline(lab, test, &withheld(&failure)),
                    false => account_of(lab, test, &failure),
                });
                ControlFlow::Break(())
            })?;
            known.insert(language, account);
        }
        self.refuse_if(name, known.get(&language).unwrap_or(&None))
    }

    /// Fails unless its structure passes. One of our tests shows that of the shipped labs.
    pub(super) fn check_structure(&self, runner: &TestRunner) -> io::Result<()> {
        if self.lab.folder().is_none() || self.lab.is_handout {
            return Ok(());
        }
        self.refuse_if(STRUCTURE, once(&self.structure, || error_in_solution(runner, self.lab))?)
    }

    fn refuse_if(&self, part: &str, account: &Account) -> io::Result<()> {
        let Some(account) = account else { return Ok(()) };
        let advice = "check --cc, --allow-read, the limits and ulimit -a";
        Err(io::Error::other(match self.lab.folder() {
            None => format!(
                "nobody was marked, because our own correct {part} fails with this compiler and these \
                 limits; {advice}. {account}"
            ),
            Some(folder) => format!(
                "nobody was marked, because the lab's own solution fails {part}; run `farnarkle lab check {}`, \
                 and {advice}. {account}",
                folder.display()
            ),
        }))
    }
}

pub(crate) fn account_of(lab: &Lab, test: &Test, failure: &Failure) -> String {
    format!("{}\n{}", headline(lab, test, failure), without_advice(failure)).trim_end().to_owned()
}

fn headline(lab: &Lab, test: &Test, failure: &Failure) -> String {
    let place = lab.folder().map(|_| format!(", from {}", lab.path_of(&test.path).display()));
    format!("It failed {} ({}){}.", test.label, reason(failure), place.unwrap_or_default())
}
