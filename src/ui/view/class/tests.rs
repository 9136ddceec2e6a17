use super::summary::{SummaryRow, totals};
use super::{feedback_files, junit};
use crate::grade::{Class, PartMark, PartResult, Points, Reason, StudentMark};
use crate::ui::view::Viewport;

fn missing() -> PartResult {
    let reason = Reason::Error("nothing came".to_owned());
    PartResult::Missing { reason }
}

fn in_review(reason: &str) -> PartResult {
    PartResult::Unchecked {
        reason: Reason::Error(reason.to_owned()),
        command: None,
    }
}

fn marked(score: u64) -> PartResult {
    PartResult::Marked {
        score: Points::whole(score),
        found: Box::new(missing()),
    }
}

fn student(name: &str, results: Vec<PartResult>) -> StudentMark {
    let part = |(number, result)| PartMark {
        name: format!("Part {number}"),
        most: Points::whole(10),
        result,
        exhibits: Vec::new(),
    };
    StudentMark {
        name: name.to_owned(),
        parts: (1..).zip(results).map(part).collect(),
        ..StudentMark::default()
    }
}

fn class(students: Vec<StudentMark>) -> Class {
    Class {
        title: "Week 1".to_owned(),
        students,
        notices: Vec::new(),
        alike: Vec::new(),
    }
}

#[test]
fn a_row_speaks_of_the_part_in_review_until_the_total_is_set() {
    let mut ada = student("ada", vec![missing(), in_review("two files")]);
    let row = SummaryRow::of(&ada);
    assert_eq!(
        [row.mark, row.verdict, row.cause],
        ["?/20", "review", "Part 2: two files"]
    );
    ada.total = Some(Points::whole(15));
    let row = SummaryRow::of(&ada);
    assert_eq!([row.mark, row.verdict, row.cause], ["15/20", "marked", ""]);
}

#[test]
fn the_mean_leaves_out_missing_work_and_work_in_review() {
    let results = [marked(10), marked(6), missing(), in_review("two files")];
    let class = class(results.map(|result| student("ada", vec![result])).into());
    assert_eq!(
        totals(&class),
        "4 students: 2 graded (2 by you), 1 missing, 1 to review. The mean of those graded is 8."
    );
}

#[test]
fn file_names_differ_in_more_than_case() {
    let class = class(
        ["ada", "Ada", "ADA"]
            .map(|name| student(name, vec![missing()]))
            .into(),
    );
    let (names, _): (Vec<_>, Vec<_>) = feedback_files(&class, Viewport::FILE).unzip();
    assert_eq!(names, ["ada.txt", "Ada (2).txt", "ADA (3).txt"]);
}

#[test]
fn junit_counts_its_cases_and_keeps_text_as_text() {
    let name = "<a b='c'>&\"]]>\u{1}";
    let parts = || vec![marked(10), missing(), missing(), in_review(name)];
    let class = class(vec![student(name, parts()), student(name, parts())]);
    let xml = junit(&class, Viewport::FILE);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag| {
        document
            .descendants()
            .filter(move |node| node.has_tag_name(tag))
    };
    let counts = |tag| {
        let node = all(tag).next().unwrap();
        ["tests", "failures", "errors"].map(|count| node.attribute(count).unwrap())
    };
    assert_eq!(counts("testsuites"), ["8", "4", "2"]);
    assert_eq!(counts("testsuite"), ["4", "2", "1"]);
    let last_name = all("testcase").next_back().unwrap().attribute("name");
    assert_eq!(last_name, Some("<a b='c'>&\"]]>?: Part 4+"));
    let feedback = all("error").next().unwrap().text();
    assert_eq!(
        feedback,
        Some("No mark yet, since a teacher needs to look: <a b='c'>&\"]]>?.\n")
    );
}
