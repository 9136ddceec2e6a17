//! One student's row of the class page, and what it opens to.

use super::listing::SourceListing;
use super::{PageSetting, charts};
use crate::grade::{Entry, Exhibit, PartMark, Points, Standing, StudentMark, WorkFile, WorkFormat};
use crate::ui::view::class::feedback::part_feedback;
use crate::ui::view::class::summary::SummaryRow;
use crate::ui::view::class::words::{keyword, one_line, part_heading};
use crate::ui::view::unpainted;
use serde::Serialize;

#[derive(Serialize)]
pub struct StudentEntry {
    pub row: SummaryRow,
    /// Exactly as `overrides.csv` knows them.
    key: String,
    name: String,
    version: String,
    score: Option<f64>,
    /// The values of each filter that find them, with spaces between.
    statuses: String,
    marks: String,
    mistakes: String,
    comments: Vec<String>,
    files: Vec<FileLink>,
    parts: Vec<PartEntry>,
    /// For all parts together.
    form: Option<EntryForm>,
}

#[derive(Serialize)]
struct PartEntry {
    heading: Option<String>,
    /// What the student's row says while a filter picks this part.
    row: SummaryRow,
    mistake: String,
    /// Set while it waits for the marker.
    review: Option<Review>,
    form: Option<EntryForm>,
    feedback: String,
    repair: Vec<SourceListing>,
    listings: Vec<SourceListing>,
    command: Option<String>,
}

#[derive(Serialize)]
struct Review {
    reason: String,
    suggested: Option<String>,
}

#[derive(Serialize)]
struct EntryForm {
    part: Option<String>,
    most: String,
    /// The score that stands if the field is left empty.
    current: String,
    entry: Entry,
}

#[derive(Serialize)]
struct FileLink {
    name: String,
    address: String,
    /// The element that shows it in the page.
    element: Option<&'static str>,
}

impl StudentEntry {
    pub fn of(student: &StudentMark, setting: &PageSetting) -> Self {
        let has_missing_part = student.total.is_none()
            && student
                .parts
                .iter()
                .any(|part| part.standing() == Standing::Missing);
        let statuses = [student.standing()]
            .into_iter()
            .chain(has_missing_part.then_some(Standing::Missing));
        let has_several_parts = student.parts.len() > 1;
        Self {
            row: SummaryRow::of(student),
            key: student.name.clone(),
            name: one_line(student.shown_name()),
            version: student.fingerprint.to_string(),
            score: student.score().map(f64::from),
            statuses: Vec::from_iter(statuses.map(keyword)).join(" "),
            marks: charts::mark_keys(student),
            mistakes: Vec::from_iter(student.mistakes().into_iter().map(keyword)).join(" "),
            comments: student.comments.iter().map(|text| one_line(text)).collect(),
            files: student
                .files
                .iter()
                .filter_map(|file| FileLink::of(file, student, setting))
                .collect(),
            parts: student
                .parts
                .iter()
                .map(|part| PartEntry::of(part, student, setting))
                .collect(),
            form: has_several_parts
                .then(|| EntryForm::of(student, None, setting))
                .flatten(),
        }
    }
}

impl PartEntry {
    fn of(part: &PartMark, student: &StudentMark, setting: &PageSetting) -> Self {
        // A score for all parts together settles each.
        let counts = student.total.is_none();
        let is_in_review = counts && part.standing() == Standing::Review;
        let review = part.reason().filter(|_| is_in_review).map(|reason| Review {
            reason: one_line(&reason.to_string()),
            suggested: part
                .suggested_to_the_marker()
                .map(|score| score.to_string()),
        });
        let listing =
            |exhibit: &Exhibit| SourceListing::of(exhibit, |line| exhibit.blamed.contains(&line));
        Self {
            heading: (student.parts.len() > 1).then(|| part_heading(part)),
            row: SummaryRow::about(student, Some(part)),
            mistake: part.mistake().map(keyword).unwrap_or_default(),
            review,
            form: counts
                .then(|| EntryForm::of(student, Some(part), setting))
                .flatten(),
            feedback: unpainted(&part_feedback(part, setting.viewport)),
            repair: part.report().map_or(Vec::new(), |report| {
                SourceListing::of_repair(report, &part.exhibits)
            }),
            listings: part.exhibits.iter().map(listing).collect(),
            command: part.command().map(one_line),
        }
    }
}

impl EntryForm {
    /// None unless the page is served.
    fn of(student: &StudentMark, part: Option<&PartMark>, setting: &PageSetting) -> Option<Self> {
        let name = part.map(|part| part.name.as_str());
        let row = setting
            .served
            .as_ref()?
            .decisions
            .last_row(&student.name, name);
        let (score, most) = part.map_or((student.score(), student.most()), |part| {
            (part.score(), part.most)
        });
        Some(Self {
            part: name.map(str::to_owned),
            most: most.to_string(),
            current: score.as_ref().map(Points::to_string).unwrap_or_default(),
            entry: row.map(|row| row.entry.clone()).unwrap_or_default(),
        })
    }
}

impl FileLink {
    fn of(file: &WorkFile, student: &StudentMark, setting: &PageSetting) -> Option<Self> {
        let element = match file.format {
            _ if setting.served.is_none() => None,
            WorkFormat::Pdf => Some("iframe"),
            WorkFormat::Picture(_) => Some("img"),
            WorkFormat::Text | WorkFormat::Other => None,
        };
        Some(Self {
            name: one_line(&file.name.display().to_string()),
            address: (setting.link)(student, file)?,
            element,
        })
    }
}
