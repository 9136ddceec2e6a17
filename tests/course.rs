use crate::common::terminal::Terminal;
use crate::common::{Folder, SOLVER, files_in, hanoi, tools};
use serde_json::{Value, json};

struct Lesson {
    name: String,
    /// In the learner's folder.
    file: String,
    solution: String,
}

fn lessons() -> Vec<Lesson> {
    lessons_in("rhai")
}

fn lessons_in(code: &str) -> Vec<Lesson> {
    let lesson = |folder: std::path::PathBuf| {
        let ending = if folder.join("solution.txt").exists() {
            "txt"
        } else {
            code
        };
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        let solution = std::fs::read_to_string(folder.join(format!("solution.{ending}"))).unwrap();
        Lesson {
            file: format!("hanoi-course/{name}.{ending}"),
            name,
            solution,
        }
    };
    files_in("scripts/lessons")
        .into_iter()
        .map(lesson)
        .collect()
}

/// Gives the verdicts on the starters.
fn whole_course(language: &str, ending: &str) -> String {
    let (folder, mut messages) = (Folder::new(), String::new());
    folder.run(&format!("learn --language {language}")).exits(0);
    let manual =
        std::fs::read_to_string(crate::common::in_project("docs/reference/playing.md")).unwrap();
    let lessons = lessons_in(ending);
    for number in [1, 2, 3, 4, 5, 12, 6, 7, 8, 9, 10, 11, 13] {
        let lesson = &lessons[number - 1];
        folder
            .run("learn")
            .exits(0)
            .says(&format!("Lesson {number}: "))
            .says(&lesson.file);
        messages += &format!("{}\n", folder.run("learn --check").exits(1).out);
        folder
            .write(&lesson.file, &lesson.solution)
            .run("learn --check")
            .exits(0)
            .says("A worked solution");
        assert!(manual.contains(&format!("`{}`", &lesson.name[3..])));
    }
    folder
        .run("learn --check")
        .says("You have finished")
        .says("13 of 13 passed");
    messages
}

#[test]
fn every_starter_fails_helpfully_and_every_solution_leads_on() {
    insta::assert_snapshot!(whole_course("rhai", "rhai"));
}

#[test]
fn so_they_do_in_python() {
    if tools::has("python3") {
        insta::assert_snapshot!(whole_course("python", "py"));
    }
}

#[test]
fn each_python_starter_runs_by_itself() {
    if !tools::has("python3") {
        return;
    }
    let (folder, mut outputs) = (Folder::new(), String::new());
    folder.run("learn --language python").exits(0);
    for lesson in lessons_in("py")
        .iter()
        .filter(|lesson| lesson.file.ends_with(".py"))
    {
        folder
            .run(&format!("learn --lesson {}", &lesson.name[3..]))
            .exits(0);
        let output = std::process::Command::new("python3")
            .arg(&lesson.file)
            .current_dir(folder.path())
            .output()
            .unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        let printed = String::from_utf8_lossy(&output.stdout);
        outputs += &format!(
            "{}\n{printed}{}\n",
            lesson.name,
            error.lines().last().unwrap_or_default()
        );
    }
    assert!(
        !outputs.contains("NameError") && !outputs.contains("ImportError"),
        "{outputs}"
    );
    insta::assert_snapshot!(outputs);
}

#[test]
fn debug_runs_the_call_that_gave_a_wrong_answer() {
    let folder = Folder::new();
    let count = &lessons()[5];
    folder.run("learn --lesson 6").exits(0);
    folder.write(
        &count.file,
        count.solution.replace("n == 0", "n == 0 || n == 5"),
    );
    let mut terminal = Terminal::open(&folder, "learn", 80, 24);
    terminal
        .wait_for_prompt()
        .enter("debug")
        .wait_for("q leave")
        .press("\x1b[C")
        .wait_for("count_moves(5)");
}

