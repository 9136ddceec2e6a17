//! The class page.

use super::feedback::feedback;
use super::summary::{Row, totals};
use super::{keyword, mistakes, one_line};
use crate::grade::{Class, Standing, StudentMark};
use crate::view::{Look, templates, unpainted};
use serde::Serialize;

#[derive(Serialize)]
struct Page {
    title: String,
    totals: String,
    marks: Vec<Bar>,
    mistakes: Vec<Bar>,
    students: Vec<Entry>,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    detail: String,
    students: usize,
    /// Of the longest bar in its chart.
    percent: usize,
}

#[derive(Serialize)]
struct Entry {
    row: Row,
    feedback: String,
    commands: Vec<String>,
}

fn chart(bars: Vec<(String, String, usize)>) -> Vec<Bar> {
    let longest = bars.iter().map(|&(.., students)| students).max().unwrap_or(0).max(1);
    bars.into_iter()
        .map(|(label, detail, students)| Bar { label, detail, students, percent: 100 * students / longest })
        .collect()
}

/// Which tenth of the points a graded student reached. Full marks have a bar of their own.
fn tenth(student: &StudentMark) -> Option<usize> {
    let score = student.score().filter(|_| student.standing() == Standing::Graded)?;
    Some(if score == student.most() {
        10
    } else {
        (10.0 * f64::from(score) / f64::from(student.most()) + 1e-9) as usize
    })
}

pub fn page(class: &Class, look: Look) -> String {
    let band = |band: usize| {
        let students = class.students.iter().filter(|student| tenth(student) == Some(band)).count();
        (format!("{}", 10 * band), String::new(), students)
    };
    let mistake = |(mistake, students)| (mistakes::describe(mistake).to_owned(), keyword(mistake), students);
    let entry = |student: &StudentMark| Entry {
        row: Row::of(student),
        feedback: unpainted(&feedback(&class.title, student, look)),
        commands: student.parts.iter().filter_map(|part| part.command().map(one_line)).collect(),
    };
    let page = Page {
        title: one_line(&class.title),
        totals: totals(class),
        marks: chart((0..=10).map(band).collect()),
        mistakes: chart(class.mistakes().into_iter().map(mistake).collect()),
        students: class.students.iter().map(entry).collect(),
    };
    templates::render("class.html", &page)
}
