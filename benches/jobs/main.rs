//! `cargo bench` prints the table of docs/performance.md. `cargo bench -- grade` runs one group.

mod baselines;
mod timing;

use timing::{Run, medians};

#[derive(Clone, Copy)]
enum Aim {
    TimesAsFast(f64),
    AtMostTimesItsTime(f64),
    None,
}

fn hanoi(arguments: &str) -> Run {
    Run::new(env!("CARGO_BIN_EXE_hanoi"), arguments)
}

fn compare(job: &str, ours: &Run, baseline: &str, theirs: &Run, aim: Aim) {
    let [our_time, their_time] = medians([ours, theirs]);
    let ratio = match their_time / our_time {
        speed if speed >= 10.0 => format!("{speed:.0} times as fast"),
        speed if speed >= 1.0 => format!("{speed:.2} times as fast"),
        speed => format!("{:.2} times its time", 1.0 / speed),
    };
    let verdict = |is_met: bool| if is_met { "met" } else { "missed" };
    let aim = match aim {
        Aim::TimesAsFast(times) => format!(
            "{times} as fast: {}",
            verdict(their_time >= times * our_time)
        ),
        Aim::AtMostTimesItsTime(times) => format!(
            "{times} its time: {}",
            verdict(our_time <= times * their_time)
        ),
        Aim::None => String::new(),
    };
    println!(
        "| {job} | {:.1} | {} | {baseline} | {:.1} | {ratio} | {aim} |",
        1e3 * our_time,
        peak(ours),
        1e3 * their_time
    );
}

/// `factor` is how much more work the large run has.
fn scale(job: &str, large: &Run, baseline: &str, small: &Run, factor: f64) {
    let [large_time, small_time] = medians([large, small]);
    let ratio = format!(
        "{:.2} times its time for each",
        large_time / small_time / factor
    );
    let baseline = format!("{baseline}, {} MB", peak(small));
    println!(
        "| {job} | {:.1} | {} | {baseline} | {:.1} | {ratio} | |",
        1e3 * large_time,
        peak(large),
        1e3 * small_time
    );
}

fn peak(run: &Run) -> String {
    run.peak_megabytes()
        .map_or("?".to_owned(), |megabytes| format!("{megabytes:.0}"))
}

fn lists() {
    let (printer, solve, check) = (
        Run::new("./printer", "24"),
        hanoi("solve 24"),
        hanoi("check 24.txt --optimal"),
    );
    printer.write_to("24.txt");
    hanoi("solve 20").write_to("20.txt");
    solve.write_to("ours.txt");
    Run::new("cmp", "24.txt ours.txt").write_to("cmp.log");
    std::fs::remove_file("ours.txt").unwrap();
    // Writing those files back to the disk would otherwise go on during the timings.
    Run::new("sync", "").write_to("sync.log");
    compare(
        "`solve 24` to `/dev/null`",
        &solve,
        "C with `printf`",
        &printer,
        Aim::TimesAsFast(20.0),
    );
    let cat = Run::new("cat", "24.txt").piped();
    compare(
        "`solve 24` into a pipe",
        &solve.clone().piped(),
        "`cat` of the same bytes",
        &cat,
        Aim::AtMostTimesItsTime(1.25),
    );
    compare(
        "`check` of those lines",
        &check,
        "C printing them",
        &printer,
        Aim::TimesAsFast(2.0),
    );
    compare(
        "`check` of those lines",
        &check,
        "`wc -l`",
        &Run::new("wc", "-l 24.txt"),
        Aim::AtMostTimesItsTime(2.0),
    );
    scale(
        "`solve 24` into a pipe, by move",
        &solve.piped(),
        "20 disks",
        &hanoi("solve 20").piped(),
        16.0,
    );
    scale(
        "`check` of those lines, by move",
        &check,
        "20 disks",
        &hanoi("check 20.txt --optimal"),
        16.0,
    );
}

