//! From each platform's download to its filled-in sheet.

use crate::common::{Folder, SOLVER, hanoi, zipped};
use serde_json::{Value, json};

const ASSIGNMENT: &str = "title = 'HW_3'\n[[part]]\nname = 'Solver'\npoints = 10\nlist-disks = 2\n";
const PDF: &[u8] = b"%PDF-1.7";
const GRADE: &str = "grade d.zip --assignment a.toml --out out";

fn download(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new();
    folder
        .write("d.zip", zipped(files))
        .write("a.toml", ASSIGNMENT);
    folder
}

/// Gives the one review 7.5 points, as a German spreadsheet would save that, and the sheets from before and after.
fn through_a_review(folder: &Folder, options: &str) -> [String; 2] {
    folder
        .run(&format!("{GRADE} {options}"))
        .exits(0)
        .says("1 to review");
    let (before, rows) = (
        folder.read("out/gradebook.csv"),
        folder.read("out/overrides.csv"),
    );
    let student = rows.lines().nth(1).unwrap().split(',').next().unwrap();
    folder.write(
        "out/overrides.csv",
        format!("\u{feff}student;part;score;comment;options\r\n{student};Solver;7,5;Neat.;\r\n"),
    );
    folder
        .run(&format!("{GRADE} {options}"))
        .exits(0)
        .says("0 to review");
    [before, folder.read("out/gradebook.csv")].map(|sheet| sheet.replace("\r\n", "\n"))
}

fn returned(folder: &Folder) -> Vec<String> {
    let zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path().join("out/feedback.zip")).unwrap())
            .unwrap();
    zip.file_names()
        .map(|name| name.unwrap().into_owned())
        .collect()
}

fn field(folder: &Folder, name: &str) -> Value {
    let lines = folder
        .run("grade d.zip --assignment a.toml --json")
        .exits(0)
        .out
        .clone();
    let students = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    students
        .map(|student| {
            (
                student["student"].as_str().unwrap().to_owned(),
                student[name].clone(),
            )
        })
        .collect()
}

#[test]
fn canvas() {
    let typed = "<title>HW: Cy</title><h1>HW: Cy</h1><div><p>A -&gt; B</p><p>A -&gt; C<br>B -&gt; C</p></div>";
    let folder = download(&[
        ("ngada_7_2031_report.pdf", PDF),
        (
            "ngada_7_2032_work.zip",
            &zipped(&[("hw/solver.rhai", SOLVER.as_bytes())]),
        ),
        ("bob_LATE_2026_88_scan.pdf", PDF),
        ("cy_903_text.html", typed.as_bytes()),
    ]);
    let [before, after] = through_a_review(&folder, "");
    assert_eq!(before, "Student,ID,Section,HW_3\ncy,903,,10\nngada,7,,10\n");
    assert!(after.contains("bob,2026,,7.5\n"));
    assert_eq!(
        returned(&folder),
        ["bob_2026_88_feedback.txt", "ngada_7_2031_feedback.txt"]
    );
    assert!(
        folder
            .read("out/feedback/bob_2026.txt")
            .contains("From your teacher: Neat.")
    );

    folder.write(
        "g.csv",
        "Student,ID,Section,Quiz (1),HW_3 (2)\n  Points Possible,,,5,20\n\"Ng, Ada\",7,S,4,\n\"Lee, Di\",8,S,EX,3\n",
    );
    folder
        .run(&format!("{GRADE} --gradebook g.csv"))
        .says("no hand-in")
        .says("Lee, Di (8)")
        .says("bob_2026; cy_903")
        .says("scaled");
    assert!(
        folder
            .read("out/gradebook.csv")
            .ends_with("  Points Possible,,,5,20\r\n\"Ng, Ada\",7,S,4,20\r\n")
    );
    folder
        .run(&format!("{GRADE} --gradebook g.csv --column HW4"))
        .exits(2)
        .says("\"Quiz\" and \"HW_3\"");
    folder
        .run(&format!("{GRADE} --gradebook out/gradebook.csv"))
        .exits(2)
        .says("move your download");
}

