//! The class page. It is for the marker, since it shows the repairs. Start at `page`.

mod charts;
mod listing;
mod student;

use super::rules;
use super::summary::totals;
use super::words::one_line;
use crate::grade::{AlikePair, Assignment, Class, Decisions, Standing, StudentMark, WorkFile};
use crate::ui::view::{Viewport, templates};
use charts::Bar;
use listing::SourceListing;
use serde::Serialize;
use std::collections::BTreeSet;
use student::StudentEntry;

/// How the page is opened: as a file, or from the server of `--review`.
pub struct PageSetting<'a> {
    pub viewport: Viewport,
    /// The address of a student's file, if it has one.
    pub link: &'a dyn Fn(&StudentMark, &WorkFile) -> Option<String>,
    pub served: Option<Served<'a>>,
}

pub struct Served<'a> {
    /// For the fields in which marks are typed.
    pub decisions: &'a Decisions,
    /// Where students' files come from.
    pub work_origin: &'a str,
    /// Why the page may be out of date.
    pub failure: Option<&'a str>,
}

#[derive(Serialize)]
struct ClassPage<'a> {
    title: String,
    totals: String,
    notices: Vec<String>,
    rules: Vec<String>,
    marks: Vec<Bar>,
    mistakes: Vec<Bar>,
    students: Vec<StudentEntry>,
    alike: Vec<AlikeEntry>,
    /// Set if the page is served.
    work_origin: Option<&'a str>,
    earlier_comments: BTreeSet<&'a str>,
}

#[derive(Serialize)]
struct AlikeEntry {
    words: Vec<String>,
    sides: [AlikeSide; 2],
}

#[derive(Serialize)]
struct AlikeSide {
    name: String,
    listings: Vec<SourceListing>,
}

pub fn page(class: &Class, assignment: &Assignment, setting: &PageSetting) -> String {
    let entry = |student| StudentEntry::of(student, setting);
    let mut students: Vec<StudentEntry> = class.students.iter().map(entry).collect();
    students.sort_by_key(|student| student.row.standing != Standing::Review);
    let served = setting.served.as_ref();
    let failure = served.and_then(|served| served.failure);
    let notices = failure
        .into_iter()
        .chain(class.notices.iter().map(String::as_str));
    let page = ClassPage {
        title: one_line(&class.title),
        totals: totals(class),
        notices: notices.map(one_line).collect(),
        rules: rules::sentences(assignment),
        marks: charts::of_marks(class),
        mistakes: charts::of_mistakes(class),
        students,
        alike: class
            .alike
            .iter()
            .map(|pair| alike_entry(pair, class))
            .collect(),
        work_origin: served.map(|served| served.work_origin),
        earlier_comments: served
            .into_iter()
            .flat_map(|served| served.decisions.comments())
            .collect(),
    };
    templates::render("class.html", &page)
}

fn alike_entry(pair: &AlikePair, class: &Class) -> AlikeEntry {
    let side = |at: usize| {
        let student = &class.students[pair.students[at]];
        let listing = |(name, lines): (&String, &BTreeSet<u64>)| {
            let exhibit = student.exhibits().find(|exhibit| exhibit.name == *name)?;
            Some(SourceListing::of(exhibit, |line| lines.contains(&line)))
        };
        AlikeSide {
            name: one_line(student.shown_name()),
            listings: pair.lines[at].iter().filter_map(listing).collect(),
        }
    };
    AlikeEntry {
        words: pair.words.iter().cloned().collect(),
        sides: [0, 1].map(side),
    }
}