fn numbers() {
    for format in ["csv", "json"] {
        let (solve, printer) = (
            hanoi(&format!("solve 22 --format {format}")),
            Run::new(&format!("./{format}"), "22"),
        );
        compare(
            &format!("`solve 22 --format {format}`"),
            &solve,
            "C with `printf`",
            &printer,
            Aim::TimesAsFast(10.0),
        );
    }
    let printer = Run::new("./numbered", "22");
    printer.write_to("numbered.txt");
    Run::new("sync", "").write_to("sync.log");
    compare(
        "`check` of 22 disks with step numbers",
        &hanoi("check numbered.txt --optimal"),
        "C printing them",
        &printer,
        Aim::TimesAsFast(2.0),
    );
}

fn repairs() {
    let python = baselines::python();
    let start = ("Starting CPython", Run::new(&python, "-S -c pass"));
    let javac = ("A plain Java build", Run::new("javac", "Plain.java"));
    let cpp = ("A plain C++ build", Run::new("c++", "plain.cpp -o plain"));
    for (language, ending, (baseline, theirs), aims) in [
        ("rhai", "rhai", &start, None),
        ("Python", "py", &start, Some([40.0, 400.0])),
        ("JavaScript", "js", &start, Some([40.0, 400.0])),
        ("Java", "java", &javac, Some([4.0, 12.0])),
        ("C", "c", &cpp, Some([4.0, 12.0])),
        ("C++", "cpp", &cpp, Some([4.0, 12.0])),
    ] {
        let files = baselines::wrong_solvers(ending);
        let check = |file: &String| {
            hanoi(&format!("check {file} --fix"))
                .finding(&python)
                .failing()
        };
        let mut checks: Vec<Run> = files.iter().map(check).collect();
        // This also fills the cache of what is built from the tool's own code.
        let reports = Vec::from_iter(checks.iter().map(Run::output));
        checks.sort_by_cached_key(Run::time);
        let [median, worst] = aims.map_or([Aim::None; 2], |aims| aims.map(Aim::AtMostTimesItsTime));
        let job = format!("`check` of a wrong {language} solver");
        let count = files.len();
        compare(
            &format!("{job}, median of {count}"),
            &checks[count / 2],
            baseline,
            theirs,
            median,
        );
        let job = format!(
            "{job}, worst; {} edits tried in the longest",
            edits_tried(&reports[count - 1])
        );
        compare(&job, &checks[count - 1], baseline, theirs, worst);
    }
}

/// From a report's remark that none of them mends the solver.
fn edits_tried(report: &str) -> &str {
    let mut words = report
        .split_whitespace()
        .skip_while(|&word| word != "pass,");
    words.nth(2).expect("no edit mends it")
}

