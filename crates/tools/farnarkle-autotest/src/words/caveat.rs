//! What is wrong with work that passed, and what could not be checked.

use farnarkle_submission::MissingCheck;

use super::diagnosis::in_full;
use super::failure::quoted;
use super::farnarkle::READS_AHEAD;
use crate::run::trial::Caveat;

const NO_TRACING: &str = "the check needs Linux, and permission to trace a process";

/// It follows `Warning: `.
pub(super) fn describe(caveat: &Caveat) -> String {
    let text = match caveat {
        Caveat::ReadsAhead => READS_AHEAD.to_owned(),
        Caveat::Leak(leak, quotes) => {
            format!("a leak, which costs no marks here.\n{}", in_full(leak, quotes))
        }
        Caveat::Compiler(warnings) => {
            quoted("the tests pass, but the compiler warns:", &Vec::from_iter(warnings))
        }
    };
    text.trim_end().to_owned()
}

/// A remark for a student.
pub(crate) fn not_checked(check: &MissingCheck) -> String {
    match check {
        MissingCheck::Memory(_) => {
            "memory was not checked, because this compiler's sanitizers do not work \
            here; marking will check it, so a pass here is no promise"
                .to_owned()
        }
        MissingCheck::Leaks => {
            format!(
                "leaks were not checked, because {NO_TRACING}; in marking a leak fails its test"
            )
        }
    }
}

/// Why no mark can be given.
pub(crate) fn cannot_mark(check: &MissingCheck) -> String {
    match check {
        MissingCheck::Memory(said) => format!(
            "no test was run, because this compiler's sanitizers do not work here, so a memory error \
             would pass. Install them: they come with gcc on Debian and Ubuntu, and are libasan and libubsan \
             on Fedora, and libclang-rt-dev or compiler-rt for clang. They cannot start under ulimit -v. To \
             go on without them, add -fno-sanitize=all to --cc. A trial said:\n{}",
            said.trim_end()
        ),
        MissingCheck::Leaks => format!(
            "no test was run, because a leak should fail its test, and leaks cannot be found here: \
             {NO_TRACING}, which docker run gives with --cap-add SYS_PTRACE"
        ),
    }
}
