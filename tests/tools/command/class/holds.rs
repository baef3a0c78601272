//! Who is held, and where the tutor is told. `tests/tools/owners` tries many more classes.

use super::*;
use crate::tables::sample;

/// Each case has files, a roster, the last cell of each row once it is filled, and a reason.
#[test]
fn a_trace_of_work_holds_whoever_it_points_to() {
    let list = "zID,Name,Mark\nz1111111,Al Ant,\nz2222222,Bo Bee,\nz3333333,Cy Cat,\n";
    let commented = |comment: &str| [comment.as_bytes(), b"\n", &right()].concat();
    let one_file = fs::read(lab::fixture("submissions/one-file/farnarkle.c")).unwrap();
    let folder = tempdir().unwrap();
    let cases = [
        (("z2222222.c", right()), ["10", "", ""], "z2222222.c was passed over"),
        (("z2222222.rar", vec![]), ["10", "", ""], "could not be opened"),
        (("Bo Bea/*", right()), ["10", "", ""], "matches nobody"),
        (("z2222222 Cy Cat/*", right()), ["10", "", ""], "its name fits Cy Cat"),
        (("z1111111 (1)/*", wrong()), ["", "", ""], "one person has different uploads"),
        (("z1111111/*", commented("// Lab partner: Bo Bee")), ["10", "", ""], "lab partner"),
        (("z2222222/farnarkle.c", one_file), ["10", "", ""], "most of the class did the five"),
    ];
    for (extra, cells, why) in sample(cases, 2) {
        let _ = fs::remove_dir_all(folder.path().join("class"));
        let class = files([("z1111111/*", right()), ("z4444444/*", right()), extra]);
        write(&folder.path().join("class"), &class);
        fs::write(folder.path().join("in.csv"), format!("{list}z4444444,Di Dog,\n")).unwrap();
        let result = mark(folder.path(), "class --roster in.csv --gradebook out.csv");
        assert!(column(&result, "held").to_string().contains(why), "{why}");
        result.code(1).stderr(contains(why));
        let filled = fs::read_to_string(folder.path().join("out.csv")).unwrap();
        let last = filled.lines().skip(1).map(|row| row.rsplit(',').next().unwrap());
        assert_eq!(last.take(3).collect::<Vec<_>>(), cells, "{why}");
    }
}

#[test]
fn the_reason_stands_in_every_output_and_no_feedback_goes_out() {
    let folder = tempdir().unwrap();
    let class = files([
        ("class/al/*", [right(), b"// <script>".into()].concat()),
        ("class/bo/lab.7z", vec![]),
        ("class/cy/*", wrong()),
    ]);
    write(folder.path(), &class);
    let why = "lab.7z could not be opened";
    let result = mark(folder.path(), "class --csv out.csv --html out.html --feedback out.zip");
    assert_eq!(column(&result, "held"), json!([null, why, null]));
    assert_eq!(column(&result, "mark"), json!([10.0, null, 0.0]));
    result.code(1).stderr(contains(format!("warning: bo: held: {why}")));
    let mut table = cargo_bin_cmd!("farnarkle");
    table.env("XDG_CACHE_HOME", SHARED_CACHE);
    table.current_dir(&folder).args(["mark", "class", "--scheme", "scheme.toml"]);
    table.assert().stdout(contains(format!("held (0)  held: {why}")).and(contains("1 of 3")));

    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let row = "\nbo,not-attempted,0,,10,";
    assert!(read("out.csv").contains(row) && read("out.csv").contains(&format!(",{why}\n")));
    let page = read("out.html");
    assert!(page.find(why).unwrap() < page.find("The spread of marks").unwrap());
    assert!(page.contains("return 7;") && !page.contains("<script>"));
    assert!(page.contains("\">not attempted<") && page.contains("failed\">✗ 0<"));
    // By name, by the one exercise, and by mark.
    for places in ["--p0:0;--p1:2;--p2:2;", "--p0:1;--p1:0;--p2:0;", "--p0:2;--p1:1;--p2:1;"] {
        assert!(page.contains(places), "{places}");
    }
    assert_eq!(
        Vec::from_iter(feedback(folder.path()).into_keys()),
        ["al/feedback.txt", "cy/feedback.txt"]
    );
}

