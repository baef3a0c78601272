//! Putting marks on a report, by the lab's weights.

use farnarkle_lab::Lab;

use crate::report::{PartReport, Report, TestOutcome, Verdict};

/// Gives each part its marks, and the report its total. Only the tests that are in it count.
pub(crate) fn add_marks(lab: &Lab, report: &mut Report) {
    for part in &mut report.parts {
        add_part_marks(lab, part);
    }
    let required = report.parts.iter().filter(|part| !part.is_bonus);
    report.out_of = rounded(required.map(|part| part.out_of).sum());
    let scaling = scale_to_the_edition(report);
    report.remarks.extend(scaling);
    report.mark = rounded(report.parts.iter().map(|part| part.mark).sum());
}

fn add_part_marks(lab: &Lab, report: &mut PartReport) {
    let Some(part) = lab.part(report.name) else {
        // The structure earns all of its marks or none.
        report.out_of = rounded(lab.structure.marks);
        report.mark = if report.verdict() == Verdict::Passed { report.out_of } else { 0.0 };
        report.is_bonus = lab.structure.is_bonus;
        return;
    };
    let (mut earned, mut possible) = (0.0, 0.0);
    for test in report.counted_tests() {
        possible += test.weight;
        if test.outcome() == TestOutcome::Passed {
            earned += test.weight;
        } else if let Some(failure) = test.failure() {
            earned += test.weight * failure.symptom.share(lab.near_miss);
        }
    }
    let whole: f64 = part.tests.iter().map(|test| test.weight).sum();
    [report.mark, report.out_of] =
        [earned, possible].map(|weight| rounded(part.marks * weight / whole));
    report.is_bonus = part.is_bonus;
}

/// Shares the marks of the parts that an edition lacks among those that it has, in proportion, so that
/// the total is out of the same. A bonus is worth the same in every edition. Returns what to tell the
/// student, if anything was scaled.
fn scale_to_the_edition(Report { parts, out_of, .. }: &mut Report) -> Option<String> {
    let is_scaled = |part: &PartReport| !part.is_bonus && !part.is_not_in_edition;
    let (mut earned, mut possible) = (0.0, 0.0);
    for part in parts.iter().filter(|part| is_scaled(part)) {
        earned += part.mark;
        possible += part.out_of;
    }
    if possible == 0.0 {
        return None;
    }
    for part in parts.iter_mut().filter(|part| part.is_not_in_edition) {
        part.out_of = 0.0;
    }
    if rounded(possible) == *out_of {
        return None;
    }

    // It is the running total that is rounded, so that the parts still add up to the whole.
    let (mut before, mut after) = (0.0, 0.0);
    for part in parts.iter_mut().filter(|part| is_scaled(part) && part.out_of > 0.0) {
        before += part.out_of;
        let share = rounded(*out_of * before / possible - after);
        after += share;
        (part.mark, part.out_of) = (rounded(share * part.mark / part.out_of), share);
    }
    let [earned, possible] = [earned, possible].map(rounded);
    Some(format!(
        "the parts that this edition has earned {earned} of {possible}, which was scaled to be out of {out_of}"
    ))
}

/// Adding zero turns the -0 of an empty sum into 0.
fn rounded(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0 + 0.0
}
