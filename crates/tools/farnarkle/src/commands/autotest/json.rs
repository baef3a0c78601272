//! One submission's results as JSON.

use farnarkle_autotest::{Judgement, PartReport, StudentView};
use farnarkle_lab::STRUCTURE;
use serde_json::{Value, json};

pub(crate) fn judgement_json(judgement: &StudentView) -> Value {
    let Judgement { parts, structure, marks, .. } = &**judgement;
    let exercise = |it: &PartReport| {
        let (name, part) = (it.name, marks.part(it.name));
        let tests = part.iter().flat_map(|part| &part.tests);
        let tests = tests.map(|(label, outcome)| {
            let mut test = json!({ "label": label, "outcome": outcome.to_string() });
            if let Some((_, report)) = it.failure_of(label) {
                test["message"] = report.into();
            }
            test
        });
        json!({
            "name": name,
            "verdict": it.verdict().to_string(),
            "reason": it.reason(),
            "mark": part.map(|it| it.mark),
            "out_of": part.map(|it| it.out_of),
            "tests": tests.collect::<Vec<_>>(),
            "warnings": it.warnings().collect::<Vec<_>>(),
        })
    };
    let structure = structure.as_ref().map(|it| {
        json!({
            "verdict": it.verdict().to_string(),
            "reason": it.reason(),
            "findings": it.findings(),
            "mark": marks.part(STRUCTURE).map_or(0.0, |it| it.mark),
            "out_of": marks.part(STRUCTURE).map_or(0.0, |it| it.out_of),
        })
    });
    json!({
        "exercises": parts.iter().map(exercise).collect::<Vec<_>>(),
        "structure": structure,
        "notes": judgement.remarks(),
        "mark": marks.mark,
        "out_of": marks.out_of,
    })
}
