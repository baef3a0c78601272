//! Systems other than Linux have the limits, but no confinement. Memory is judged only once the program
//! has ended, and all of its time on the clock counts as waiting.

use std::io;
use std::path::Path;

use rustix::process::Pid;

use crate::Guard;
use crate::limits::Usage;
use crate::sandbox::Sandbox;

pub(crate) const SYSTEM: &[&str] = &["/"];

pub(crate) fn offers(_guard: Guard) -> bool {
    false
}

pub(crate) struct Guards;

impl Guards {
    pub(crate) fn prepare(_sandbox: Option<&Sandbox>) -> io::Result<Guards> {
        Ok(Guards)
    }

    pub(crate) fn enter(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn group_usage(_group: Pid) -> Usage {
    Usage::default()
}

pub(crate) fn can_become(_user: u32, _group: u32) -> bool {
    false
}

pub(crate) fn memory_kills() -> Option<u64> {
    None
}

pub(crate) fn whole_memory() -> Option<u64> {
    None
}

pub(crate) fn can_run_programs_in(_folder: &Path) -> bool {
    true
}

pub(crate) fn is_group_busy(_group: Pid) -> bool {
    false
}

pub(crate) fn is_reading(_group: Pid) -> bool {
    false
}
