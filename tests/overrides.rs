use crate::common::terminal::Terminal;
use crate::common::{Folder, SOLVER, in_project};

const GRADE: &str = "grade c --disks 2 --to C --out out";
const HEADER: &str = "student,part,score,comment,options,reason";

fn class() -> Folder {
    let folder = Folder::new();
    folder
        .write("c/ada.txt", "A B\nA C\nB C\n")
        .write("c/bob.txt", "red -> blue\nred -> green\nblue -> green\n");
    folder
        .write("c/cy/one.rhai", SOLVER)
        .write("c/cy/two.rhai", "move_disk(1, 2);")
        .write("c/=di.pdf", "%PDF");
    folder.run(GRADE).exits(0).says("3 to review");
    folder
}

fn scores(folder: &Folder) -> Vec<String> {
    folder
        .read("out/marks.csv")
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(3).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_row_sets_a_score_or_options_for_one_student_and_is_kept() {
    let folder = class();
    assert!(
        folder
            .read("out/overrides.csv")
            .contains("\r\ncy,Tower of Hanoi,,,,several files could be")
    );
    let rows = format!(
        "{HEADER},mine\r\nbob,,,,\"–labels red,blue,green\",,x\r\ncy,,,,--file one.rhai,,\r\n=di,,60,\"Two\nlines\",,,\r\n"
    );
    folder
        .write("out/overrides.csv", &rows)
        .write("c/eve.pdf", "%PDF")
        .run(GRADE)
        .exits(0);
    assert_eq!(
        scores(&folder),
        [
            "'=di marked 60",
            "ada graded 100",
            "bob graded 100",
            "cy graded 100",
            "eve review "
        ]
    );
    assert!(
        folder
            .read("out/overrides.csv")
            .starts_with(&format!("\u{feff}{rows}eve,"))
    );
}

#[test]
fn a_row_that_cannot_be_obeyed_is_reported_and_gives_no_mark() {
    let folder = class();
    for (row, complaint) in [
        ("ada,,101,,", "above the 100 points"),
        ("ada,,lots,,", "not a number"),
        ("ada,Bonus,5,,", "no part \"Bonus\""),
        ("ada,,,,--lables x", "--labels"),
        ("ada,,5,,\nada,,6,,", "row 2 gives another score"),
    ] {
        folder
            .write("out/overrides.csv", format!("{HEADER}\n{row}\n"))
            .run(GRADE)
            .exits(0)
            .says(complaint);
        assert_eq!(scores(&folder)[1], "ada review ");
    }
    folder
        .write("out/overrides.csv", format!("{HEADER}\nadda,,5\n"))
        .run(GRADE)
        .says("row 2: nobody")
        .says("Did you mean ada?");
    folder
        .write("c/Zoe\u{308}.pdf", "%PDF")
        .write("out/overrides.csv", "student,score\nZoë,5")
        .run(GRADE)
        .says("5/100");
    folder
        .write("out/overrides.csv", b"student,score\nZo\xeb,5")
        .run(GRADE)
        .exits(2)
        .says("line 2: this is not text in UTF-8");
}

/// Types a score into the last row, which is the newest that asks for one.
fn fill_in_the_last_row(folder: &Folder, student: &str, score: &str) {
    let (sheet, open) = (
        folder.read("out/overrides.csv"),
        format!("{student},Tower of Hanoi,,"),
    );
    let (before, after) = sheet
        .rsplit_once(&open)
        .unwrap_or_else(|| panic!("no open row in {sheet}"));
    folder.write(
        "out/overrides.csv",
        format!("{before}{student},Tower of Hanoi,{score},{after}"),
    );
}

#[test]
fn a_score_for_work_that_has_changed_goes_back_to_review() {
    let folder = class();
    let row = "student,score,comment\r\nada,60,Too slow";
    folder
        .write("out/overrides.csv", row)
        .run(GRADE)
        .says("60/100");
    folder.write("c/ada.txt", "A C\n");
    for _ in 0..2 {
        folder
            .run(GRADE)
            .says("ada has changed since you gave it 60");
        assert_eq!(scores(&folder)[1], "ada review ");
    }
    assert!(
        folder
            .read("out/overrides.csv")
            .contains("\r\nada,60,Too slow,,\r\n")
    );
    for report in ["overrides.csv", "index.html", "feedback/ada.txt"] {
        let text = folder.read(&format!("out/{report}")).replace('\n', " ");
        assert!(
            text.contains("old score was 60") && text.contains("Too slow"),
            "{report}"
        );
    }
    assert!(
        !folder
            .read("out/feedback/ada.txt")
            .contains("From your teacher")
    );
    folder
        .write("out/overrides.csv", row.replace("60", "70"))
        .run(GRADE)
        .says("70/100");
}

#[test]
fn only_a_new_score_ends_the_review_of_changed_work() {
    let folder = class();
    folder
        .write("out/overrides.csv", format!("{HEADER}\nada,,60,,,\n"))
        .run(GRADE);
    folder.write("c/ada.txt", "A C\n").run(GRADE);
    let with_its_part = folder
        .read("out/overrides.csv")
        .replace("ada,,60", "ada,tower of hanoi,60");
    folder
        .write("out/overrides.csv", with_its_part)
        .run(GRADE)
        .says("back in review");
    std::fs::remove_file(folder.path().join("out/.hanoi-record.json")).unwrap();
    folder.run(GRADE).says("back in review").says("is missing");
    folder
        .write(
            "out/marks.csv",
            folder
                .read("out/marks.csv")
                .replace("ada,review,", "ada,review,60"),
        )
        .run(GRADE);
    assert_eq!(scores(&folder)[1], "ada marked 60");
}

#[test]
fn the_same_score_can_be_given_again_after_each_change() {
    let folder = class();
    for last_byte in [0x80, 0x81, 0x82] {
        folder
            .write("c/bob.txt", [&[0; 2 << 20][..], &[last_byte]].concat())
            .run(GRADE)
            .exits(0);
        assert_eq!(scores(&folder)[2], "bob review ");
        fill_in_the_last_row(&folder, "bob", "60");
        assert!(!folder.run(GRADE).out.contains("For your attention"));
        assert_eq!(scores(&folder)[2], "bob marked 60");
    }
}

#[test]
fn a_score_for_no_hand_in_does_not_outlive_a_late_one() {
    let folder = class();
    let grade = format!("{GRADE} --gradebook g.csv --column HW");
    folder
        .write("g.csv", "Student,ID,Section,HW\n\"Wu, Flo\",9,S,")
        .write("out/overrides.csv", "student,score\n9,0");
    folder.run(&grade).says("1 by you");
    folder
        .write("c/Flo Wu.rhai", SOLVER)
        .run(&grade)
        .says("Flo Wu has changed since you gave it 0");
}

#[test]
fn the_record_of_the_second_release_is_heeded() {
    let work = crc32fast::hash(b"%PDF").wrapping_add(4);
    let record = format!(
        r#"{{"title":"Tower of Hanoi","sheets":{{}},"work":{{"=di":{work}}},"scored":{{"=di  60 ":{work}}}}}"#
    );
    for (text, mark) in [("%PDF", "'=di marked 60"), ("%PDF, mended", "'=di review ")] {
        let folder = class();
        folder
            .write("out/.hanoi-record.json", &record)
            .write("out/overrides.csv", "student,score\n=di,60\n");
        folder.write("c/=di.pdf", text).run(GRADE).exits(0);
        assert_eq!(scores(&folder)[0], mark);
    }
}

#[test]
fn an_edited_or_a_foreign_file_is_kept_under_another_name() {
    let folder = class();
    folder
        .write("new/index.html", "My course")
        .run("grade c --out new")
        .says("index.html is kept as index.old-1.html");
    assert_eq!(folder.read("new/index.old-1.html"), "My course");

    let edited = ["feedback/ada.txt", "feedback/bob.txt", "junit.xml"];
    edited
        .iter()
        .for_each(|name| _ = folder.write(&format!("out/{name}"), name));
    std::fs::remove_file(folder.path().join("c/bob.txt")).unwrap();
    folder.run(GRADE).says("feedback/ada.old-1.txt");
    for name in edited {
        assert_eq!(
            folder.read(&format!("out/{}", name.replace('.', ".old-1."))),
            name
        );
    }
    assert!(
        !folder
            .write("c/ada.txt", "A C")
            .run(GRADE)
            .out
            .contains("kept")
    );
}

#[test]
fn a_gradebook_of_an_earlier_run_is_not_left_among_new_reports() {
    let folder = class();
    folder
        .write("g.csv", "Student,ID,Section,HW\nada,9,S,")
        .run(&format!("{GRADE} --gradebook g.csv --column HW"));
    folder.run(GRADE).says("kept as gradebook.old-1.csv");
    assert!(!folder.path().join("out/gradebook.csv").exists());
}

#[test]
fn the_next_run_clears_up_after_a_killed_one() {
    let folder = class();
    let temporary = folder.write("tmp/mine", "").path().join("tmp");
    let left = || temporary.read_dir().unwrap().count() - 1;
    let slow = "let row = []; row.pad(1000000, 1); loop { row.reverse(); }";
    folder.write(
        "c/slow.zip",
        crate::common::zipped(&[("slow.rhai", slow.as_bytes())]),
    );
    let mut grade = std::process::Command::new(crate::common::HANOI);
    grade
        .args(GRADE.split(' '))
        .args(["--timeout", "600"])
        .current_dir(folder.path())
        .env("TMPDIR", &temporary);
    let mut killed = grade.spawn().unwrap();
    let has_unpacked = |work: std::fs::DirEntry| work.path().join("files").exists();
    crate::common::eventually(|| {
        temporary
            .read_dir()
            .unwrap()
            .flatten()
            .any(has_unpacked)
            .then_some(())
    });
    folder
        .run(GRADE)
        .exits(2)
        .says("another run of hanoi is using out");
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert_eq!(left(), 1);

    std::fs::remove_file(folder.path().join("c/slow.zip")).unwrap();
    folder
        .write("out/.hanoiAb3xYz/1", "a draft")
        .with("TMPDIR", &temporary)
        .run(GRADE)
        .exits(0);
    assert!(left() == 0 && !folder.path().join("out/.hanoiAb3xYz").exists());
}

#[test]
fn marks_typed_into_marks_csv_are_taken_over_or_kept() {
    let folder = class();
    let typed = folder
        .read("out/marks.csv")
        .replace("cy,review,", "cy,review,80")
        .replace("ada,graded,100", "ada,graded,90");
    std::fs::remove_file(folder.path().join("out/.hanoi-record.json")).unwrap();
    folder
        .write("out/marks.csv", &typed)
        .run(GRADE)
        .says("kept as marks.old-1.csv")
        .says("gives to cy were moved");
    assert_eq!(
        (folder.read("out/marks.old-1.csv"), &scores(&folder)[3]),
        (typed, &"cy marked 80".to_owned())
    );
    assert!(!folder.run(GRADE).out.contains("kept as"));
}

#[test]
fn only_our_own_feedback_goes_and_odd_names_break_no_file() {
    let folder = class();
    folder.write("out/feedback/notes.txt", "Mine").write(
        "out/feedback/ada copy.txt",
        folder.read("out/feedback/ada.txt"),
    );
    std::fs::rename(
        folder.path().join("c/ada.txt"),
        folder.path().join("c/con.txt"),
    )
    .unwrap();
    folder
        .write("c/odd.rhai", "throw \"\u{ffff}\";")
        .run(GRADE)
        .exits(0);
    let there = |name: &str| folder.path().join("out/feedback").join(name).exists();
    assert_eq!(
        ["ada.txt", "ada copy.txt", "notes.txt", "_con.txt"].map(there),
        [false, true, true, true]
    );
    roxmltree::Document::parse(&folder.read("out/junit.xml")).unwrap();
}

#[test]
fn an_interrupted_run_leaves_the_old_reports() {
    let folder = class();
    let before = folder.read("out/marks.csv");
    folder.write(
        "c/slow.rhai",
        "let row = []; row.pad(1000000, 1); loop { row.reverse(); }",
    );
    let mut terminal = Terminal::open(&folder, &format!("{GRADE} --timeout 600"), 80, 24);
    assert_eq!(terminal.wait_for("Grading █").press("\x03").finish(), 130);
    assert_eq!(folder.read("out/marks.csv"), before);
}

#[test]
fn the_gradescope_recipe_always_leaves_results() {
    let folder = Folder::new();
    folder
        .write("submission/s.rhai", SOLVER)
        .write("results/.keep", "");
    let results = |assignment: &str, path: &std::path::Path| {
        folder.write("source/homework.toml", assignment);
        let mut script =
            std::process::Command::new(in_project("recipes/gradescope/run_autograder"));
        assert!(
            script
                .env("AUTOGRADER", folder.path())
                .env("PATH", path)
                .output()
                .unwrap()
                .status
                .success()
        );
        serde_json::from_str::<serde_json::Value>(&folder.read("results/results.json")).unwrap()
    };
    let installed = std::path::Path::new(crate::common::HANOI).parent().unwrap();
    assert_eq!(
        results("[[part]]\nname = 'x'\npoints = 5", installed)["score"],
        5.0
    );
    assert!(
        results("[[part", installed)["output"]
            .as_str()
            .unwrap()
            .contains("homework.toml, line 1")
    );
    assert!(
        results("", folder.path())["output"]
            .as_str()
            .unwrap()
            .contains("did not finish")
    );
}
