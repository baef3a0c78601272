//! What a student's source and object files add to a failure. Each clue is something that was seen.

use farnarkle_cc::{File, Warning, listed};
use farnarkle_lab::{Part, Submission};
use farnarkle_submission::Evidence;
use farnarkle_transcript::printable;

use crate::failure::{Failure, Fault};

const MOST_WARNINGS: usize = 4;
/// A shorter piece of a string could be in any line of output.
const SHORTEST_TEXT: usize = 3;
/// A number and some punctuation can stand between a piece of a string and the slip in it.
const NEAR: usize = 6;

pub(super) struct Clues<'a> {
    pub(super) submission: &'a Submission,
    pub(super) part: &'a Part,
    pub(super) evidence: &'a Evidence,
}

impl Clues<'_> {
    pub(super) fn add_to(&self, mut failure: Failure) -> Failure {
        let Some(file) = self.submission.c_file_of(self.part) else { return failure };
        let is_wrong_output = matches!(failure.fault, Fault::Answer | Fault::Stderr);
        if let Some(cause) = self.shell_command(file, &failure).filter(|_| is_wrong_output) {
            failure = failure.caused_by(cause);
        } else if let Some(source) =
            source_of_stray_text(file, &failure).filter(|_| is_wrong_output)
        {
            failure.lead += &source;
            (failure.identity, failure.hint) = (source, String::new());
        } else if let Some(cause) = self.missing_calls(file, &failure) {
            let lead = std::mem::take(&mut failure.lead);
            failure = failure.caused_by(cause);
            failure.lead += &lead;
        } else if failure.stops_early || matches!(failure.fault, Fault::Quit | Fault::Status(_)) {
            failure.lead += &self.call_of_exit(file).unwrap_or_default();
        }

        let (minor, major) = self.evidence.warnings.iter().partition::<Vec<_>, _>(|it| it.is_minor);
        failure.asides +=
            &described("The compiler also warns, though this may not matter:", &minor);
        if failure.is_near_miss {
            failure.asides += &described("The compiler warns:", &major);
        } else if !major.is_empty() {
            failure.warnings = described("The compiler warns:", &major);
        }
        failure
    }

    fn uses(&self, name: &str) -> bool {
        self.evidence.uses.as_ref().is_some_and(|uses| uses.contains(name))
    }

    /// The shell names itself at the start of a complaint.
    fn shell_command(&self, file: &File, failure: &Failure) -> Option<String> {
        let place = file.first_use("system").filter(|_| self.uses("system"))?;
        let is_the_shells = failure.run.contains("    sh: ") || failure.run.contains("TERM ");
        is_the_shells.then(|| {
            format!(
                "system, at {place}, runs another program, and that printed an error. Commands such as pause and \
                 cls exist only on Windows.\n    {}",
                file.line(place.line)
            )
        })
    }

    /// The functions that the lab supplies finished, that the solution's file calls, and that this never does.
    fn missing_calls(&self, file: &File, failure: &Failure) -> Option<String> {
        let lab = self.submission.lab();
        let solution = lab.solution_file(&self.part.file).filter(|_| !lab.is_handout)?;
        let is_unexplained = failure.lead.is_empty()
            && matches!(failure.fault, Fault::Answer | Fault::Endless | Fault::Flood);
        if !(is_unexplained || failure.fault == Fault::NoValue) || !file.has_function("main") {
            return None;
        }
        let uses = self.evidence.uses.as_ref()?;
        let mut names = lab.given_names();
        names.retain(|&name| {
            solution.first_use(name).is_some() && !uses.contains(name) && !file.has_function(name)
        });
        let is_one_file = lab.habits().is_one_file_edition(file);
        (!names.is_empty() && !is_one_file).then(|| {
            format!("{} never calls {}, which the lab gives it.", file.name, listed(names))
        })
    }

    fn call_of_exit(&self, file: &File) -> Option<String> {
        let place =
            file.first_use("exit").filter(|_| self.uses("exit") && !self.part.has_main())?;
        Some(format!(
            "exit ends the whole program, and it is called at {place}:\n    {}\n",
            file.line(place.line)
        ))
    }
}

/// The one line whose string has the text at which the output goes wrong.
fn source_of_stray_text(file: &File, failure: &Failure) -> Option<String> {
    let (text, column) = failure.stray_text.as_ref()?;
    let touches = |piece: &String| {
        let mut starts = text.match_indices(piece.as_str()).map(|(start, _)| start);
        piece.len() >= SHORTEST_TEXT
            && starts.any(|start| (start..=start + piece.len() + NEAR).contains(&(column + 1)))
    };
    let mut strings = file.strings().into_iter().filter(|(_, pieces)| pieces.iter().any(touches));
    let (place, _) = strings.next()?;
    let is_the_only_one = strings.all(|(other, _)| other == place);
    is_the_only_one.then(|| {
        format!("The text where it first differs is at {place}:\n    {}\n", file.line(place.line))
    })
}

fn described(heading: &str, warnings: &[&Warning]) -> String {
    if warnings.is_empty() {
        return String::new();
    }
    let mut text = format!("{heading}\n");
    for line in warnings.iter().take(MOST_WARNINGS).flat_map(|warning| warning.text.lines()) {
        let line = line.replace('\t', "    ").chars().take(200).collect::<String>();
        text += &format!("    {}\n", printable(line.as_bytes()));
    }
    if warnings.len() > MOST_WARNINGS {
        text += &format!(
            "    and {} more, which cc -Wall -Wextra shows\n",
            warnings.len() - MOST_WARNINGS
        );
    }
    text
}