fn solvers() {
    let python = baselines::python();
    let (start, checker) = (
        Run::new(&python, "-S -c pass"),
        Run::new(&python, "-S checker.py 20"),
    );
    let check = |options: &str| hanoi(&format!("check solver.rhai {options}"));
    compare(
        "`check solver.rhai --disks 20`",
        &check("--disks 20"),
        "CPython checking each move",
        &checker,
        Aim::TimesAsFast(20.0),
    );
    compare(
        "`check solver.rhai --disks 64`",
        &check("--disks 64"),
        "Starting CPython",
        &start,
        Aim::AtMostTimesItsTime(1.0),
    );
    compare(
        "`check solver.rhai`",
        &check(""),
        "Starting CPython",
        &start,
        Aim::AtMostTimesItsTime(2.0),
    );
    let replayed = hanoi("check watchful.rhai --disks 18 --json");
    assert!(replayed.output().contains(r#""method":"replay""#));
    let bare = Run::new(
        std::env::current_exe().unwrap().to_str().unwrap(),
        &format!("{} 18", baselines::BARE_RHAI),
    );
    compare(
        "A solver that is replayed, 18 disks",
        &replayed,
        "Bare rhai",
        &bare,
        Aim::AtMostTimesItsTime(1.3),
    );
    let session = hanoi("").reading("session.txt");
    compare(
        "The prompt: `new 64`, `goto 10^18`, `hint`",
        &session,
        "Starting CPython",
        &start,
        Aim::TimesAsFast(3.0),
    );
}

fn programs() {
    let python = baselines::python();
    let check = hanoi("check python-class/0.py").finding(&python);
    compare(
        "`check hanoi.py`",
        &check,
        "Starting CPython",
        &Run::new(&python, "-S -c pass"),
        Aim::AtMostTimesItsTime(8.0),
    );
    let class =
        hanoi("grade python-class --programs --unconfined=if-needed --jobs 1").finding(&python);
    assert_eq!(
        class.output().matches("100/100").count(),
        baselines::PYTHON_CLASS
    );
    let plainly = Run::new("sh", &format!("plainly.sh {python}"));
    compare(
        "`grade` of 60 Python programs, on 1 core",
        &class,
        "Running each at 8 sizes",
        &plainly,
        Aim::TimesAsFast(3.0),
    );
    let [stated, unstated] = ["stated", "unstated"].map(|name| {
        let class = hanoi(&format!(
            "grade python-class --assignment {name}.toml --unconfined=if-needed --jobs 1"
        ))
        .finding(&python);
        assert_eq!(
            class.output().matches("100/100").count(),
            baselines::PYTHON_CLASS
        );
        class
    });
    compare(
        "The same under a `call`, with its model",
        &stated,
        "With nothing stated",
        &unstated,
        Aim::AtMostTimesItsTime(1.0),
    );
}

fn grade() {
    let starts = Run::new(&baselines::python(), "-S -c pass").times(300);
    let class = hanoi("grade class --jobs 2");
    assert!(class.output().contains("300 students"));
    compare(
        "`grade` of 300 rhai solvers",
        &class,
        "Starting CPython 300 times",
        &starts,
        Aim::TimesAsFast(1.0),
    );
}

fn classes() {
    let python = baselines::python();
    let grade = |size: usize, out: &str| {
        hanoi(&format!(
            "grade mixed-{size} --disks 2 --programs --unconfined=if-needed --out {out}"
        ))
        .finding(&python)
    };
    let first_run = |size| grade(size, "first").after(|| _ = std::fs::remove_dir_all("first"));
    scale(
        "`grade --out` of a mixed class of 3,000, by student",
        &first_run(3000),
        "300 students",
        &first_run(300),
        10.0,
    );
    let second_run = grade(300, "second");
    assert!(second_run.output().contains("300 students"));
    let second_run = second_run.after(change_one_override);
    compare(
        "A second run of those 300, with one override changed",
        &second_run,
        "The first run",
        &first_run(300),
        Aim::TimesAsFast(20.0),
    );
    assert!(second_run.output().contains("(1 by you)"));
}

fn change_one_override() {
    const FILE: &str = "second/overrides.csv";
    let has_the_first = std::fs::read_to_string(FILE)
        .unwrap()
        .contains("student0_10000,40");
    let score = if has_the_first { 60 } else { 40 };
    std::fs::write(FILE, format!("student,score\nstudent0_10000,{score}\n")).unwrap();
}

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if let [flag, disks] = &words[..]
        && flag == baselines::BARE_RHAI
    {
        return baselines::run_bare_rhai(disks.parse().unwrap());
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    baselines::prepare();
    println!("| Job | ms | MB | Baseline | ms | Ratio | Aim |\n|---|--:|--:|---|--:|---|---|");
    let groups: [(&str, fn()); 7] = [
        ("lists", lists),
        ("numbers", numbers),
        ("solvers", solvers),
        ("programs", programs),
        ("repairs", repairs),
        ("grade", grade),
        ("classes", classes),
    ];
    for (_, group) in groups
        .iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        group();
    }
}