#[test]
fn moodle() {
    let folder = download(&[
        (
            ".Ada Ng_11_assignsubmission_file/solver.rhai",
            SOLVER.as_bytes(),
        ),
        ("Bob Li_12_assignsubmission_file_/scan.pdf", PDF),
        (
            "Cy Wu_13_assignsubmission_onlinetext/onlinetext.html",
            b"<ol><li>A B</li><li>A C</li><li>B C</li></ol>",
        ),
        (
            "Red team_14_assignsubmission_file/solver.rhai",
            SOLVER.as_bytes(),
        ),
    ]);
    let sheet = |[ada, bob, cy]: [&str; 3]| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
             Participant 11,.Ada Ng,{ada},10.00,-,Kept\nParticipant 12,Bob Li,{bob},10.00,-,\n\
             Participant 13,Cy Wu,{cy},10.00,-,\nParticipant 14,Di Lee,,10.00,-,\n"
        )
    };
    folder.write("g.csv", sheet(["", "", ""]));
    assert_eq!(
        through_a_review(&folder, "--gradebook g.csv"),
        [sheet(["10", "", "10"]), sheet(["10", "7.5", "10"])]
    );
    assert_eq!(
        returned(&folder)[1],
        "Bob Li_12_assignsubmission_file/feedback.txt"
    );
    assert!(
        returned(&folder).iter().all(|name| !name.contains("_14_")),
        "a team's feedback would reach Di Lee"
    );
}

