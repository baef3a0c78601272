//! What a student's source and object files add to a failure. Each clue is something that was seen.

use farnarkle_cc::File;
use farnarkle_lab::{CompileLine, Part, Submission};
use farnarkle_submission::{Inspection, Program};

use crate::failure::Failure;
use crate::failure::cause::{Clue, Quote};
use crate::failure::evidence::{Code, Run};
use crate::failure::symptom::{Kind, Likeness, Symptom};
use crate::farnarkle::mistakes::Mistake;

/// A shorter piece of a string could be in any line of output.
const SHORTEST_TEXT: usize = 3;
/// A number and some punctuation can stand between a piece of a string and the slip in it.
const NEAR: usize = 6;

pub(crate) struct Clues<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) part: &'a Part,
    pub(crate) inspection: &'a Inspection,
}

impl Clues<'_> {
    /// For a failure of the `program` that this compile `line` made.
    pub(crate) fn gather(&self, failure: &Failure, program: &Program, line: &CompileLine) -> Code {
        let Clues { submission, part, inspection } = *self;
        let lab = submission.lab();
        let mut unwritten = lab.parts_on(line);
        unwritten.retain(|other| lab.is_handout && !submission.has(other));
        let is_alone = program.files() == [part.file().as_str()];
        Code {
            language: submission.language(),
            has_main: part.has_main(),
            clue: submission.c_file_of(part).and_then(|file| self.clue(file, failure)),
            warnings: inspection.warnings.clone(),
            variables: inspection.variables.iter().cloned().collect(),
            built_from: if is_alone { Vec::new() } else { program.files().to_vec() },
            unwritten: unwritten
                .iter()
                .map(|other| (line.name.clone(), other.file().clone()))
                .collect(),
        }
    }

    fn clue(&self, file: &File, failure: &Failure) -> Option<Clue> {
        let kind = failure.kind();
        let is_wrong_output = matches!(kind, Kind::Answer | Kind::Stderr);
        let ends_early = matches!(kind, Kind::Quit | Kind::Status)
            || matches!(&failure.symptom, Symptom::Output(output) if output.stops_early);
        if is_wrong_output
            && let Some(clue) =
                self.shell_command(file, failure).or_else(|| stray_text(file, &failure.symptom))
        {
            Some(clue)
        } else if let Some(clue) = self.missing_calls(file, failure) {
            Some(clue)
        } else if ends_early && !self.part.has_main() {
            self.call_of(file, "exit").map(Clue::CallsExit)
        } else {
            None
        }
    }

    fn call_of(&self, file: &File, function: &str) -> Option<Quote> {
        let is_used = self.inspection.uses.as_ref()?.contains(function);
        file.first_use(function).filter(|_| is_used).map(|place| Quote::of(file, place))
    }

    /// The shell names itself at the start of a complaint, and `clear` complains of `TERM`.
    fn shell_command(&self, file: &File, failure: &Failure) -> Option<Clue> {
        let mut lines = failure.evidence.run.iter().flat_map(Run::lines);
        let has_complaint = lines.any(|line| line.starts_with("sh: ") || line.contains("TERM "));
        self.call_of(file, "system").filter(|_| has_complaint).map(Clue::RunsACommand)
    }

    fn missing_calls(&self, file: &File, failure: &Failure) -> Option<Clue> {
        let lab = self.submission.lab();
        let solution = lab.solution_file(self.part.file()).filter(|_| !lab.is_handout)?;
        let could_explain = match failure.kind() {
            Kind::Answer | Kind::Endless | Kind::Flood => !failure.has_a_lead(),
            kind => kind == Kind::NoValue,
        };
        let has_own_copies = self.submission.edition().is_self_contained(&file.name);
        if !could_explain || !file.has_function("main") || has_own_copies {
            return None;
        }
        let uses = self.inspection.uses.as_ref()?;
        let is_missed = |name: &&str| {
            solution.first_use(name).is_some() && !uses.contains(*name) && !file.has_function(name)
        };
        let names: Vec<String> =
            lab.given_names().into_iter().filter(is_missed).map(str::to_owned).collect();
        (!names.is_empty()).then(|| Clue::NeverCalls { file: file.name.clone(), names })
    }
}

fn stray_text(file: &File, symptom: &Symptom) -> Option<Clue> {
    let (text, column) = match symptom {
        Symptom::Output(output) if output.likeness != Likeness::Unlike => {
            (output.difference.found(), output.difference.column)
        }
        Symptom::Stderr { difference, .. } => (difference.found(), difference.column),
        Symptom::Farnarkle(Mistake::Printed(line)) => (line.clone(), 0),
        _ => return None,
    };
    let touches = |piece: &String| {
        let mut starts = text.match_indices(piece.as_str()).map(|(start, _)| start);
        piece.len() >= SHORTEST_TEXT
            && starts.any(|start| (start..=start + piece.len() + NEAR).contains(&(column + 1)))
    };
    let mut strings = file.strings().into_iter().filter(|(_, pieces)| pieces.iter().any(touches));
    let (place, _) = strings.next()?;
    let is_the_only_one = strings.all(|(other, _)| other == place);
    is_the_only_one.then(|| Clue::StrayText(Quote::of(file, place)))
}
