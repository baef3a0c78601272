//! Why a test failed: a symptom, a cause if one was shown, and the evidence. All of it is data, which
//! `words` puts into English.

pub(crate) mod cause;
pub(crate) mod diagnosis;
pub(crate) mod evidence;
pub(crate) mod sanitizer;
pub(crate) mod symptom;

use farnarkle_cc::{Place, Warning};
use serde::{Deserialize, Serialize};

use self::cause::{Cause, Clue};
use self::evidence::{Evidence, Run};
use self::symptom::{Kind, Symptom};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) symptom: Symptom,
    pub(crate) cause: Option<Cause>,
    pub(crate) evidence: Evidence,
    /// A later test of the part that showed more: its label, and its failure.
    pub(crate) see_also: Option<Box<(String, Failure)>>,
}

/// How much a failure shows, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    NotBuilt,
    ExplainedCrash,
    Explained,
    Unexplained,
}

/// The best thing that is known of a failure. Two that have the same need only one explanation.
#[derive(PartialEq)]
enum Root<'a> {
    Constants(&'a [(String, u32, u32)]),
    Clue(&'a Clue),
    Line(&'a Place),
    Cause(&'a Cause),
}

impl Failure {
    pub(crate) fn new(symptom: Symptom) -> Failure {
        Failure { symptom, cause: None, evidence: Evidence::default(), see_also: None }
    }

    pub(crate) fn seen_in(mut self, run: Run) -> Failure {
        self.evidence.run = Some(run);
        self
    }

    pub(crate) fn caused_by(self, cause: Cause) -> Failure {
        Failure { cause: Some(cause), ..self }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.cause {
            Some(Cause::NoValue) => Kind::NoValue,
            Some(Cause::Diagnosed { .. }) if self.symptom.diagnosis().is_none() => Kind::Crash,
            _ => self.symptom.kind(),
        }
    }

    pub(crate) fn clue(&self) -> Option<&Clue> {
        self.evidence.code.as_ref()?.clue.as_ref()
    }

    /// The compiler's warnings that could explain it. A near miss needs no such explanation.
    pub(crate) fn serious_warnings(&self) -> Vec<&Warning> {
        let warnings = self.evidence.code.iter().flat_map(|code| &code.warnings);
        warnings.filter(|warning| !warning.is_minor && !self.symptom.is_near_miss()).collect()
    }

    /// Whether the runs or the student's code show something of why it failed.
    pub(crate) fn has_a_lead(&self) -> bool {
        self.clue().is_some()
            || match &self.cause {
                Some(Cause::Diagnosed { diagnosis, quotes, is_unset }) => {
                    *is_unset || !quotes.is_empty() || !diagnosis.dcc_said.is_empty()
                }
                Some(_) => true,
                None => self.symptom.has_a_lead(),
            }
    }

    /// Whether other constants are the best explanation. A compiler's message or a crash's line is better.
    pub(crate) fn is_put_down_to_constants(&self) -> bool {
        let has_better =
            self.kind() == Kind::Build || (self.kind() == Kind::Crash && self.has_a_lead());
        !self.evidence.blamed_constants.is_empty() && !has_better
    }

    pub(crate) fn rank(&self) -> Rank {
        match (self.kind(), self.has_a_lead() || self.is_put_down_to_constants()) {
            (Kind::Build, _) => Rank::NotBuilt,
            (Kind::Crash, true) => Rank::ExplainedCrash,
            (_, true) => Rank::Explained,
            (_, false) => Rank::Unexplained,
        }
    }

    /// Whether it has the same cause as an `earlier` one, or else the very same symptom.
    pub(crate) fn is_same_as(&self, earlier: &Failure) -> bool {
        match (self.root(), earlier.root()) {
            (None, None) if self.evidence.follows_a_timeout => {
                earlier.evidence.follows_a_timeout && self.symptom == earlier.symptom
            }
            (None, None) => self.symptom.is_same_as(&earlier.symptom),
            (root, other) => root == other,
        }
    }

    /// Whether it is known well enough to be told from every other failure.
    pub(crate) fn is_pinned_down(&self) -> bool {
        self.has_a_lead() && self.is_same_as(self)
    }

    fn root(&self) -> Option<Root<'_>> {
        if self.is_put_down_to_constants() {
            return Some(Root::Constants(&self.evidence.blamed_constants));
        }
        match (self.clue(), &self.cause) {
            (Some(clue), _) if !matches!(clue, Clue::CallsExit(_)) => Some(Root::Clue(clue)),
            (_, Some(Cause::Diagnosed { diagnosis, .. })) => {
                diagnosis.place.as_ref().map(Root::Line)
            }
            (_, Some(Cause::StoppedAt(_)) | None) => None,
            (_, Some(cause)) => Some(Root::Cause(cause)),
        }
    }
}
