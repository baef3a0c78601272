//! What older programs call, from when every class was doing the Farnarkle lab.

use std::io;
use std::path::{Path, PathBuf};

use farnarkle_lab::Lab;

use crate::{Class, Gradebook, Roster};

#[doc(hidden)]
impl Class {
    pub fn open(path: &Path, outputs: &[&PathBuf]) -> io::Result<Class> {
        Class::open_for(Lab::farnarkle(), path, outputs)
    }
}

#[doc(hidden)]
impl Roster {
    pub fn gradebook(&self, wanted: Option<&str>) -> io::Result<Gradebook<'_>> {
        self.gradebook_for(Lab::farnarkle(), wanted)
    }
}
