//! Tests of reading rosters and writing gradebooks.

use std::io;

use crate::sheet::Sheet;
use crate::{Entry, FilledCells, Roster};

fn read(bytes: &[u8]) -> io::Result<Roster> {
    Roster::of(Sheet::read(bytes).map_err(io::Error::other)?)
}

/// The file after the first person gets 62.5 out of 100, and the rest hand in nothing.
fn filled(bytes: &[u8], column: Option<&str>) -> Vec<u8> {
    let roster = read(bytes).unwrap();
    let entry = |i| {
        let mut entry = Entry::default();
        (entry.person, entry.has_attempts) = (Some(i), i == 0);
        entry
    };
    let mut entries: Vec<Entry> = (0..roster.people.len()).map(entry).collect();
    let gradebook = roster.gradebook(farnarkle_lab::Lab::farnarkle(), column).unwrap();
    gradebook.fill(&mut entries, |_| 62.5, 100.0, FilledCells::Replace).bytes
}

/// In each sample, `<old|new>` is a place that changes.
#[test]
fn only_the_marks_change() {
    let samples = [
        "Identifier,\"Full name\",Grade,\"Maximum Grade\",Notes\nParticipant 7,Zoë,<|6.25>,10.00,\"a\nb\"\nParticipant 8,Al,3.00,10.00,\n",
        "Lab 5;;;;;\r\n\r\nID;Vollständiger Name;E-Mail;Status;Bewertung;Bestwertung\r\nTeilnehmer/in7;Zoë;z@x;;<|12,5>;20,00\r\n;;;;;\r\nTeilnehmer/in8;Al;a@x;;;20,00",
        "Student,ID,Section,<Notes,Lab 4 (1),|>Farnarkle (2)<,Override Score|>\n    Points Possible,,,<,5,|>8.00<,|>\n\"Lee, Zoë\",41,A,<\"a,b\",4,|5><,80|>\n\"Student, Test\",99,A,<,,,|>\n",
        "Student,ID,Section,<Lab 4 (1)|Farnarkle>\n,,,<Manual Posting|>\nPoints Possible,,,<5|100>\n\"Lee, Zoë\",41,A,<4|62.5>\n",
        "Tuesday's class\nNAME\tZID<|\tmark>\nLee, Zoë\tz1234567<|\t62.5>\n\nAl\tz7654321<|\t>\n",
        "z1234567<|,62.5>\rz7654321<|,>\r",
        "\"zid\",\"mark\",\"room\"\n\"z1234567\",\"<|62.5>\",\"\"\n\"z7654321\"",
        "zid,mark\nz1234567,<|62.5>",
        "Maximum grade,Full name,Grade,Identifier\n8,Al,<|5>,Participant 7\n",
        "LastName,FirstName,ID,Section,Lab 5 (2)\nPoints Possible,,,,8\nLee,Zoë,41,A,<|5>\nStudent,Test,9,A,\n",
        "Identifier,Status,Grade,Maximum grade\nParticipant 7,Submitted,<1.00|5>,8.00\n",
        "zid,Lab 4 mark,Lab 5 mark,Grade\nz1234567,1,<|62.5>,HD\n",
        "zid,Mark (out of 8)\nz1234567,<|5>\nz7654321,\nz1234567,<|5>\n",
        "zid,mark\nz1234567,EX\nz7654321,N/A\n",
        "zid,mark\nz1234567,62.50\n",
        "Student,ID,Section,<Quiz (1)|Farnarkle>\nAl,41,A,<|62.5>\n",
        "identifier,github_username,github_id,name<|,mark>\nstudent01,al,1234567,<|,62.5>\n",
    ];
    let change = lazy_regex::regex!(r"<(.*?)\|(.*?)>");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for (sample, encode) in samples.iter().flat_map(|it| encodings.map(|encode| (it, encode))) {
        let [before, after] = ["$1", "$2"].map(|side| encode(&change.replace_all(sample, side)));
        let written = filled(&before, None);
        assert!(written == after, "{sample:?} gave {:?}", String::from_utf8_lossy(&written));
    }
    assert_eq!(filled(b"zid,a,b\nz1234567,1,2\n", Some("A")), b"zid,a,b\nz1234567,62.5,2\n");
}

#[test]
fn a_mark_has_the_worksheets_own_decimal_mark() {
    let worksheet = |grade| format!("شناخت,نام,حالت,درجہ,حد\nشریک21,Al,-,{grade},10۔00\n");
    assert_eq!(filled(worksheet("").as_bytes(), None), worksheet("6۔25").as_bytes());
}

#[test]
fn what_is_no_roster_is_refused() {
    for (bytes, why) in [
        (&b""[..], "lists nobody"),
        (b"zid,name\n", "lists nobody"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"zid,name\nz1234567,\"Al\nz7654321,Bo\n", "line 2"),
    ] {
        assert!(read(bytes).unwrap_err().to_string().contains(why), "{why}");
    }
    let crowd: String = (0..50_001).map(|i| format!("{i}\n")).collect();
    for too_big in [crowd, ",".repeat(2_000_001)] {
        assert!(read(too_big.as_bytes()).unwrap_err().to_string().contains("at most 50000 rows"));
    }
}

#[test]
fn a_column_that_is_in_doubt_is_refused() {
    for (text, why) in [
        ("Student,ID,Section,Farnarkle A (1),Farnarkle B (2)\nAl,1,A,,\n", "A (1)\" or in \"Farn"),
        ("Student,ID,Section,Task A (1),Task B (2)\nAl,1,A,,\n", "Task B (2)"),
        ("Student,ID,Section,Farnarkle tournament (1)\nAl,1,A,7\n", "tournament"),
        ("Student,ID,Section,Farnarkle (1)\nPoints Possible,,,0.00\nAl,1,A,\n", "above 0"),
        ("zid,Mark,Grade\nz1234567,,\n", "\"Mark\" or in \"Grade\""),
        ("zid,Lab 5 attendance\nz1234567,\n", "attendance"),
        ("zid,Grade\nz1234567,HD\nz7654321,\n", "on a scale"),
        ("Identifier,Full name,Grade,Scale\nParticipant 7,Al,,\"No\nYes\"\n", "on a scale"),
        ("ID,Naam,Status,Cijfer,Schaal\nDeelnemer7,Al,Ingestuurd,,\"Nee\nJa\"\n", "on a scale"),
    ] {
        let error = read(text.as_bytes())
            .unwrap()
            .gradebook(farnarkle_lab::Lab::farnarkle(), None)
            .unwrap_err()
            .to_string();
        assert!(error.contains(why), "{text:?} gave {error}");
    }
}

#[test]
fn names_in_an_old_encoding_are_read_rightly() {
    let western = [
        "Hélène Wu",
        "Anaïs Ro",
        "Søren Berg",
        "Åsa Ek",
        "Þór Ek",
        "João Reis",
        "Iñaki Oz",
        "Niccolò Re",
    ];
    let others = [("Смирнова Екатерина Владимировна", encoding_rs::WINDOWS_1251)];
    for (name, encoding) in
        western.map(|name| (name, encoding_rs::WINDOWS_1252)).into_iter().chain(others)
    {
        let roster = read(&encoding.encode(&format!("zid,name\nz1234567,{name}\n")).0).unwrap();
        assert_eq!(roster.people[0].name, name);
    }
}
