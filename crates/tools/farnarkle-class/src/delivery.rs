//! Who gets a report, and whether the platform will deliver it.

use crate::register::entry::Role;
use crate::{Entry, Layout, canvas, names};

impl Entry {
    /// Whether it has a report to send back. A Moodle group gets one between them, so that waits
    /// while any of its members, among `all` the entries, is held.
    pub fn gets_feedback(&self, all: &[Entry]) -> bool {
        self.has_mark()
            && match self.role {
                Role::Student => true,
                Role::Group => !self.group_waits(all),
                Role::InGroup => self.has_personal_decision() || self.group_waits(all),
                Role::Unowned | Role::SetAside => false,
            }
    }

    fn group_waits(&self, all: &[Entry]) -> bool {
        let is_member = |other: &&Entry| other.role == Role::InGroup && other.upload == self.upload;
        all.iter().filter(is_member).any(|member| member.held().is_some())
    }

    /// Whether a `platform` would pass over its report. Each goes by the numbers in the report's name.
    pub fn is_undeliverable_by(&self, platform: Layout) -> bool {
        match platform {
            Layout::Moodle => !names::moodle(&self.feedback_path).is_some_and(|it| it.has_number()),
            Layout::Canvas => !canvas::names_an_upload(&self.feedback_path),
            Layout::Folders | Layout::Git | Layout::Give => false,
        }
    }
}
