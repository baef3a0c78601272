//! Who a confined program runs as, when we are root and there is no Landlock.
//!
//! Root owns the marks, so it can write them even with no capabilities. Compilers and programs
//! therefore become two users who own nothing else, and who share a group. A compiler owns the folder
//! that it builds in, and a program can only read what was built.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::sync::LazyLock;

use walkdir::WalkDir;

use crate::{Guard, Job, platform};

// These need no account. They lie just below nobody, where systems give out no ids.
const COMPILER: u32 = 65533;
const PROGRAM: u32 = 65532;
const GROUP: u32 = 65533;
const ROOT: u32 = 0;

static IS_CHANGED: LazyLock<bool> = LazyLock::new(|| {
    rustix::process::geteuid().is_root()
        && !platform::offers(Guard::Files)
        && platform::can_become(COMPILER, GROUP)
});

/// Whether confined programs run as another user.
pub(crate) fn is_changed() -> bool {
    *IS_CHANGED
}

/// Gives a job its user, and gives that user its folder. `None` means that it runs as we do.
pub(crate) fn assign(job: &mut Job) -> io::Result<Option<u32>> {
    let sandbox = job.sandbox.as_ref().filter(|sandbox| is_changed() && !sandbox.is_ours);
    let Some(sandbox) = sandbox else { return Ok(None) };
    let program = Path::new(job.command.get_program());
    check_way_to(&sandbox.writable)?;
    let is_open = |path: &Path| check_way_to(path).is_ok();
    let (user, mode) = if !sandbox.builds {
        check_way_to(program)?;
        (PROGRAM, 0o700)
    } else if is_open(program) && sandbox.readable.iter().all(|path| is_open(path)) {
        (COMPILER, 0o750)
    } else {
        // rustup installs under /root. A compiler only reads the student's code, and runs none of it.
        (ROOT, 0o750)
    };
    for entry in WalkDir::new(&sandbox.writable) {
        lchown(entry?.path(), Some(user), Some(GROUP))?;
    }
    fs::set_permissions(&sandbox.writable, Permissions::from_mode(mode))?;
    job.command.uid(user).gid(GROUP);
    Ok(Some(user))
}

/// Fails if a folder on the way to `path` is closed to our users.
fn check_way_to(path: &Path) -> io::Result<()> {
    let Ok(path) = path.canonicalize() else { return Ok(()) };
    for folder in path.ancestors().skip(1) {
        let metadata = folder.metadata()?;
        let may_enter = if metadata.gid() == GROUP { 0o010 } else { 0o001 };
        if metadata.mode() & may_enter == 0 {
            return Err(io::Error::other(format!(
                "students' code runs as an unprivileged user here, who cannot enter {folder:?}; \
                 keep TMPDIR, and any ready-made player, in a folder that every user can enter"
            )));
        }
    }
    Ok(())
}
