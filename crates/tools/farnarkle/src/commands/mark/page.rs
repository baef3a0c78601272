//! The tutor's page about a class: one file, with no script and nothing to fetch. The template
//! escapes every value.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;
use farnarkle_autotest::Assessment;
use farnarkle_class::Entry;

use super::feedback;
use super::results::{Results, notes};

const N_BARS: usize = 10;
const MOST_FAULTS: usize = 12;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    results: &'a Results<'a>,
    /// Of those who handed something in, from the lowest.
    marks: Vec<f64>,
}

struct Bar {
    label: String,
    students: usize,
    /// As a percentage of the tallest.
    height: usize,
}

/// One way of going wrong.
struct Fault<'a> {
    part: &'a str,
    test: &'a str,
    reason: &'a str,
    /// Their places in the results.
    students: Vec<usize>,
}

impl Page<'_> {
    fn text(&self, text: &str) -> String {
        farnarkle_transcript::printable(text.as_bytes())
    }

    fn notes(&self, entry: &Entry, assessment: &Assessment) -> String {
        self.text(&notes(entry, assessment).join("; "))
    }

    fn report(&self, entry: &Entry, assessment: &Assessment) -> String {
        feedback::report(self.results, entry, assessment)
    }

    fn has_doubts(&self) -> bool {
        self.results.entries.iter().any(|it| it.is_flagged || it.is_shared)
            || !self.results.class.passed_over.is_empty()
    }

    fn summary(&self) -> String {
        let (marks, count) = (&self.marks, self.marks.len().max(1));
        let at = |i: usize| marks.get(i).copied().unwrap_or(0.0);
        format!(
            "{} of {} students have work to mark. Their mean is {:.1} and their median {:.1}, out of {}.",
            marks.len(),
            self.results.entries.len(),
            marks.iter().sum::<f64>() / count as f64,
            f64::midpoint(at((count - 1) / 2), at(count / 2)),
            self.results.nothing.marks.out_of,
        )
    }

    fn bars(&self) -> Vec<Bar> {
        let width = self.results.nothing.marks.out_of / N_BARS as f64;
        let mut counts = [0_usize; N_BARS];
        self.marks.iter().for_each(|mark| counts[((mark / width) as usize).min(N_BARS - 1)] += 1);
        let tallest = counts.into_iter().max().unwrap_or(0).max(1);
        let edge = |i: usize| (i as f64 * width * 10.0).round() / 10.0;
        let bar = |(i, students): (usize, usize)| Bar {
            label: format!("{}–{}", edge(i), edge(i + 1)),
            students,
            height: (100 * students).div_ceil(tallest),
        };
        counts.into_iter().enumerate().map(bar).collect()
    }

    /// Only the first failure of each exercise counts, as the later ones mostly repeat it.
    fn faults(&self) -> Vec<Fault<'_>> {
        let mut faults: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (i, Assessment { report, structure, .. }) in self.results.assessments.iter().enumerate()
        {
            let firsts = report
                .exercises
                .iter()
                .filter_map(|it| Some((it.exercise.name(), it.failures().next()?)));
            let failed =
                structure.iter().filter(|it| it.verdict() == farnarkle_autotest::Verdict::Failed);
            for fault in
                firsts.chain(failed.filter_map(|it| Some(("structure", ("", it.reason()?)))))
            {
                faults.entry(fault).or_default().push(i);
            }
        }
        let mut faults: Vec<Fault> = faults
            .into_iter()
            .map(|((part, (test, reason)), students)| Fault { part, test, reason, students })
            .collect();
        faults.sort_by_key(|it| Reverse(it.students.len()));
        faults.truncate(MOST_FAULTS);
        faults
    }
}

pub(super) fn write(results: &Results, output: &mut dyn Write) -> io::Result<()> {
    let mut marks: Vec<f64> = results
        .lines()
        .filter(|(entry, _)| entry.work.is_some())
        .map(|(_, it)| it.marks.mark)
        .collect();
    marks.sort_by(f64::total_cmp);
    Page { results, marks }.write_into(output)
}
