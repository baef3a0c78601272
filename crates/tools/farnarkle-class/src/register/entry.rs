//! One row of the results: a person or an upload, and the work that it is marked on.

use crate::decisions::{Change, Decision};

/// One line of the results: a person, a group's work, or work whose owner is not known.
#[derive(Debug, Default)]
pub struct Entry {
    /// Their folder's name, or else what the roster calls them. No other entry has it.
    pub name: String,
    /// Their name on the roster, if it gives one.
    pub full_name: Option<String>,
    /// The member of the class whose work is marked.
    pub upload: Option<usize>,
    /// Whether that is their lab partner's or their group's.
    pub is_shared: bool,
    /// Where their report goes in a zip of feedback.
    pub feedback_path: String,
    /// What a tutor should know.
    pub notes: Vec<String>,
    /// Their place in the roster's list of people.
    pub(crate) person: Option<usize>,
    pub(crate) role: Role,
    /// Whether that work is more than the starter.
    pub(crate) has_attempts: bool,
    /// Whether some note needs the tutor's attention.
    pub(super) has_warning: bool,
    pub(crate) is_held_for_its_cell: bool,
    pub(super) is_late: bool,
    /// Why the mark is not certain.
    pub(super) holds: Vec<String>,
    pub(super) decided: Decided,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Student,
    /// The work of a Moodle group, whose members have entries of their own.
    Group,
    /// One of those members.
    InGroup,
    /// Work that counts for nobody, until the tutor says whose it is.
    Unowned,
    /// Work that counts for nobody, and is not meant to.
    SetAside,
}

/// What the tutor did to a mark.
#[derive(Clone, Debug, Default)]
pub(super) struct Decided {
    mark: Option<f64>,
    changes: Vec<Change>,
    sentences: Vec<String>,
    /// Whether some of it is for this person alone, and not for all who share the work.
    is_personal: bool,
}

impl Entry {
    /// Why no mark can be given yet, if that is so.
    pub fn held(&self) -> Option<String> {
        (!self.holds.is_empty()).then(|| self.holds.join("; "))
    }

    /// Whether this is one of the reasons why it is held.
    pub fn is_held_for(&self, reason: &str) -> bool {
        self.holds.iter().any(|hold| hold == reason)
    }

    /// Whether it is held because the gradebook has another number for it.
    pub fn is_held_for_its_cell(&self) -> bool {
        self.is_held_for_its_cell
    }

    /// Whether the platform says that the work was late.
    pub fn is_late(&self) -> bool {
        self.is_late
    }

    /// False for a group's work, whose members are listed too, and for work that counts for nobody.
    pub fn is_a_student(&self) -> bool {
        matches!(self.role, Role::Student | Role::InGroup)
    }

    /// Whether a tutor should look at it before the marks go out.
    pub fn is_flagged(&self) -> bool {
        self.has_warning || !self.holds.is_empty()
    }

    /// Whether there is no work to mark, and the tutor has given no mark either. That may be an absence,
    /// an extension or a lost upload, and only the tutor can tell which.
    pub fn is_absent(&self) -> bool {
        !self.has_attempts && self.holds.is_empty() && !self.has_decided_mark()
    }

    pub(crate) fn has_mark(&self) -> bool {
        self.holds.is_empty() && !self.is_absent()
    }

    /// The mark after the tutor's decisions, given what the work `earned`. Someone who is held or
    /// absent has none.
    pub fn mark(&self, earned: f64) -> Option<f64> {
        self.has_mark().then(|| self.provisional_mark(earned))
    }

    /// What the mark would be, if nothing were in doubt.
    pub fn provisional_mark(&self, earned: f64) -> f64 {
        let start = self.decided.mark.unwrap_or(earned);
        self.decided.changes.iter().fold(start, |mark, change| change.applied_to(mark))
    }

    /// The tutor's decisions and notes, in words that are meant for the student too.
    pub fn decisions(&self) -> &[String] {
        &self.decided.sentences
    }

    pub(crate) fn has_decided_mark(&self) -> bool {
        self.decided.mark.is_some()
    }

    pub(super) fn is_given_zero(&self) -> bool {
        self.decided.mark == Some(0.0)
    }

    /// Whether something was decided about them alone, and not about all who share their work.
    pub(crate) fn has_personal_decision(&self) -> bool {
        self.decided.is_personal
    }

    /// Whether the platform has an upload for them: their own, or their group's.
    pub(super) fn has_own_upload(&self) -> bool {
        self.upload.is_some() && (!self.is_shared || self.role == Role::InGroup)
    }

    pub(crate) fn hold(&mut self, why: String) {
        if !self.holds.contains(&why) {
            self.holds.push(why);
        }
    }

    pub(super) fn flag(&mut self, note: String) {
        self.has_warning = true;
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A mark from the tutor ends a hold, unless there is still nobody to give it to.
    pub(super) fn decide(&mut self, decision: &Decision, is_personal: bool) {
        let decided = &mut self.decided;
        decided.is_personal |= is_personal && !decision.is_blank();
        if let Some(mark) = decision.mark {
            (decided.mark, decided.changes) = (Some(mark), Vec::new());
            decided.sentences.push(format!("the tutor set the mark to {mark}"));
            if self.role != Role::Unowned {
                self.holds.clear();
            }
        }
        if let Some(change) = decision.change {
            decided.changes.push(change);
            decided.sentences.push(format!("the tutor changed the mark by {change}"));
        }
        if !decision.note.is_empty() {
            decided.sentences.push(decision.note.clone());
        }
    }
}

impl Decided {
    /// Puts what was decided about shared work before whatever is decided here.
    pub(super) fn follow(&mut self, mut shared: Decided) {
        shared.changes.append(&mut self.changes);
        shared.sentences.append(&mut self.sentences);
        *self = shared;
    }
}