#[test]
fn a_filled_cell_that_differs_is_kept_unless_the_tutor_says_otherwise() {
    let folder = tempdir().unwrap();
    let class = files([("class/al/*", right()), ("class/bo/*", right()), ("class/di/*", right())]);
    write(folder.path(), &class);
    let roster = "login,mark\nal,4\nbo,EX\ncy,3\ndi,10.0\n";
    fs::write(folder.path().join("in.csv"), roster).unwrap();
    let call = "class --roster in.csv --gradebook out.csv --feedback out.zip";
    let filled = || fs::read_to_string(folder.path().join("out.csv")).unwrap();

    let result = mark(folder.path(), call).code(1).stderr(
        contains("al: held: the gradebook has 4 already").and(contains("add --replace-marks")),
    );
    assert_eq!(
        (filled(), column(&result, "mark")),
        (roster.into(), json!([null, null, 10.0, null]))
    );
    assert_eq!(Vec::from_iter(feedback(folder.path()).into_keys()), ["di/feedback.txt"]);

    mark(folder.path(), &format!("{call} --replace-marks")).stderr(
        contains("al had 4, which is changed to 10")
            .and(contains("bo: held: the gradebook has EX"))
            .and(contains("unscaled"))
            .and(contains("warning: di").not()),
    );
    assert_eq!(filled(), roster.replace("al,4", "al,10"));
}

#[test]
fn gradescope_gives_no_mark_where_mark_would_hold() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("scheme.toml"), SCHEME).unwrap();
    let packed = zip(&files([("*", right())]));
    for (name, upload, told) in [
        ("two", files([("a/*", wrong()), ("b/*", right())]), "NOT MARKED"),
        ("unopened", files([("*", wrong()), ("final.7z", vec![])]), "final.7z could not be"),
        ("packed", files([("lab.zip", packed), ("notes.txt", vec![])]), "Mark: 10 out of 10"),
    ] {
        write(&folder.path().join(name), &upload);
        let mut command = cargo_bin_cmd!("farnarkle");
        let args = ["autotest", name, "--scheme", "scheme.toml", "--gradescope", "results"];
        command.current_dir(&folder).args(args).assert().code(i32::from(name != "packed"));
        let results = fs::read_to_string(folder.path().join("results")).unwrap();
        assert!(results.contains(told), "{results}");
        assert_eq!(results.contains("\"marked\": false"), name != "packed", "{results}");
    }
}

/// Marks a class against a roster, and gives why each entry is held.
fn holds(class: &Files, roster: &str) -> Value {
    let folder = tempdir().unwrap();
    write(&folder.path().join("class"), class);
    fs::write(folder.path().join("in.csv"), roster).unwrap();
    column(&mark(folder.path(), "class --roster in.csv"), "held")
}

#[test]
fn the_work_of_canvas_test_student_holds_nobody() {
    let class = files([("antal_41_900_*", right()), ("studenttest_99_901_*", right())]);
    let roster = "Student,ID,Section\n\"Ant, Al\",41,A\n\"Bee, Bo\",42,A\n\"Student, Test\",99,A\n";
    assert_eq!(holds(&class, roster), json!([null, null, null]));
}

#[test]
fn a_lost_upload_is_not_made_up_for_with_a_partners_work() {
    let roster = "Identifiant,Nom,Courriel,Statut,Note,Note maximale,Modifiable,Remise\n\
                  Participant1,Al Ant,z1111111@x,Remis,,10,Oui,3 mai 10:00\n\
                  Participant2,Bo Bee,z2222222@x,Remis,,10,Oui,3 mai 11:00\n";
    let work = [&b"// lab pair: z1111111  z2222222\n"[..], &right()].concat();
    let held = holds(&files([("Al Ant_1_assignsubmission_file/*", work)]), roster);
    assert!(held[0].is_null(), "{held}");
    assert!(held[1].to_string().contains("a time at which they handed in"), "{held}");
}

#[test]
fn with_no_work_or_only_the_starter_there_is_no_mark() {
    let folder = tempdir().unwrap();
    let starter =
        farnarkle_lab::Lab::farnarkle().starter().into_iter().find(|(name, _)| name == WORK);
    write(folder.path(), &files([("class/al/*", wrong()), ("class/bo/*", starter.unwrap().1)]));
    fs::write(folder.path().join("in.csv"), "login,mark\nal,\nbo,\ncy,\n").unwrap();
    let call = "class --roster in.csv --gradebook out.csv --feedback out.zip --decisions ask.csv";
    assert_eq!(column(&mark(folder.path(), call), "mark"), json!([0.0, null, null]));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("out.csv"), "login,mark\nal,0\nbo,\ncy,\n");
    assert!(read("ask.csv").ends_with("note\nbo,,,,\ncy,,,,\n"));
    assert_eq!(Vec::from_iter(feedback(folder.path()).into_keys()), ["al/feedback.txt"]);
}

#[test]
fn work_with_no_owner_fails_the_run_and_is_not_counted_as_a_student() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/al/*", right()), ("class/visitor/*", right())]));
    fs::write(folder.path().join("in.csv"), "login\nal\n").unwrap();
    mark(folder.path(), "class --roster in.csv --html out.html").code(1);
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    assert!(page.contains("1 of 1 students"));
}
