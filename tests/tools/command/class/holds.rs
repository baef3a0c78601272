//! Who is held, and where the tutor is told. `tests/tools/owners` tries many more classes.

use super::*;
use crate::tables::sample;

/// Each case has files, a roster, the last cell of each row once it is filled, and a reason.
#[test]
fn a_trace_of_work_is_never_given_a_zero() {
    let list = "zID,Name,Mark\nz1111111,Al Ant,\nz2222222,Bo Bee,\nz3333333,Cy Cat,\n";
    let commented = |comment: &str| [comment.as_bytes(), b"\n", &right()].concat();
    let one_file = fs::read(lab::fixture("submissions/one-file/farnarkle.c")).unwrap();
    let folder = tempdir().unwrap();
    let cases = [
        (("z2222222.c", right()), ["10", "", "0"], "z2222222.c was passed over"),
        (("z2222222.rar", vec![]), ["10", "", "0"], "could not be opened"),
        (("Bo Bea/*", right()), ["10", "", ""], "matches nobody"),
        (("z2222222 Cy Cat/*", right()), ["10", "", ""], "its name fits Cy Cat"),
        (("z1111111 (1)/*", wrong()), ["", "0", "0"], "one person has different uploads"),
        (("z1111111/*", commented("// Lab partner: Bo Bee")), ["10", "", "0"], "lab partner"),
        (("z1111111/*", commented("// lab pair: z1111111  z2222223")), ["10", "", ""], "a group"),
        (("z2222222/farnarkle.c", one_file), ["10", "", "0"], "most of the class did the five"),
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
    result.code(1).stderr(contains(format!("warning: bo: held: {why}")));
    let mut table = cargo_bin_cmd!("farnarkle");
    table.env("XDG_CACHE_HOME", SHARED_CACHE);
    table.current_dir(&folder).args(["mark", "class", "--scheme", "scheme.toml"]);
    table.assert().stdout(contains(format!("held (0)  held: {why}")).and(contains("1 of 3")));

    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("out.csv").contains(&format!(",{why}\n")));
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
fn each_filled_cell_that_differs_is_listed() {
    let folder = tempdir().unwrap();
    let class = files([("class/al/*", right()), ("class/bo/*", right()), ("class/di/*", right())]);
    write(folder.path(), &class);
    fs::write(folder.path().join("in.csv"), "login,mark\nal,4\nbo,EX\ncy,3\ndi,10.0\n").unwrap();
    mark(folder.path(), "class --roster in.csv --gradebook out.csv").stderr(
        contains("al had 4, which is changed to 10")
            .and(contains("bo keeps \"EX\""))
            .and(contains("cy keeps 3"))
            .and(contains("unscaled"))
            .and(contains("warning: di").not()),
    );
    let filled = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    assert_eq!(filled, "login,mark\nal,10\nbo,EX\ncy,3\ndi,10.0\n");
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
fn a_markers_name_is_not_taken_for_a_status() {
    let roster = "Identifiant,Nom,Statut,Correcteur,Note,Note maximale,Modifiable,Remise\n\
                  Participant1,Al Ant,Remis,Mme Roy,,10,Oui,3 mai 10:00\n\
                  Participant2,Bo Bee,Pas de travail,Mme Roy,,10,Oui,-\n\
                  Participant3,Cy Cat,Remis,Mme Roy,,10,Oui,3 mai 11:00\n";
    let held = holds(&files([("Al Ant_1_assignsubmission_file/*", right())]), roster);
    assert!(held[0].is_null() && held[1].is_null(), "{held}");
    assert!(held[2].to_string().contains("a time at which they handed in"), "{held}");
}

#[test]
fn a_starter_is_no_sign_that_a_mistyped_partner_is_someone_else() {
    let starter =
        farnarkle_lab::Lab::farnarkle().starter().into_iter().find(|(name, _)| name == WORK);
    let class = files([
        ("z1111111/*", [&b"// lab pair: z1111111  z2222223\n"[..], &right()].concat()),
        ("z2222222/*", starter.unwrap().1),
    ]);
    let held = holds(&class, "zID\nz1111111\nz2222222\n");
    assert!(held[0].is_null() && held[1].to_string().contains("z1111111"), "{held}");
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
