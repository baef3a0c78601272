//! What the other tests of a part add to a failure.

use farnarkle_cc::{Place, Warning};
use farnarkle_lab::{Lab, Test};

use crate::failure::symptom::{Kind, Symptom};
use crate::failure::{Failure, Rank};
use crate::run::trial::{Caveat, Trial};

/// The tests of one part that have been run, in order.
#[derive(Default)]
pub(crate) struct Trials(pub(crate) Vec<(&'static Test, Trial)>);

impl Trials {
    /// Whether the test that this one repeats with other constants has failed, if there is one.
    pub(crate) fn original_failed(&self, test: &Test) -> Option<bool> {
        let (_, original) = self.0.iter().find(|(earlier, _)| test.is_like(earlier))?;
        Some(original.failure.is_some())
    }

    /// Whether an earlier test has run out of time just as this one has.
    pub(crate) fn has_timeout_like(&self, failure: &Failure) -> bool {
        matches!(failure.kind(), Kind::Endless | Kind::Waiting)
            && self.failures().any(|(_, earlier)| earlier.kind() == failure.kind())
    }

    /// Other constants are blamed for a failure only if the same passed with the usual ones.
    pub(crate) fn add(&mut self, lab: &Lab, test: &'static Test, mut trial: Trial) {
        let usual = lab.usual_variant();
        if let Some(Failure { evidence, .. }) = &mut trial.failure {
            let any_failed = self.failures().any(|(earlier, _)| earlier.variant == *usual);
            evidence.variant = test.variant.name().to_owned();
            evidence.is_a_repeat = self.original_failed(test) == Some(true);
            if !self.original_failed(test).unwrap_or(any_failed) {
                let changes = test.variant.changes_from(usual);
                evidence.blamed_constants =
                    changes.map(|(name, old, new)| (name.to_owned(), old, new)).collect();
            }
        }
        let is_known = |caveat: &Caveat| match caveat {
            Caveat::Leak(leak, _) => self.has_shown_a_leak_at(&leak.place),
            _ => false,
        };
        trial.caveats.retain(|caveat| !is_known(caveat));
        self.0.push((test, trial));
    }

    fn has_shown_a_leak_at(&self, place: &Option<Place>) -> bool {
        let open = self.0.iter().filter(|(test, _)| !test.is_hidden);
        let mut caveats = open.flat_map(|(_, trial)| &trial.caveats);
        caveats.any(|caveat| matches!(caveat, Caveat::Leak(leak, _) if leak.place == *place))
    }

    /// Adds the compiler's `warnings` to the first test that its student can see, unless a failure shows them.
    pub(crate) fn warn_if_passing(&mut self, warnings: Vec<Warning>) {
        if warnings.is_empty() || self.failures().any(|(test, _)| !test.is_hidden) {
            return;
        }
        let is_shown =
            |test: &Test| !test.is_hidden && (test.weight > 0.0 || test.is_a_condition());
        if let Some((_, trial)) = self.0.iter_mut().find(|(test, _)| is_shown(test)) {
            trial.caveats.push(Caveat::Compiler(warnings));
        }
    }

    /// The first failure is the one that gets read, so it points to any later one that shows more.
    /// What is found with other constants may hold only for those, so it is not passed on.
    pub(crate) fn point_to_the_best(&mut self) {
        let mut failures = self.failures();
        let Some((first_test, first)) = failures.next() else { return };
        // A mere pattern adds little to a compiler's warning.
        let shows_more = |failure: &Failure| {
            let has_pattern =
                matches!(&failure.symptom, Symptom::Farnarkle(it) if it.pattern().is_some());
            (failure.rank() < Rank::Unexplained && failure.rank() != Rank::NotBuilt)
                || (has_pattern && first.serious_warnings().is_empty())
        };
        let best = failures
            .filter(|(test, failure)| {
                !test.is_hidden && test.variant == first_test.variant && shows_more(failure)
            })
            .min_by_key(|(_, failure)| failure.rank())
            .filter(|_| first.rank() == Rank::Unexplained)
            .map(|(test, failure)| Box::new((test.label.clone(), failure.clone())));
        if let Some(first) = self.0.iter_mut().find_map(|(_, trial)| trial.failure.as_mut()) {
            first.see_also = best;
        }
    }

    pub(crate) fn failures(&self) -> impl Iterator<Item = (&'static Test, &Failure)> {
        self.0.iter().filter_map(|(test, trial)| Some((*test, trial.failure.as_ref()?)))
    }
}
