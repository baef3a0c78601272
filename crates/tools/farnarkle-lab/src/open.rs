//! Finding a lab: in a folder, in a handout, or among those that are shipped.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use farnarkle_cc::cause_of;
use farnarkle_transcript::text_of;
use include_dir::{Dir, include_dir};

use crate::files::{DESCRIPTION, Files};
use crate::handout::{HANDOUT, POINTER};
use crate::load::load;
use crate::{Lab, LabError};

static LABS: Dir = include_dir!("$CARGO_MANIFEST_DIR/labs");
static SHIPPED: [(&str, OnceLock<Lab>); 2] =
    [("farnarkle", OnceLock::new()), ("moo", OnceLock::new())];

impl Lab {
    /// The lab in this folder, or else the shipped lab of this name.
    pub fn open(lab: &Path) -> Result<&'static Lab, LabError> {
        let is_description = lab.file_name() == Some(DESCRIPTION.as_ref()) && lab.is_file();
        if let Some(folder) = lab.parent().filter(|_| is_description) {
            return Lab::in_folder(if folder == Path::new("") { Path::new(".") } else { folder });
        } else if lab.join(DESCRIPTION).symlink_metadata().is_ok() {
            return Lab::in_folder(lab);
        } else if let Some(shipped) = lab.to_str().and_then(Lab::shipped) {
            return Ok(shipped);
        }
        Lab::handed_out_in(lab)?.ok_or_else(|| {
            let names = SHIPPED.each_ref().map(|(name, _)| *name).join(" or ");
            let why = format!("expected a folder with a {DESCRIPTION} in it, or {names}");
            LabError::new(lab, why)
        })
    }

    /// The lab that everything is for unless another is named.
    pub fn farnarkle() -> &'static Lab {
        Lab::shipped("farnarkle").expect("it is shipped")
    }

    /// The lab that a student's folder says it is for, if it says. The student can change that.
    pub fn handed_out_in(folder: &Path) -> Result<Option<&'static Lab>, LabError> {
        let handout = folder.join(HANDOUT);
        let pointer = handout.join(POINTER);
        if handout.join(DESCRIPTION).is_file() {
            return Lab::in_folder(&handout).map(Some);
        } else if !pointer.is_file() {
            return Ok(None);
        }
        let name = fs::read(&pointer).map_err(|error| LabError::new(&pointer, cause_of(&error)))?;
        let lab = Lab::shipped(text_of(&name).trim());
        lab.map(Some)
            .ok_or_else(|| LabError::new(pointer, "this farnarkle has no lab of that name"))
    }

    fn shipped(name: &str) -> Option<&'static Lab> {
        let (_, lab) = SHIPPED.iter().find(|(shipped, _)| *shipped == name)?;
        let folder = LABS.get_dir(name)?;
        Some(lab.get_or_init(|| {
            load(Files::shipped(folder), None).expect("a test loads each shipped lab")
        }))
    }

    fn in_folder(folder: &Path) -> Result<&'static Lab, LabError> {
        let lab = load(Files::read(folder)?, Some(folder.to_owned()))?;
        Ok(Box::leak(Box::new(lab)))
    }
}
