//! `mark --decisions`.

use super::*;

const HEADINGS: &str = "student,belongs_to,mark,change,note\n";
const CALL: &str =
    "class --roster in.csv --gradebook out.csv --feedback out.zip --decisions decide.csv";

fn filled(folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.join("out.csv")).unwrap();
    text.lines().map(|row| row.rsplit(',').next().unwrap().to_owned()).collect()
}

fn decide(folder: &Path, rows: &str) -> Assert {
    fs::write(folder.join("decide.csv"), format!("{HEADINGS}{rows}")).unwrap();
    mark(folder, CALL)
}

fn canvas_class() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let class = files([
        ("class/paira_41_900_*", right()),
        ("class/catcy_LATE_43_901_*", right()),
        ("class/dogdi_44_902_lab.7z", vec![]),
    ]);
    write(folder.path(), &class);
    let roster = "Student,ID,Section,Farnarkle (7)\nPoints Possible,,,20\n\"Ant, Al\",41,A,\n\
                  \"Bee, Bo\",42,A,\n\"Cat, Cy\",43,A,\n\"Dog, Di\",44,A,\n=Elk,45,A,\n";
    fs::write(folder.path().join("in.csv"), roster).unwrap();
    folder
}

#[test]
fn the_file_is_written_once_and_then_followed() {
    let folder = canvas_class();
    let (folder, saved) = (folder.path(), folder.path().join("decide.csv"));
    for _ in 0..2 {
        mark(folder, CALL)
            .code(1)
            .stderr(contains("1 hold to settle").and(contains("for 2 students")));
        let rows = "catcy_43,,,,\ndogdi_44,,,,\n\"Bee, Bo\",,,,\n'=Elk,,,,\n";
        assert_eq!(fs::read_to_string(&saved).unwrap(), format!("{HEADINGS}{rows}"));
        assert_eq!(filled(folder)[2..], ["20", "", "20", "", ""]);
    }

    let stored = fs::read_to_string(lab::fixture("formats/v1.decisions.csv")).unwrap();
    let rows = stored.strip_prefix(HEADINGS).unwrap();
    let result = decide(folder, rows);
    assert_eq!(column(&result, "held"), json!([null, null, null, null, null]));
    assert_eq!(column(&result, "mark"), json!([9.0, 7.5, 10.0, 8.0, null]));
    assert_eq!(filled(folder)[2..], ["20", "16", "18", "15", ""]);
    assert_eq!(
        column(&result, "notes")[2][0],
        "the tutor gave it to Ant, Al (41) and Bee, Bo (42)"
    );
    assert_eq!(fs::read_to_string(&saved).unwrap(), format!("{HEADINGS}{rows}"));
    let report = &feedback(folder)["catcy_LATE_43_901_feedback.txt"];
    assert!(
        report.starts_with("Farnarkle lab: 9 out of 10\n") && report.contains("Two days late.")
    );

    // A penalty says nothing about what the work is worth.
    assert!(column(&decide(folder, "dogdi_44,,,-1,\n"), "held")[1].is_string());
}

#[test]
fn a_row_that_cannot_be_followed_is_refused_with_its_line() {
    let folder = canvas_class();
    for (row, why) in [
        ("dogdi,,5,,", "no student called \"dogdi\""),
        ("dogdi_44,46,,,", "\"46\" should be one person's id"),
        ("dogdi_44,43,,,", "line 2 gives the same person other work"),
        ("catcy_43,,5,,", "line 2 is about \"catcy_43\" too"),
        ("\"Bee, Bo\",41,,,", "is a person, and not some work"),
        ("dogdi_44,,11,,", "from 0 to 10"),
        ("dogdi_44,,NaN,,", "from 0 to 10"),
        ("dogdi_44,,,10%,", "a change looks like"),
        ("dogdi_44,,5,,Well, no", "more cells than there are headings"),
    ] {
        let result = decide(folder.path(), &format!("catcy_43,43,,,\n\n{row}\n"));
        result.code(2).stderr(contains("line 4: ").and(contains(why)));
        assert!(!folder.path().join("out.csv").exists());
    }
    mark(folder.path(), "class --decisions decide.csv --csv decide.csv")
        .code(2)
        .stderr(contains("one of the inputs"));
}

#[test]
fn one_of_two_uploads_can_be_chosen_and_a_stranger_set_aside() {
    let folder = tempdir().unwrap();
    let class = files([
        ("class/z1111111/*", wrong()),
        ("class/z1111111 again/*", right()),
        ("class/visitor/*", right()),
    ]);
    write(folder.path(), &class);
    fs::write(folder.path().join("in.csv"), "zID,Mark\nz1111111,\nz2222222,\n").unwrap();
    decide(folder.path(), "");
    assert_eq!(filled(folder.path())[1..], ["", ""]);
    let result = decide(folder.path(), "z1111111 again,z1111111,,,\nvisitor,nobody,,,\n");
    assert_eq!(column(&result, "held"), json!([null, null, null, null]));
    assert_eq!(filled(folder.path())[1..], ["10", ""]);
    assert_eq!(
        Vec::from_iter(feedback(folder.path()).into_keys()),
        ["z1111111 again/feedback.txt"]
    );
}