#[test]
fn blackboard() {
    let receipt = |user: &str, typed: &str| {
        format!(
            "Name: A B ({user})\nAssignment: HW_3\n\nSubmission Field:\n{typed}\n\nComments:\nThere are no student comments for this assignment.\n\nFiles:\n"
        )
    };
    let none = "There is no student submission text data for this assignment.";
    let folder = download(&[
        (
            "HW_3_a_ng_attempt_2026-10-01-12-00-00.txt",
            receipt("a_ng", "<p>A B</p><p>A C</p><p>B C</p>").as_bytes(),
        ),
        ("HW_3_a_ng_attempt_2026-10-01-12-00-00_notes.pdf", PDF),
        (
            "HW_3_a_li_attempt_2026-10-01-12-00-00.txt",
            receipt("a_li", none).as_bytes(),
        ),
        ("HW_3_a_li_attempt_2026-10-01-12-00-00_scan.pdf", PDF),
    ]);
    let sheet = "\u{feff}\"Username\"\t\"HW_3 [Total Pts: 10 Score] |66\"\r\n\"a_li\"\t\"Needs Grading\"\r\n\"a_ng\"\t\"\"\r\n";
    folder.write(
        "g.xls",
        sheet
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    let [before, after] = through_a_review(&folder, "--gradebook g.xls");
    assert_eq!(
        after,
        "\"Username\",\"HW_3 [Total Pts: 10 Score] |66\"\n\"a_li\",\"7.5\"\n\"a_ng\",\"10\"\n"
    );
    assert_eq!(before, after.replace("7.5", "Needs Grading"));
}

#[test]
fn brightspace() {
    let folder = download(&[
        ("index.html", b"<html>"),
        (
            "13-80 - Ada Ng - Sep 24, 2026 926 PM/solver.rhai",
            SOLVER.as_bytes(),
        ),
        ("14-80 - Bob Li - Sep 24, 2026 1026 AM - my - scan.pdf", PDF),
        (
            "15-80 - Cy Wu - Sep 24, 2026 926 PM - solver.rhai",
            SOLVER.as_bytes(),
        ),
    ]);
    folder.write("g.csv", "OrgDefinedId,Last Name,First Name,HW_3 Points Grade <Numeric MaxPoints:10>\n#1,Ng,Ada,\n#2,Li,Bob,\n#3,Wu,Cy,\n#4,Wu,Cy,\n");
    let [before, after] = through_a_review(&folder, "--gradebook g.csv");
    assert_eq!(
        after,
        "OrgDefinedId,HW_3 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#1,10,#\n#2,7.5,#\n#3,,#\n#4,,#\n"
    );
    assert_eq!(before, after.replace("7.5", ""));
}

#[test]
fn a_hand_in_of_somebody_who_is_not_on_the_sheet_marks_nobody_else() {
    let folder = download(&[
        ("index.html", b"<html>"),
        (
            "13-80 - Kim Lee - 1002 - 13 September 2025 310 PM - s.rhai",
            SOLVER.as_bytes(),
        ),
        (
            "14-80 - Wei Li - 13 September 2025 310 PM - s.rhai",
            SOLVER.as_bytes(),
        ),
        (
            "15-80 - Ada Ng - 13 September 2025 310 PM - s.rhai",
            SOLVER.as_bytes(),
        ),
    ]);
    folder.write(
        "g.csv",
        "OrgDefinedId,Last Name,First Name,HW_3 Points Grade\n#1001,Lee,Kim,\n#2,Wei,Li,\n#3,Ng,Ada,\n",
    );
    let grade = format!("{GRADE} --gradebook g.csv");
    folder
        .run(&grade)
        .says("5 students: 3 graded, 2 missing")
        .says("the number differs")
        .says("in another order");
    assert!(
        folder
            .read("out/gradebook.csv")
            .ends_with("#1001,,#\r\n#2,,#\r\n#3,10,#\r\n")
    );
    folder.write(
        "out/overrides.csv",
        "student,score,options\nWei Li,,--id 2\nKim Lee - 1002,,--id 3",
    );
    folder
        .run(&grade)
        .says("4 students: 3 graded, 1 missing")
        .says("row 3: Ada Ng (3) already has");
    assert!(
        folder
            .read("out/gradebook.csv")
            .ends_with("#1001,,#\r\n#2,10,#\r\n#3,10,#\r\n")
    );
}

#[test]
fn marks_are_scaled_or_the_column_is_refused() {
    let folder = download(&[
        ("ada_101_901_s.rhai", SOLVER.as_bytes()),
        (
            "H_bob_attempt_2026-10-01-12-00-00_s.rhai",
            SOLVER.as_bytes(),
        ),
    ]);
    let grade = |sheet: &str| {
        folder
            .write("g.csv", sheet)
            .run(&format!("{GRADE} --gradebook g.csv"))
    };
    for (sheet, row) in [
        (
            "LastName,FirstName,ID,Section,HW_3 (2)\n Points Possible,,,,20\nNg,Ada,101,S,",
            "Ng,Ada,101,S,20",
        ),
        (
            "ID,Student,Section,HW_3 (2)\n,Points Possible,,20\n101,Ada,S,",
            "101,Ada,S,20",
        ),
        (
            "Username,\"HW_3 [Total Pts: 1,000 Score] |6\"\nbob,",
            "\"bob\",\"1000\"",
        ),
    ] {
        grade(sheet).says("scaled");
        assert!(folder.read("out/gradebook.csv").contains(row), "{sheet}");
    }
    grade("Student,ID,Section,HW_3 (2)\nAda,101,S,B+")
        .says("are out of 10. Check")
        .says("had B+");
    grade("Username,HW_3 [Total Pts: 10 Percentage] |6\nbob,")
        .exits(2)
        .says("g.csv cannot take")
        .says("Percentage");
}

#[test]
fn the_rule_picks_the_attempt_and_late_work_keeps_its_share() {
    let (right, wrong) = (hanoi("solve 2").out, b"A C\nA C\nB C\n");
    let folder = download(&[
        ("H_ada_attempt_2026-10-01-12-00-00_a.txt", right.as_bytes()),
        ("H_ada_attempt_2026-10-01-13-00-00_a.txt", wrong),
        ("H_bob_attempt_2026-10-01-23-59-00_a.txt", wrong),
        ("H_bob_attempt_2026-10-02-00-00-01_a.txt", right.as_bytes()),
        ("cy.txt", right.as_bytes()),
        ("cy (1).txt", wrong),
        ("di_LATE_123_456_a.txt", right.as_bytes()),
    ]);
    for (rule, [ada, bob, cy]) in [
        ("review", [None; 3]),
        ("last", [0.0, 8.0, 0.0].map(Some)),
        ("best", [10.0, 8.0, 10.0].map(Some)),
    ] {
        folder.write(
            "a.toml",
            format!("attempts = '{rule}'\nlate = 0.8\ndue = 2026-10-01\n{ASSIGNMENT}"),
        );
        assert_eq!(
            field(&folder, "score"),
            json!({"ada": ada, "bob": bob, "cy": cy, "di_123": 8.0})
        );
    }
    folder
        .run(GRADE)
        .says("for 1 student: the download gives no times");
    assert!(
        folder
            .read("out/feedback/bob.txt")
            .contains("late, and so keeps 80%")
    );
    folder
        .write(
            "a.toml",
            format!("due = 2026-10-01T12:00:00Z\n{ASSIGNMENT}"),
        )
        .run(GRADE)
        .exits(2)
        .says("line 1: due is a time");
}

#[test]
fn what_the_sheet_already_says_is_heeded() {
    let solver = SOLVER.as_bytes();
    let folder = download(&[
        ("ada_101_901_s.rhai", solver),
        ("bob_102_902_s.rhai", solver),
    ]);
    folder
        .write(
            "g.csv",
            "Student,ID,Section,HW_3 (2)\nAda,101,S,EX\nBob,102,S,9.00\n",
        )
        .write("out/overrides.csv", "student,score\n102,8");
    let grade = format!("{GRADE} --gradebook g.csv");
    folder
        .run(&grade)
        .says("bob_102 had 9")
        .says("left so (1 student): ada_101");
    assert_eq!(
        folder.read("out/gradebook.csv"),
        "Student,ID,Section,HW_3 (2)\r\nBob,102,S,8\r\n"
    );
    folder
        .write("out/gradebook.csv", "edited")
        .run(&grade)
        .says("kept as gradebook.old-1.csv");
    folder.run(&format!("{grade} --column ID")).exits(2);

    let folder = download(&[("Ada_11_assignsubmission_file/s.rhai", solver)]);
    folder.write(
        "g.csv",
        "Identifier,Status,Grade\nParticipant 11,Submitted for grading - 2 days late,\n",
    );
    folder
        .write("a.toml", format!("late = 0.5\n{ASSIGNMENT}"))
        .run(&grade)
        .says("5/10");
}

#[test]
fn a_later_attempt_that_cannot_be_read_may_be_the_answer() {
    let folder = download(&[
        ("ada.rhai", b"fn solve(n, a, b, c) { }"),
        ("ada (1).pdf", PDF),
        ("bob.rhai", b"fn solve(n, a, b, c) { }"),
        ("bob.pdf", PDF),
    ]);
    assert_eq!(
        field(&folder, "status"),
        json!({"ada": "review", "bob": "graded"})
    );
}

#[test]
fn a_zip_past_a_limit_costs_only_its_own_student() {
    let solver = [("solver.rhai", SOLVER.as_bytes())];
    let nested =
        |times: usize| (0..times).fold(zipped(&solver), |inner, _| zipped(&[("in.zip", &inner)]));
    let names: Vec<String> = (0..2_001).map(|number| format!("{number}.txt")).collect();
    let mut huge = zipped(&solver);
    let size = huge
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap()
        + 24;
    huge[size..size + 4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    let folder = download(&[
        ("fine.zip", &nested(2)),
        ("deep.zip", &nested(3)),
        ("huge.zip", &huge),
        (
            "many.zip",
            &zipped(
                &names
                    .iter()
                    .map(|name| (name.as_str(), &b"x"[..]))
                    .collect::<Vec<_>>(),
            ),
        ),
        (
            "stray.zip",
            &zipped(&[("../solver.rhai", SOLVER.as_bytes())]),
        ),
        ("../outside.rhai", SOLVER.as_bytes()),
    ]);
    let reasons = field(&folder, "reason");
    for (student, limit) in [
        ("deep", "3 deep"),
        ("huge", "512 MiB"),
        ("many", "2,000 files"),
        ("stray", "outside"),
        ("outside", "outside"),
    ] {
        assert!(
            reasons[student].as_str().unwrap().contains(limit),
            "{reasons}"
        );
    }
    assert_eq!(field(&folder, "score")["fine"], 10.0);
    folder
        .write("d.zip", "PK")
        .run(GRADE)
        .exits(2)
        .says("download it again");
}

#[test]
fn a_student_who_is_excused_is_not_missing() {
    let folder = Folder::new();
    folder
        .write("c/ada.txt", "A C")
        .write("g.csv", "Student,ID,HW (1)\nAda,1,\nBen,2,EX\nCy,3,\n")
        .run("grade c --disks 1 --gradebook g.csv --column HW --out out")
        .says("2 students: 1 graded, 1 missing")
        .says("Excused in the gradebook, and left so (1 student): Ben (2)");
}
