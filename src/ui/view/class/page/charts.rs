//! The charts of marks and of mistakes. Each bar is also a filter.

use crate::grade::{Class, StudentMark};
use crate::ui::view::class::{mistakes, words::keyword};
use serde::Serialize;

/// Marks are charted by tenths of the points, and full marks have a band of their own.
const FULL_MARKS_BAND: usize = 10;

#[derive(Serialize)]
pub struct Bar {
    label: String,
    /// What its students are filtered by.
    key: String,
    students: usize,
    /// Of the longest bar in its chart.
    percent: usize,
}

pub fn of_marks(class: &Class) -> Vec<Bar> {
    let bar = |own: usize| Bar {
        label: match own {
            FULL_MARKS_BAND => "100".to_owned(),
            _ => format!("{} to {}", 10 * own, 10 * own + 9),
        },
        key: own.to_string(),
        students: class
            .students
            .iter()
            .filter(|student| band(student) == Some(own))
            .count(),
        percent: 0,
    };
    scaled((0..=FULL_MARKS_BAND).map(bar).collect())
}

pub fn of_mistakes(class: &Class) -> Vec<Bar> {
    let bar = |(mistake, students)| Bar {
        label: mistakes::describe(mistake).to_owned(),
        key: keyword(mistake),
        students,
        percent: 0,
    };
    scaled(class.mistakes().into_iter().map(bar).collect())
}

fn scaled(mut bars: Vec<Bar>) -> Vec<Bar> {
    let longest = bars.iter().map(|bar| bar.students).fold(1, usize::max);
    for bar in &mut bars {
        bar.percent = 100 * bar.students / longest;
    }
    bars
}

/// The values of the filter for marks that find this student, with spaces between.
pub fn mark_keys(student: &StudentMark) -> String {
    match band(student) {
        None => String::new(),
        Some(band) if 2 * band < FULL_MARKS_BAND => format!("{band} under-half"),
        Some(band) => band.to_string(),
    }
}

fn band(student: &StudentMark) -> Option<usize> {
    /// Keeps an exact tenth from being rounded down into the band below.
    const ROUNDING_ERROR: f64 = 1e-9;
    let (score, most) = (student.score()?, student.most());
    if score == most {
        return Some(FULL_MARKS_BAND);
    }
    Some((10.0 * f64::from(score) / f64::from(most) + ROUNDING_ERROR) as usize)
}