#[test]
fn work_can_be_given_to_one_of_two_namesakes_with_no_ids() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/Al Ant/*", right())]));
    fs::write(folder.path().join("in.csv"), "Name,Mark\nAl Ant,\nAl Ant,\n").unwrap();
    let names = column(&decide(folder.path(), ""), "name");
    decide(folder.path(), &format!("Al Ant,{},,,\n", names[2]));
    assert_eq!(filled(folder.path())[1..], ["", "10"]);
}

#[test]
fn a_moodle_group_shares_one_report_and_one_penalty() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/Pair A_2_assignsubmission_file/*", right())]));
    let roster = "Identifier,Full name,Status,Group,Maximum grade,Grade\n\
                  Participant 1,Al,Submitted for grading - 2 hours late,Pair A,10,\n\
                  Participant 2,Bo,No submission,Pair B,10,\n\
                  Participant 3,Cy,Draft (not submitted) - 2 hours late,Pair A,10,\n";
    fs::write(folder.path().join("in.csv"), roster).unwrap();
    mark(folder.path(), CALL).stderr(contains("tick \"Allow updating records").and(contains(
        "Cy: mark shared from Pair A_2_assignsubmission_file; the worksheet says \"Draft",
    )));
    let saved = fs::read_to_string(folder.path().join("decide.csv")).unwrap();
    assert_eq!(saved, format!("{HEADINGS}Pair A_2_assignsubmission_file,,,,\nBo,,,,\n"));

    decide(
        folder.path(),
        "Pair A_2_assignsubmission_file,,,-1,\nCy,,,-50%,Missed the lab.\nBo,,0,,\n",
    )
    .stderr(contains("Cy: Moodle will not deliver").and(contains("Bo: Moodle will not")));
    assert_eq!(filled(folder.path())[1..], ["9", "0", "4.5"]);
    let reports = feedback(folder.path());
    let to_group = &reports["Pair A_2_assignsubmission_file/feedback.txt"];
    assert!(to_group.contains("9 out of 10") && !to_group.contains("Missed"));
    assert!(reports["Cy/feedback.txt"].contains("Missed") && reports.len() == 3);
}

#[test]
fn a_decision_changes_a_filled_cell_only_where_it_says_what_to_put_there() {
    let folder = tempdir().unwrap();
    let names = ["al", "bo", "cy", "di"];
    names
        .iter()
        .for_each(|it| write(&folder.path().join("class").join(it), &files([("*", right())])));
    fs::write(folder.path().join("in.csv"), "login,mark\nal,4\nbo,10\ncy,4\ndi,EX\n").unwrap();
    let result = decide(folder.path(), "al,,7,,\nbo,,,-10%,\ncy,,,-10%,\ndi,,7,,\n");
    assert_eq!(column(&result, "mark"), json!([7.0, 9.0, null, 7.0]));
    assert_eq!(filled(folder.path())[1..], ["7", "9", "4", "EX"]);
}

#[test]
fn a_zero_for_an_absence_is_flagged_once_the_work_has_come() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/al/*", right())]));
    fs::write(folder.path().join("in.csv"), "login,mark\nal,\nbo,\n").unwrap();
    assert_eq!(
        column(&decide(folder.path(), "bo,,0,,\nleft,,,,\n"), "flagged"),
        json!([false, false])
    );
    assert_eq!(filled(folder.path())[1..], ["10", "0"]);
    write(folder.path(), &files([("class/bo/*", right())]));
    mark(folder.path(), CALL).stderr(contains("bo: they are given 0, and the download has work"));
}

#[test]
fn a_groups_report_waits_while_one_of_its_members_is_held() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/Pair A_2_assignsubmission_file/*", right())]));
    let roster = "Identifier,Full name,Group,Maximum grade,Grade\n\
                  Participant 1,Al,Pair A,10,\nParticipant 3,Cy,Pair A,10,3\n";
    fs::write(folder.path().join("in.csv"), roster).unwrap();
    mark(folder.path(), CALL).stderr(contains("Al: Moodle will not deliver"));
    assert_eq!(Vec::from_iter(feedback(folder.path()).into_keys()), ["Al/feedback.txt"]);
}

#[test]
fn canvas_cannot_deliver_to_someone_with_no_upload() {
    let folder = canvas_class();
    let result = decide(folder.path(), "paira_41,41 42,,,\n");
    let said = String::from_utf8_lossy(&result.get_output().stderr).into_owned();
    let named: Vec<&str> = said.lines().filter(|it| it.contains("will not deliver")).collect();
    assert!(matches!(named[..], [only] if only.contains("Bee, Bo")), "{said}");
}
