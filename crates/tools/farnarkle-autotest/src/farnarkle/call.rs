//! A test that a tutor has added to a scheme.

use std::ops::Range;
use std::path::{Path, PathBuf};

use farnarkle_core::{Tiles, lab_board};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_submission::Exercise;
use farnarkle_transcript::Recording;

/// A transcript of one of the lab's programs, to be run on each student's build of it.
#[derive(Clone, Debug)]
pub(crate) struct OwnTest {
    pub(crate) label: String,
    pub(crate) exercise: Exercise,
    pub(crate) recording: Recording,
    pub(crate) secret: Option<Tiles>,
    pub(super) path: PathBuf,
    /// Where the scheme's text names the file.
    pub(super) written_at: Range<usize>,
}

impl OwnTest {
    /// The command is never run. It says only which program this is, and what a game's secret is.
    pub(super) fn load(
        path: &Path,
        exercise: Exercise,
        written_at: Range<usize>,
    ) -> Result<OwnTest, String> {
        let recording = Recording::load(path).map_err(|error| error.to_string())?;
        let command = recording.transcript().command;
        let program = exercise.program();
        if exercise == Exercise::Player {
            return Err("a player chooses its own guesses, so no transcript can test it".to_owned());
        } else if Path::new(&command[0]).file_name() != Some(program.as_ref()) {
            return Err(format!(
                "{exercise} is tested with {program}, and this transcript runs {}",
                command[0]
            ));
        }

        let words: Vec<&str> = command[1..].iter().flat_map(|word| word.splitn(2, '=')).collect();
        let secret = match (exercise, &words[..]) {
            (Exercise::Play, ["--hidden", tiles]) => {
                Some(lab_board().parse(tiles).map_err(|it| format!("--hidden: {it}"))?)
            }
            (Exercise::Play, ["--seed", seed]) => {
                let seed = seed.parse().map_err(|_| format!("--seed: {seed:?} is not a number"))?;
                Some(create_random_tiles(lab_board(), &mut generator(Some(seed))))
            }
            (Exercise::Play, _) => {
                return Err(
                    "its command must give the secret, with --hidden or --seed and no other flag"
                        .to_owned(),
                );
            }
            (Exercise::CountFarnarkles, ["--farnarkles-only"]) | (_, []) => None,
            _ => {
                return Err(format!(
                    "a student's {program} takes no flags, and this transcript has {}",
                    words[0]
                ));
            }
        };
        if exercise == Exercise::CountFarnarkles
            && String::from_utf8_lossy(&recording.transcript().stdout()).contains(" arkles")
        {
            return Err("this transcript shows arkles; record it with --farnarkles-only, or give it to count_arkles".to_owned());
        }
        let label = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(OwnTest { label, exercise, recording, secret, path: path.to_owned(), written_at })
    }
}