#[test]
fn a_class_of_course_folders_is_marked_by_its_files() {
    if !tools::has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "course.toml",
        "[[part]]\nname = 'Course'\npoints = 6\nlessons = '1, 3-4'\n",
    );
    for (student, ending, solved) in [
        ("ada", "rhai", 4),
        ("ben", "py", 4),
        ("cy", "py", 3),
        ("di", "rhai", 0),
    ] {
        let language = if ending == "py" { "python" } else { ending };
        folder
            .run(&format!(
                "learn class/{student}/hanoi-course --language {language}"
            ))
            .exits(0);
        for lesson in &lessons_in(ending)[..solved] {
            folder.write(
                &format!("class/{student}/{}", lesson.file),
                &lesson.solution,
            );
        }
    }
    folder
        .write(
            "class/cy/hanoi-course/04-leap.py",
            "def solve(n, source, target, spare):\n    move_disk(source, target)\n",
        )
        .write(
            "class/di/hanoi-course/hanoi-progress.toml",
            "format = 1\npassed = ['play', 'two-disks', 'leap']\n",
        )
        .write("class/eve/moves.txt", "A C\n")
        .write("class/gus/01-play.txt", &lessons()[0].solution)
        .write("class/gus/lesson4.rhai", &lessons()[3].solution)
        .write("class/fay/01-play.txt", &lessons()[0].solution)
        .write("class/fay/04-leap copy.rhai", &lessons()[3].solution);
    let answer = folder.run("grade class --assignment course.toml --json --out reports");
    let marks: Vec<Value> = answer
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let summary = Vec::from_iter(
        marks
            .iter()
            .map(|mark| (mark["status"].as_str().unwrap(), mark["score"].as_f64())),
    );
    assert_eq!(
        summary,
        [
            ("graded", Some(6.0)),
            ("graded", Some(6.0)),
            ("graded", Some(4.0)),
            ("graded", Some(0.0)),
            ("missing", Some(0.0)),
            ("review", None),
            ("review", None)
        ]
    );
    assert_eq!(
        marks[2]["parts"][0]["lessons"],
        json!({"1": true, "3": true, "4": false})
    );
    insta::assert_snapshot!(folder.read("reports/feedback/cy.txt"));
}

#[test]
fn slips_in_python_get_their_line() {
    let (folder, lessons) = (Folder::new(), lessons_in("py"));
    for (number, right, wrong, answer) in [
        (3, "\"B\", \"C\"", "B, C", "3 │ move_disk(B, C)"),
        (
            4,
            "source, spare, target",
            "source, target, spare",
            "2 │     move_tower(",
        ),
        (
            4,
            "n - 1, source",
            "n, source",
            "the largest disk is your job",
        ),
        (5, "def solve", "def slove", "no function called solve"),
        (
            6,
            "2**n - 1",
            "count_moves(n)",
            "formula is to find them without recursion",
        ),
        (11, "!=", "==", "5 │     if source == target"),
        (
            13,
            "return move_number(n - 1, k - middle",
            "move_number(n - 1, k - middle",
            "gives nothing back",
        ),
    ]
    .into_iter()
    .filter(|_| tools::has("python3"))
    {
        let lesson = &lessons[number - 1];
        folder.write(&lesson.file, lesson.solution.replace(right, wrong));
        folder
            .run(&format!(
                "learn --language python --check --lesson {number}"
            ))
            .exits(1)
            .says(answer);
    }
}

#[test]
fn every_lesson_and_its_verdicts_fit_80_by_24() {
    for (language, ending) in [("rhai", "rhai"), ("python", "py")]
        .into_iter()
        .filter(|_| tools::has("python3"))
    {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, &format!("learn --language {language}"), 80, 24);
        for (number, lesson) in (1..).zip(lessons_in(ending)) {
            let mut fits = |line: &str, top: &str| {
                terminal
                    .wait_for_prompt()
                    .press("\x0c")
                    .wait_until("a clear screen", |screen| {
                        screen.contents().lines().count() == 1
                    });
                let screen = terminal.enter(line).wait_for(top).wait_for_prompt().text();
                assert!(screen.contains(top), "{language} {number}:\n{screen}");
            };
            fits(&format!("lesson {number}"), &format!("Lesson {number}: "));
            if !lesson.file.ends_with("txt") {
                fits("check", "✗ ");
                fits("solution", lesson.solution.lines().next().unwrap().trim());
            }
        }
    }
}

#[test]
fn a_prediction_is_taken_before_the_stepper_shows_the_truth() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "learn", 80, 24);
    terminal
        .wait_for_prompt()
        .press("lesson pre\t\r")
        .wait_for("Question 1 of 4");
    terminal
        .wait_for_prompt()
        .press("solve(1, A, C, B)\r")
        .wait_for("Move 2 of 7")
        .press("\x1b[C")
        .wait_for("calls solve(1, C, B, A)");
    terminal.press("q").wait_for("is not what happens");
    terminal
        .wait_for_prompt()
        .press("1 c b a\r")
        .wait_for("q leave")
        .press("q")
        .wait_for("Question 2 of 4");
    assert!(
        folder
            .read("hanoi-course/12-predict.txt")
            .contains("\n1: 1 c b a\n2:\n")
    );
}

