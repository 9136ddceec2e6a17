//! The platform's own sheet: it is the roster, and goes back with one column filled in.

use super::marks::{Standing, StudentMark};
use super::platforms::{Account, Platform, Timing};
use super::points::Points;
use super::roster::Student;
use super::sheet::{Sheet, as_text};
use crate::words::{count, series};
use anyhow::{Context, Result, bail};
use csv::QuoteStyle;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const END_OF_LINE: &str = "End-of-Line Indicator";
/// Brightspace wants these left out of an import.
const PERSONAL: [&str; 3] = ["First Name", "Last Name", "Email"];
const IDENTITY: [&str; 6] = ["Student", "ID", "Section", "Identifier", "Full name", END_OF_LINE];
/// Beside its id, a row may be known by these.
const OTHER_KEYS: [&str; 7] =
    ["Username", "OrgDefinedId", "SIS User ID", "SIS Login ID", "Student ID", "ID number", "Email address"];

pub struct Gradebook {
    platform: Platform,
    sheet: Sheet,
    column: usize,
    people: Vec<Person>,
    /// The row of each student who has one.
    rows: HashMap<String, usize>,
}

struct Person {
    row: usize,
    id: String,
    name: String,
}

/// In any order, since one system has "Ng, Ada" where another has "Ada Ng".
fn words(name: &str) -> BTreeSet<String> {
    name.nfc()
        .collect::<String>()
        .replace('\'', "")
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn key(cell: &str) -> String {
    cell.trim().trim_start_matches('#').to_lowercase().nfc().collect()
}

/// A column's title without what the platform adds to it.
fn bare_title(header: &str, platform: Platform) -> &str {
    let bare = match platform {
        Platform::Canvas => header.rsplit_once(" (").filter(|(_, id)| id.trim_end_matches(')').parse::<u64>().is_ok()),
        Platform::Blackboard => header.rsplit_once(" [Total Pts").or(header.rsplit_once('|')),
        Platform::Brightspace => header.rsplit_once(" Points Grade"),
        Platform::Moodle => None,
    };
    bare.map_or(header, |(title, _)| title).trim()
}

impl Gradebook {
    pub const FILE: &str = "gradebook.csv";

    /// `column` is the marker's choice, and `title` the assignment's.
    pub fn read(path: &Path, column: Option<&str>, title: &str, students: &[Student]) -> Result<Self> {
        let (sheet, name) = (Sheet::read(path)?, path.display());
        let has = |title: &str| sheet.column(title).is_some();
        let has_column = |mark: &str| sheet.header.iter().any(|header| header.contains(mark));
        let is_from_moodle =
            students.iter().flat_map(|student| &student.account).any(|account| account.platform == Platform::Moodle);
        let platform = match () {
            () if has("Student") && has("ID") => Platform::Canvas,
            () if has("OrgDefinedId") || has(END_OF_LINE) || has_column(" Points Grade") => Platform::Brightspace,
            () if has("Identifier") || is_from_moodle => Platform::Moodle,
            () if has("Username") => Platform::Blackboard,
            () => bail!(
                "{name} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace: it has no column ID, Identifier, Username or OrgDefinedId"
            ),
        };
        let wanted = column.unwrap_or(if platform == Platform::Moodle { "Grade" } else { title }).trim();
        let is_for_marks = |&at: &usize| {
            !IDENTITY.iter().chain(&OTHER_KEYS).chain(&PERSONAL).any(|title| sheet.column(title) == Some(at))
        };
        let columns = || (0..sheet.header.len()).filter(is_for_marks);
        let titles = || columns().map(|at| bare_title(&sheet.header[at], platform));
        let is_wanted = |&at: &usize| {
            [sheet.header[at].trim(), bare_title(&sheet.header[at], platform)]
                .iter()
                .any(|title| title.to_lowercase() == wanted.to_lowercase())
        };
        let column = match columns().filter(is_wanted).collect::<Vec<usize>>()[..] {
            [column] => column,
            [] => bail!(
                "{name} has no column \"{wanted}\": pick one with --column. It has {}",
                series(titles().map(|title| format!("\"{title}\"")), "and")
            ),
            [first, ..] => bail!(
                "{name} has several columns \"{wanted}\": give --column a whole heading, such as \"{}\"",
                sheet.header[first]
            ),
        };
        let book = Self::new(platform, sheet, column, students);
        (!book.people.is_empty())
            .then_some(book)
            .with_context(|| format!("{name} lists no students: download it again"))
    }

    /// Canvas's downloads hold all that its import needs. None for any other.
    pub fn for_canvas(title: &str, students: &[Student]) -> Option<Self> {
        let mut sheet = Sheet::new(["Student", "ID", "Section", &as_text(title)]);
        let accounts =
            students.iter().flat_map(|student| &student.account).filter(|account| account.platform == Platform::Canvas);
        let row =
            |account: &Account| Some(vec![as_text(&account.name), account.id.clone()?, String::new(), String::new()]);
        sheet.rows = accounts.filter_map(row).collect();
        (2 * sheet.rows.len() > students.len()).then(|| Self::new(Platform::Canvas, sheet, 3, students))
    }

    fn new(platform: Platform, sheet: Sheet, column: usize, students: &[Student]) -> Self {
        let person = |(row, cells): (usize, &Vec<String>)| {
            let cell = |title: &str| sheet.cell(cells, title);
            let id = match platform {
                Platform::Canvas => cell("ID"),
                // The word before the number is translated, and so is the column's title.
                Platform::Moodle => cells[sheet.column("Identifier").unwrap_or(0)]
                    .trim()
                    .trim_start_matches(|c: char| !c.is_ascii_digit()),
                Platform::Blackboard => cell("Username"),
                Platform::Brightspace => {
                    [cell("OrgDefinedId"), cell("Username")].into_iter().find(|id| !key(id).is_empty())?
                }
            };
            let name = ["Student", "Full name", "First Name", "Last Name"].map(cell).join(" ").trim().to_owned();
            (!id.is_empty()).then(|| Person { row, id: key(id), name })
        };
        let people = sheet.rows.iter().enumerate().filter_map(person).collect();
        let mut book = Self { platform, sheet, column, people, rows: HashMap::new() };
        book.rows = book.pair_off(students);
        book
    }

    /// A student and a row are paired only if neither could be another's.
    fn pair_off(&self, students: &[Student]) -> HashMap<String, usize> {
        let (mut by_id, mut by_key, mut by_name) = (HashMap::new(), HashMap::new(), HashMap::new());
        for person in &self.people {
            by_id.entry(person.id.clone()).or_insert_with(Vec::new).push(person);
            by_name.entry(words(&person.name)).or_insert_with(Vec::new).push(person);
            let keys = OTHER_KEYS.map(|title| key(self.sheet.cell(&self.sheet.rows[person.row], title)));
            for key in BTreeSet::from(keys).into_iter().filter(|key| !key.is_empty()) {
                by_key.entry(key).or_insert_with(Vec::new).push(person);
            }
        }
        let row_of = |student: &Student| {
            let name = student.account.as_ref().map_or(&student.name, |account| &account.name);
            let found = match student.account.as_ref().filter(|account| account.platform == self.platform) {
                Some(Account { id: Some(id), .. }) => by_id.get(&key(id)),
                Some(Account { platform: Platform::Canvas | Platform::Moodle, .. }) => None,
                _ => {
                    let numbers = || words(name).into_iter().filter(|word| word.contains(|c: char| c.is_ascii_digit()));
                    let is_numbered = student.account.is_some();
                    let mut keys = std::iter::once(key(name)).chain(numbers().filter(|_| is_numbered));
                    let plain: BTreeSet<String> =
                        words(name).into_iter().filter(|word| !numbers().any(|number| number == *word)).collect();
                    keys.find_map(|key| by_key.get(&key)).or_else(|| by_name.get(&plain).filter(|_| !plain.is_empty()))
                }
            };
            let [person] = found?[..] else { return None };
            // A team's number in a Moodle download may also be some student's.
            let whole_row = || words(&self.sheet.rows[person.row].join(" "));
            let is_a_team =
                self.platform == Platform::Moodle && !person.name.is_empty() && words(name).is_disjoint(&whole_row());
            (!is_a_team).then_some((student.name.clone(), person.row))
        };
        let pairs: Vec<(String, usize)> = students.iter().filter_map(row_of).collect();
        let mut claims = vec![0; self.sheet.rows.len()];
        pairs.iter().for_each(|&(_, row)| claims[row] += 1);
        pairs.into_iter().filter(|&(_, row)| claims[row] == 1).collect()
    }

    pub fn names_of(&self, student: &Student) -> impl Iterator<Item = &String> + use<'_> {
        let at = self
            .rows
            .get(&student.name)
            .and_then(|row| self.people.binary_search_by_key(row, |person| person.row).ok());
        at.into_iter().flat_map(|at| [&self.people[at].id, &self.people[at].name])
    }

    /// Moodle tells of late work in its worksheet, and not in its download.
    pub fn flag_late_work(&self, students: &mut [Student]) {
        for student in students.iter_mut().filter(|_| self.platform == Platform::Moodle) {
            let status =
                self.rows.get(&student.name).map_or("", |&row| self.sheet.cell(&self.sheet.rows[row], "Status"));
            let timing = if words(status).contains("late") { Timing::Late } else { Timing::OnTime };
            for delivery in student.deliveries.iter_mut().filter(|_| status.starts_with("Submitted")) {
                delivery.attempt.0 = timing;
            }
        }
    }

    fn absent(&self) -> impl Iterator<Item = &Person> {
        let taken: BTreeSet<usize> = self.rows.values().copied().collect();
        self.people.iter().filter(move |person| !taken.contains(&person.row))
    }

    /// Those on the roster who handed nothing in, and whom the marker has a row for all the same.
    pub fn enrol(&mut self, is_named: impl Fn(&str) -> bool) -> Vec<Student> {
        let named = |person: &Person| {
            Some((
                [&person.id, &person.name].into_iter().find(|name| !name.is_empty() && is_named(name))?.clone(),
                person.row,
            ))
        };
        let mut found: Vec<(String, usize)> = self.absent().filter_map(named).collect();
        let names: Vec<String> = found.iter().map(|(name, _)| name.clone()).collect();
        found.retain(|(name, _)| {
            !self.rows.contains_key(name) && names.iter().filter(|other| *other == name).count() == 1
        });
        self.rows.extend(found.clone());
        found.into_iter().map(|(name, _)| Student { name, account: None, deliveries: Vec::new() }).collect()
    }

    /// What the platform thinks that the work is worth.
    fn points(&self) -> Option<Points> {
        let (header, sheet) = (&self.sheet.header[self.column], &self.sheet);
        let after = |label: &str| {
            header.split_once(label)?.1.split([' ', ']', '>']).find(|word| word.starts_with(char::is_numeric))
        };
        let text = match self.platform {
            Platform::Canvas => &sheet.rows.iter().find(|row| row[0].contains("Points Possible"))?[self.column],
            Platform::Moodle => sheet.rows.first()?.get(sheet.column("Maximum Grade").unwrap_or(self.column + 1))?,
            Platform::Blackboard => after("Total Pts:")?,
            Platform::Brightspace => after("MaxPoints:")?,
        };
        Points::read(text).filter(|&points| points > Points::ZERO)
    }

    /// The sheet to upload, and what the marker must know about it.
    pub fn filled(&self, marks: &[StudentMark], most: Points) -> Result<(String, Vec<String>)> {
        let (mut sheet, worth) = (self.sheet.clone(), self.points().unwrap_or(most));
        let mut unmarked: BTreeSet<usize> = self.people.iter().map(|person| person.row).collect();
        let (mut excused, mut replaced) = (Vec::new(), Vec::new());
        for mark in marks {
            let (Some(&row), Some(score)) = (self.rows.get(&mark.name), mark.score()) else { continue };
            let (cell, score) = (&mut sheet.rows[row][self.column], score.rescaled(most, worth));
            if cell.trim().eq_ignore_ascii_case("EX") && mark.standing() != Standing::Marked {
                excused.push(mark.name.clone());
                continue;
            }
            replaced
                .extend(Points::read(cell).filter(|&old| old != score).map(|old| format!("{} had {old}", mark.name)));
            *cell = score.to_string();
            unmarked.remove(&row);
        }
        match self.platform {
            // To Canvas, an empty cell takes a grade away.
            Platform::Canvas => {
                sheet.rows = sheet
                    .rows
                    .into_iter()
                    .enumerate()
                    .filter(|(at, _)| !unmarked.contains(at))
                    .map(|(_, row)| row)
                    .collect()
            }
            Platform::Brightspace => shape_for_brightspace(&mut sheet),
            Platform::Moodle | Platform::Blackboard => {}
        }
        let quotes = if self.platform == Platform::Blackboard { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let list = |title: &str, names: Vec<String>| {
            (!names.is_empty())
                .then(|| format!("{title} ({}): {}.", count(names.len() as u64, "student"), names.join("; ")))
        };
        let absent = self.absent().map(|person| format!("{} ({})", person.name, person.id).trim_start().to_owned());
        let strangers = marks.iter().map(|mark| mark.name.clone()).filter(|name| !self.rows.contains_key(name));
        let notices = [
            (worth != most).then(|| {
                format!("The gradebook's column is out of {worth}, not {most}, so the marks in it are scaled.")
            }),
            list("Marks in the gradebook that this one replaces", replaced),
            list("Excused in the gradebook, and left so", excused),
            list("On the roster with no hand-in that matches, and left without a mark", absent.collect()),
            list("Hand-ins that match nobody on the roster, or not just one person", strangers.collect()),
        ];
        Ok((sheet.written(b',', quotes)?, notices.into_iter().flatten().collect()))
    }
}

fn shape_for_brightspace(sheet: &mut Sheet) {
    for title in PERSONAL.into_iter().chain([END_OF_LINE]) {
        if let Some(column) = sheet.column(title) {
            sheet.rows.iter_mut().chain([&mut sheet.header]).for_each(|row| _ = row.remove(column));
        }
    }
    sheet.header.push(END_OF_LINE.to_owned());
    sheet.rows.iter_mut().for_each(|row| row.push("#".to_owned()));
}
