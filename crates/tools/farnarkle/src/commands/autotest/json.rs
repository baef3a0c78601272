//! One submission's results as JSON.

use farnarkle_autotest::{PartReport, StudentView, TestReport};
use serde_json::{Value, json};

pub(crate) fn report_json(report: &StudentView) -> Value {
    json!({
        "exercises": report.exercises().map(exercise).collect::<Vec<_>>(),
        "structure": report.structure().map(structure),
        "notes": report.remarks,
        "mark": report.mark,
        "out_of": report.out_of,
    })
}

fn exercise(part: &PartReport) -> Value {
    json!({
        "name": part.name,
        "verdict": part.verdict().to_string(),
        "reason": part.reason(),
        "mark": part.mark,
        "out_of": part.out_of,
        "tests": part.counted_tests().into_iter().map(test).collect::<Vec<_>>(),
        "warnings": part.warnings().collect::<Vec<_>>(),
    })
}

fn test(test: &TestReport) -> Value {
    let mut value = json!({ "label": test.label, "outcome": test.outcome().to_string() });
    if let Some(message) = test.message() {
        value["message"] = message.into();
    }
    value
}

fn structure(part: &PartReport) -> Value {
    json!({
        "verdict": part.verdict().to_string(),
        "reason": part.reason(),
        "findings": part.findings,
        "mark": part.mark,
        "out_of": part.out_of,
    })
}