#[test]
fn edit_opens_the_file_and_checks_it() {
    let folder = Folder::new();
    let editor = folder
        .write("right.rhai", SOLVER)
        .with("VISUAL", "cp right.rhai");
    editor
        .pipe("", "learn\nlesson 5\nedit")
        .says("Lesson 5 passed");
    editor
        .pipe("", "edit\nrun")
        .exits(0)
        .says("solver.rhai solves the puzzle");
}

#[test]
fn listing_the_lessons_writes_nothing() {
    let folder = Folder::new();
    folder.run("learn --list").exits(0).says("0 of 13 passed");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn every_lesson_has_three_hints_that_come_one_at_a_time() {
    let folder = Folder::new();
    for lesson in lessons() {
        let hint = || {
            folder
                .run(&format!("learn --hint --lesson {}", lesson.name))
                .exits(0)
                .out
                .clone()
        };
        let shown = [hint(), hint(), hint(), hint()];
        assert_eq!(
            shown.each_ref().map(|hints| hints.lines().count()),
            [1, 2, 3, 3]
        );
        assert!(shown[2].lines().all(|line| line.len() > 50), "{}", shown[2]);
    }
}

#[test]
fn moves_written_out_for_one_size_pass_no_lesson_that_asks_for_all() {
    let folder = Folder::new();
    for lesson in &lessons()[3..] {
        let rules = ["adjacent", "cyclic"]
            .into_iter()
            .find(|rules| lesson.name.contains(rules))
            .unwrap_or("classic");
        for disks in [1, 3, 6] {
            let pairs = hanoi(&format!("solve {disks} --rules {rules} --format pairs")).out;
            let moves: String = pairs
                .lines()
                .map(|pair| format!("move_disk('{}');\n", pair.replace(' ', "', '")))
                .collect();
            let count = pairs.lines().count();
            let answers = [
                format!("fn solve(n, from, to, via) {{ {moves} }} fn solve(n, to) {{ {moves} }}"),
                format!("fn count_moves(n) {{ {count} }} fn formula(n) {{ {count} }} {moves}"),
            ];
            for answer in answers {
                folder
                    .write(&lesson.file, answer)
                    .run(&format!("learn --check --lesson {}", lesson.name))
                    .exits(1);
            }
        }
    }
}

#[test]
fn the_helper_belongs_to_one_lesson_and_is_never_shown() {
    let (folder, lessons) = (Folder::new(), lessons());
    let leap = |answer: &str| {
        folder
            .write(&lessons[3].file, answer)
            .run("learn --check --lesson leap")
    };
    leap("fn solve(n, from, to, via) { move_tower(n, from, to, via); }")
        .exits(1)
        .says("the largest disk is your job");
    let swapped = leap(
        &lessons[3]
            .solution
            .replace("from, via, to", "from, to, via"),
    );
    assert!(
        !swapped
            .exits(1)
            .says("2 │     move_tower(n - 1, from, to, via)")
            .out
            .contains("fn move_tower")
    );
    leap("fn solve(n, from, to, via) {")
        .exits(1)
        .says("never closed");
    folder
        .write(&lessons[4].file, &lessons[3].solution)
        .run("learn --check --lesson 5")
        .exits(1)
        .says("move_tower");
}

#[test]
fn a_beginners_slips_are_met_where_they_are() {
    let (folder, lessons) = (Folder::new(), lessons());
    for (number, right, wrong, answer) in [
        (4, "fn solve", "fn slove", "no function called solve"),
        (
            6,
            "2 * count_moves(n - 1) + 1",
            "2 ** n - 1",
            "count_moves is to find them by recursion",
        ),
        (
            6,
            "2 ** n - 1",
            "count_moves(n)",
            "formula is to find them without recursion",
        ),
        (
            8,
            "solve(n - 1, from, to, via); //",
            "solve(n - 1, from, via, to); //",
            "3 │     solve(",
        ),
        (
            9,
            "two_stops(n - 1, from, via",
            "one_stop(n - 1, from, via",
            "7 │     one_stop(",
        ),
        (
            9,
            "one_stop(n - 1, to",
            "two_stops(n - 1, to",
            "16 │     two_stops(",
        ),
        (10, "first = via; second = to;", "", "8 │     if n % 2 == 0"),
        (
            10,
            "if n % 2 == 0 { first = via; second = to; }",
            "",
            "when n is even",
        ),
        (
            10,
            "first = via; second = to;",
            "first, second = second, first;",
            "third variable",
        ),
    ] {
        let lesson = &lessons[number - 1];
        folder.write(&lesson.file, lesson.solution.replace(right, wrong));
        folder
            .run(&format!("learn --check --lesson {number}"))
            .exits(1)
            .says(answer);
    }
}

#[test]
fn a_learners_file_is_never_lost() {
    let (folder, file) = (Folder::new(), "hanoi-course/05-base-case.rhai");
    folder
        .write(file, "// first")
        .run("learn --lesson base-case")
        .exits(0);
    assert_eq!(folder.read(file), "// first");
    folder.run("learn --reset").says("05-base-case.old-1.rhai");
    folder
        .write(file, "// second")
        .run("learn --reset")
        .says("05-base-case.old-2.rhai");
    assert_eq!(
        folder.read("hanoi-course/05-base-case.old-1.rhai"),
        "// first"
    );
    assert!(folder.read(file).contains("move_tower"));
}

#[test]
fn progress_in_format_1_opens_and_a_damaged_file_is_rebuilt() {
    let (folder, progress) = (Folder::new(), "hanoi-course/hanoi-progress.toml");
    folder.write(
        progress,
        "format = 1\ncurrent = \"leap\"\npassed = [\"play\"]\nskipped = [\"pattern\"]\n\n[hints]\nleap = 1\n",
    );
    folder
        .run("learn --list")
        .says("→  4  leap")
        .says("skipped")
        .says("1 of 13 passed");
    folder.run("learn --hint").says("Hint 2 of 3");
    folder
        .write("hanoi-course/05-base-case.rhai", SOLVER)
        .write("hanoi-course/01-play.txt", hanoi("solve 3").out);
    for damage in ["", "format = 1\ncurrent = \"le", "\0\u{1}"] {
        folder
            .write(progress, damage)
            .run("learn --list")
            .exits(0)
            .says("damaged")
            .says("→  2")
            .says("2 of 13 passed");
    }
    folder
        .write(progress, "format = 2")
        .run("learn")
        .exits(2)
        .says("newer hanoi");
    assert_eq!(folder.read(progress), "format = 2");
}

#[test]
fn bad_input_is_named() {
    hanoi("learn --lesson lep")
        .exits(2)
        .says("did you mean leap");
    hanoi("learn --lesson 14").exits(2).says("from 1 to 13");
    Folder::new()
        .write("file", "")
        .run("learn file")
        .exits(2)
        .says("is a file");
}

#[test]
fn the_prompt_opens_the_course_and_keeps_its_game() {
    let answer = Folder::new().pipe("", "ab\nlearn\nstep\nskip\nquit\nhistory");
    answer
        .says("played by hand")
        .says("Lesson 2: ")
        .says("1. disk 1 from A to B");
}

#[test]
fn three_lessons_at_a_terminal_and_back_to_the_same_place() {
    let (folder, lessons) = (Folder::new(), lessons());
    let mut terminal = Terminal::open(&folder, "learn", 80, 50);
    for (number, lesson) in (1..).zip(&lessons[..2]) {
        terminal
            .wait_for(&format!("Lesson {number}: "))
            .enter("hint")
            .wait_for("Hint 1 of 3");
        lesson
            .solution
            .lines()
            .filter(|line| !line.starts_with('#'))
            .for_each(|line| _ = terminal.enter(line));
        terminal
            .wait_for(&format!("Lesson {number} passed"))
            .enter("");
    }
    terminal.wait_for("lesson 3> ").press("wat");
    folder.write(
        &lessons[2].file,
        "move_disk(\"A\", \"C\");\nmove_disk(\"A\", \"C\");",
    );
    terminal
        .wait_for("cannot go on top of disk 1")
        .press("ch\r")
        .wait_for("Refused: move 2")
        .press("q");
    terminal
        .wait_until("the prompt's screen", |screen| !screen.alternate_screen())
        .wait_for("breaks the rules")
        .wait_for_prompt();
    folder.write(&lessons[2].file, &lessons[2].solution);
    terminal
        .wait_for("Lesson 3 passed")
        .enter("")
        .wait_for("Lesson 4: ")
        .enter("quit");
    assert_eq!(terminal.finish(), 0);

    Terminal::open(&folder, "learn", 80, 50)
        .wait_for("Lesson 4: ")
        .wait_for("3 of 13 passed")
        .wait_for("lesson 4> ");
}
