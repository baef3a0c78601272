//! The tutor's page about a class: one file, with no script and nothing to fetch. The template
//! escapes every value.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;
use farnarkle_autotest::{PartReport, Verdict};
use farnarkle_transcript::{decode, printable};

use super::feedback;
use super::results::{Line, Results};

const N_BARS: usize = 10;
const MOST_FAILURES: usize = 12;
/// Of one student's source, no more than this is shown.
const MOST_SOURCE_BYTES: usize = 64 << 10;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    results: &'a Results<'a>,
    /// Of those who handed something in and are not held, from the lowest.
    marks: Vec<f64>,
    /// For each column of the table, each line's place when the table is sorted by it.
    places: Vec<Vec<usize>>,
    /// The files that everyone was given, which there is no need to show.
    starter: Vec<(String, Vec<u8>)>,
}

struct Source {
    name: String,
    /// With a number before each line.
    text: String,
}

struct Bar {
    label: String,
    students: usize,
    /// As a percentage of the tallest.
    height: usize,
}

/// One way of going wrong.
struct CommonFailure<'a> {
    part: &'a str,
    test: &'a str,
    reason: String,
    /// Their places in the results.
    students: Vec<usize>,
}

impl Page<'_> {
    fn text(&self, text: &str) -> String {
        printable(text.as_bytes())
    }

    fn report(&self, line: &Line) -> String {
        let preface = feedback::preface(self.results, *line);
        format!("{preface}\n{}", line.report.clone().without_paths())
    }

    fn cell(&self, part: &PartReport) -> String {
        match part.verdict() {
            Verdict::NotAttempted => "not attempted".to_owned(),
            Verdict::Failed => format!("✗ {}", part.mark),
            Verdict::Passed => part.mark.to_string(),
        }
    }

    fn sources(&self, line: &Line) -> Vec<Source> {
        let Some(Ok(submission)) = line.entry.upload.map(|i| &self.results.class.members[i].work)
        else {
            return Vec::new();
        };
        let (mut sources, mut room) = (Vec::new(), MOST_SOURCE_BYTES);
        let mut files = submission.files();
        files.retain(|(_, text)| !self.starter.iter().any(|(_, given)| given == text));
        // One huge table should not crowd out the code.
        files.sort_by_key(|(_, text)| text.len() > MOST_SOURCE_BYTES / 4);
        for (name, bytes) in files {
            let shown = &bytes[..bytes.len().min(room)];
            room -= shown.len();
            let mut text = String::new();
            for (i, line) in decode(shown).replace('\t', "    ").lines().enumerate() {
                text += &format!("{:3}  {}\n", i + 1, self.text(line));
            }
            if shown.len() < bytes.len() {
                text += "(The rest is too long to show here.)";
            }
            sources.push(Source { name: self.text(name), text });
        }
        sources
    }

    fn is_worth_checking(&self, line: &Line) -> bool {
        let entry = line.entry;
        entry.held().is_none()
            && (entry.is_flagged()
                || entry.is_absent()
                || entry.is_shared
                || entry.is_late()
                || !entry.decisions().is_empty())
    }

    fn has_doubts(&self) -> bool {
        self.results.lines().any(|line| self.is_worth_checking(&line))
            || !self.results.class.passed_over.is_empty()
    }

    fn summary(&self) -> String {
        let (marks, count) = (&self.marks, self.marks.len().max(1));
        let at = |i: usize| marks.get(i).copied().unwrap_or(0.0);
        format!(
            "{} of {} students have a mark for their work. Their mean is {:.1} and their median {:.1}, out of {}.",
            marks.len(),
            self.results.students().count(),
            marks.iter().sum::<f64>() / count as f64,
            f64::midpoint(at((count - 1) / 2), at(count / 2)),
            self.results.empty_report.out_of,
        )
    }

    fn bars(&self) -> Vec<Bar> {
        let width = self.results.empty_report.out_of / N_BARS as f64;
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
    fn common_failures(&self) -> Vec<CommonFailure<'_>> {
        let mut students: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (i, report) in self.results.reports.iter().enumerate() {
            for part in report.parts.iter().filter(|part| part.verdict() == Verdict::Failed) {
                let (test, reason) = match part.first_failure() {
                    Some(test) => (test.label.as_str(), test.reason()),
                    None => ("", part.reason()),
                };
                students.entry((part.name, test, reason.unwrap_or_default())).or_default().push(i);
            }
        }
        let mut failures: Vec<CommonFailure> = students
            .into_iter()
            .map(|((part, test, reason), students)| CommonFailure { part, test, reason, students })
            .collect();
        failures.sort_by_key(|it| Reverse(it.students.len()));
        failures.truncate(MOST_FAILURES);
        failures
    }
}

/// The page has no script. It sorts by giving each row its place under each heading, for CSS's `order`.
fn places(results: &Results) -> Vec<Vec<usize>> {
    let names =
        results.lines().map(|Line { entry, .. }| entry.full_name.as_ref().unwrap_or(&entry.name));
    let mut places = vec![places_by(names.map(|name| name.to_lowercase()).collect())];
    for part in 0..results.empty_report.parts.len() {
        let cells = results.lines().map(|line| &line.report.parts[part]);
        places.push(places_by(
            cells.map(|it| (it.verdict() != Verdict::NotAttempted, it.mark)).collect(),
        ));
    }
    places.push(places_by(results.lines().map(Line::mark).collect()));
    places
}

fn places_by(keys: Vec<impl PartialOrd>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by(|&a, &b| keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal));
    let mut places = vec![0; keys.len()];
    order.into_iter().enumerate().for_each(|(place, line)| places[line] = place);
    places
}

pub(super) fn write(results: &Results, output: &mut dyn Write) -> io::Result<()> {
    let with_work = results.students().filter(|line| line.entry.upload.is_some());
    let mut marks: Vec<f64> = with_work.filter_map(Line::mark).collect();
    marks.sort_by(f64::total_cmp);
    let starter = results.lab.every_starter();
    Page { results, marks, places: places(results), starter }.write_into(output)
}
