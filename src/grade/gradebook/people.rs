//! The people on a gradebook's sheet, and what each is known by.

use crate::grade::platforms::Platform;
use crate::grade::sheet::Sheet;
use std::collections::BTreeSet;
use std::fmt;
use unicode_normalization::UnicodeNormalization;

pub const END_OF_LINE: &str = "End-of-Line Indicator";
const WHOLE_NAME: [&str; 2] = ["Student", "Full name"];
const GIVEN_NAME: [&str; 2] = ["First Name", "FirstName"];
const FAMILY_NAME: [&str; 2] = ["Last Name", "LastName"];
/// Beside its id, a row may be known by these.
const KEY_COLUMNS: [&str; 7] = [
    "Username",
    "OrgDefinedId",
    "SIS User ID",
    "SIS Login ID",
    "Student ID",
    "ID number",
    "Email address",
];
const OTHER_COLUMNS: [&str; 5] = ["ID", "Identifier", "Section", "Email", END_OF_LINE];

pub fn is_about_the_person(heading: &str) -> bool {
    let known = [
        &WHOLE_NAME[..],
        &GIVEN_NAME,
        &FAMILY_NAME,
        &KEY_COLUMNS,
        &OTHER_COLUMNS,
    ]
    .concat();
    known
        .iter()
        .any(|title| heading.trim().eq_ignore_ascii_case(title))
}

pub struct Person {
    pub row: usize,
    /// What the platform's import knows them by.
    pub id: String,
    /// As the sheet writes it. It is empty if the sheet has no names.
    pub name: String,
    /// Their user name, student number and the like.
    pub keys: BTreeSet<String>,
}

impl Person {
    /// Rows without an id, such as Canvas's row of points, are nobody's.
    pub fn all_on(sheet: &Sheet, platform: Platform) -> Vec<Self> {
        (0..sheet.rows.len())
            .filter_map(|row| Self::in_row(sheet, platform, row))
            .collect()
    }

    fn in_row(sheet: &Sheet, platform: Platform, row: usize) -> Option<Self> {
        let cells = &sheet.rows[row];
        let cell = |title: &str| sheet.cell(cells, title);
        let id = match platform {
            Platform::Canvas => cell("ID"),
            // The word before the number is translated, and so is the column's title.
            Platform::Moodle => cells[sheet.column("Identifier").unwrap_or(0)]
                .trim_start_matches(|c: char| !c.is_ascii_digit()),
            Platform::Blackboard => cell("Username"),
            Platform::Brightspace if as_key(cell("OrgDefinedId")).is_empty() => cell("Username"),
            Platform::Brightspace => cell("OrgDefinedId"),
        };
        let id = Some(as_key(id)).filter(|id| !id.is_empty())?;
        let first_of =
            |titles: [&str; 2]| titles.into_iter().map(cell).find(|name| !name.is_empty());
        let name = match first_of(WHOLE_NAME) {
            Some(name) => name.to_owned(),
            None => [GIVEN_NAME, FAMILY_NAME]
                .into_iter()
                .filter_map(first_of)
                .collect::<Vec<&str>>()
                .join(" "),
        };
        let keys = KEY_COLUMNS
            .into_iter()
            .map(|title| as_key(cell(title)))
            .filter(|key| !key.is_empty())
            .collect();
        Some(Self {
            row,
            id,
            name,
            keys,
        })
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name.is_empty() {
            self.id.fmt(f)
        } else {
            write!(f, "{} ({})", self.name, self.id)
        }
    }
}

/// An id or a user name in the form in which it is compared. Brightspace writes a `#` before each.
pub fn as_key(cell: &str) -> String {
    cell.trim()
        .trim_start_matches('#')
        .to_lowercase()
        .nfc()
        .collect()
}
