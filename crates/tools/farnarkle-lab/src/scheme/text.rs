//! Writing a lab's marks and weights as a scheme.

use toml::Value;

use crate::{Lab, TestKind};

const HEAD: &str = "\
# How the lab is marked. Change a copy, and give it to `mark` or `autotest` with --scheme.
#
# Each part is worth its `marks`. Those are shared among its tests in proportion to their weights,
# which need not add up to anything. To drop a test or a whole part, give it 0 or delete it. A part
# with `bonus = true` adds to a student's mark, but not to what the mark is out of.

version = 1
";

impl Lab {
    /// The scheme that was laid over it, or else its own marks with comments that say how to change them.
    pub fn scheme_text(&self) -> String {
        self.scheme.as_ref().map_or_else(|| own_text(self), |scheme| scheme.text.clone())
    }

    /// The name and text of files that hold its scheme wherever they are put. The scheme is first.
    pub fn portable_scheme(&self) -> Vec<(String, String)> {
        let (mut text, mut transcripts) = (self.scheme_text(), Vec::new());
        for (label, written_at) in self.scheme.iter().flat_map(|scheme| &scheme.added).rev() {
            let name = format!("{label}.transcript");
            text.replace_range(written_at.clone(), &Value::from(&*name).to_string());
            let test = self.parts.iter().flat_map(|part| &part.tests).find(|it| it.label == *label);
            if let Some(TestKind::Transcript(transcript)) = test.map(|test| &test.kind) {
                transcripts.insert(0, (name, transcript.to_string()));
            }
        }
        [("scheme.toml".to_owned(), text)].into_iter().chain(transcripts).collect()
    }
}

fn own_text(lab: &Lab) -> String {
    let mut text = format!(
        "{HEAD}\n# Output that differs only in spacing, letter case or punctuation fails its test, but keeps this\n\
         # share of the test's marks. Without this line, it keeps none.\nnear_miss = {}\n",
        lab.near_miss
    );
    for part in lab.parts.iter().filter(|part| !part.tests.is_empty()) {
        let name = key(&part.name);
        text += &format!("\n[{name}]\nmarks = {}\n", part.marks);
        // The last part is the likeliest to be made a bonus.
        if part.is_bonus || (lab.parts.len() > 1 && lab.parts.last() == Some(part)) {
            text += &format!("bonus = {}\n", part.is_bonus);
        }
        text += &format!("\n[{name}.tests]\n");
        for test in part.tests.iter().filter(|test| lab.is_handout || !test.is_a_condition()) {
            text += &format!("{} = {}\n", key(&test.label), test.weight);
        }
    }
    text += &format!(
        "\n# How the program is split into files. It earns all of this or none.\n[structure]\nmarks = {}\n",
        lab.structure.marks
    );
    text += "\n# To add a test of your own, record a run of one of the lab's programs, and name it here.\n";
    if lab.is_farnarkle {
        text += "# A game needs `--hidden` or `--seed` in its command.\n";
    }
    let part = lab.parts.iter().find(|part| part.has_main()).unwrap_or(&lab.parts[0]);
    text + &format!(
        "# The file is found from this one's folder.\n#\n# [[transcripts]]\n\
         # file = \"quick_win.transcript\"\n# exercise = \"{}\"\n# weight = 10\n",
        part.name
    )
}

/// A name as TOML needs it on the left of `=`.
fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.to_owned() } else { Value::from(name).to_string() }
}
