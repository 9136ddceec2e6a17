//! The platform's own sheet: it is the roster, and goes back with one column filled in.
//!
//! Start with `Gradebook::read`. `people` reads who is on the sheet, `matching` gives each hand-in its row, and `column`
//! finds where the marks go.

mod column;
mod matching;
mod people;

use super::marks::{Standing, StudentMark};
use super::platforms::{Account, Platform, Timing};
use super::points::Points;
use super::roster::Student;
use super::sheet::{Sheet, as_text};
use crate::system::words::count;
use anyhow::{Result, anyhow, bail};
use column::{BRIGHTSPACE_POINTS, MarksColumn};
use csv::QuoteStyle;
use matching::{Match, Mismatch};
use people::{END_OF_LINE, Person, as_key};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

/// Brightspace wants these left out of an import.
const PERSONAL: [&str; 3] = ["First Name", "Last Name", "Email"];

/// What the platforms write where there is no grade yet.
const NO_GRADE: [&str; 5] = ["", "-", "N/A", "Needs Grading", "In Progress"];

pub struct Gradebook {
    platform: Platform,
    sheet: Sheet,
    column: MarksColumn,
    people: Vec<Person>,
    /// By the student's name.
    matches: HashMap<String, Match>,
    /// Places in `people`.
    without_a_hand_in: BTreeSet<usize>,
}

impl Gradebook {
    pub const FILE: &str = "gradebook.csv";

    /// `column` is the marker's choice, and `title` the assignment's.
    pub fn read(
        path: &Path,
        column: Option<&str>,
        title: &str,
        students: &[Student],
    ) -> Result<Self> {
        let (sheet, name) = (Sheet::read(path)?, path.display());
        let Some(platform) = platform_of(&sheet, students) else {
            bail!(
                "{name} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace: it lacks the columns that \
                 name the students (Student and ID, Identifier, Username or OrgDefinedId)"
            );
        };
        let wanted = column
            .unwrap_or(if platform == Platform::Moodle {
                "Grade"
            } else {
                title
            })
            .trim();
        let column = MarksColumn::find(&sheet, platform, wanted)
            .map_err(|error| anyhow!("{name} {error}"))?;
        let book = Self::new(platform, sheet, column, students);
        if book.people.is_empty() {
            bail!("{name} lists no students: download it again");
        }
        Ok(book)
    }

    /// Canvas's downloads hold all that its import needs. None for any other.
    pub fn for_canvas(title: &str, students: &[Student]) -> Option<Self> {
        let mut sheet = Sheet::new(["Student", "ID", "Section", &as_text(title)]);
        let accounts = students
            .iter()
            .flat_map(|student| &student.account)
            .filter(|account| account.platform == Platform::Canvas);
        let row = |account: &Account| {
            Some(vec![
                as_text(&account.name),
                account.id.clone()?,
                String::new(),
                String::new(),
            ])
        };
        sheet.rows = accounts.filter_map(row).collect();
        let column = MarksColumn {
            index: sheet.header.len() - 1,
            most: None,
        };
        (2 * sheet.rows.len() > students.len())
            .then(|| Self::new(Platform::Canvas, sheet, column, students))
    }

    fn new(platform: Platform, sheet: Sheet, column: MarksColumn, students: &[Student]) -> Self {
        let people = Person::all_on(&sheet, platform);
        let names = students.iter().map(|student| student.name.clone());
        let matches = names
            .zip(matching::match_all(students, &people, &sheet, platform))
            .collect();
        Self {
            platform,
            sheet,
            column,
            people,
            matches,
            without_a_hand_in: BTreeSet::new(),
        }
    }

    fn person(&self, student: &str) -> Option<&Person> {
        Some(&self.people[self.matches.get(student)?.ok()?])
    }

    /// The marker says that this hand-in is the work of the person with this id.
    pub fn link(&mut self, student: &str, id: &str) -> Result<()> {
        let Some(place) = self
            .people
            .iter()
            .position(|person| person.id == as_key(id))
        else {
            bail!("nobody on the roster has the id {id}");
        };
        if let Some((other, _)) = self
            .matches
            .iter()
            .find(|(name, found)| **found == Ok(place) && *name != student)
        {
            bail!("{} already has the hand-in {other}", self.people[place]);
        }
        self.matches.insert(student.to_owned(), Ok(place));
        Ok(())
    }

    pub fn names_of(&self, student: &Student) -> impl Iterator<Item = &String> + use<'_> {
        self.person(&student.name)
            .into_iter()
            .flat_map(|person| [&person.id, &person.name])
    }

    /// Moodle's worksheet tells what its download does not: which work is late, and whose number is not a student's.
    pub fn complete(&self, students: &mut [Student]) {
        if self.platform != Platform::Moodle {
            return;
        }
        for student in students {
            let person = self.person(&student.name);
            // Moodle would give the feedback to whoever has the number in its name.
            if let Some(account) = &mut student.account
                && person.is_none_or(|person| account.id.as_ref() != Some(&person.id))
            {
                account.return_address = None;
            }
            let Some(person) = person else { continue };
            let status = self.sheet.cell(&self.sheet.rows[person.row], "Status");
            if status.starts_with("Submitted") {
                let is_late = status
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word.eq_ignore_ascii_case("late"));
                let timing = if is_late {
                    Timing::Late
                } else {
                    Timing::OnTime
                };
                student
                    .deliveries
                    .iter_mut()
                    .for_each(|delivery| delivery.attempt.timing = timing);
            }
        }
    }

    /// Each with their place in the list of people.
    fn absent(&self) -> impl Iterator<Item = (usize, &Person)> {
        let taken: BTreeSet<usize> = self.matches.values().flatten().copied().collect();
        self.people
            .iter()
            .enumerate()
            .filter(move |(place, _)| !taken.contains(place))
    }

    /// Gives each student their name on the sheet, and adds those on it who have no hand-in. One who is excused
    /// is added only if the marker has a row for them.
    pub fn enrol(&mut self, students: &mut Vec<Student>, is_named: impl Fn(&str) -> bool) {
        for student in students.iter_mut() {
            // Canvas's download has only a name run together, which is no better.
            let is_new = |name: &&String| {
                student.account.as_ref().is_none_or(|account| {
                    account.name != **name || self.platform != Platform::Canvas
                })
            };
            let name = self.person(&student.name).map(|person| &person.name);
            student.full_name = name.filter(|name| !name.is_empty()).filter(is_new).cloned();
        }
        let accounts = students.iter().flat_map(|student| &student.account);
        let names = (students.iter().map(|student| &student.name))
            .chain(accounts.map(|account| &account.name))
            .chain(self.absent().map(|(_, person)| &person.name));
        let mut uses: HashMap<String, usize> = HashMap::new();
        for name in names {
            *uses.entry(as_key(name)).or_default() += 1;
        }
        let is_expected = |(_, person): &(usize, &Person)| {
            !is_excused(&self.sheet.rows[person.row][self.column.index])
                || is_named(&person.id)
                || is_named(&person.name)
        };
        let own_name = |(place, person): (usize, &Person)| match uses[&as_key(&person.name)] {
            _ if person.name.is_empty() && uses.contains_key(&person.id) => {
                (format!("{person} (in the gradebook)"), place)
            }
            1 if !person.name.is_empty() => (person.name.clone(), place),
            _ => (person.to_string(), place),
        };
        for (name, place) in Vec::from_iter(self.absent().filter(is_expected).map(own_name)) {
            self.matches.insert(name.clone(), Ok(place));
            self.without_a_hand_in.insert(place);
            students.push(Student {
                name,
                full_name: None,
                account: None,
                deliveries: Vec::new(),
            });
        }
    }

    /// A hand-in that matches nobody may be theirs, so their 0 is not for the gradebook.
    fn is_left_unmarked(&self, mark: &StudentMark) -> bool {
        let place = self.matches.get(&mark.name).and_then(|found| found.ok());
        mark.standing() != Standing::Marked
            && place.is_some_and(|place| self.without_a_hand_in.contains(&place))
    }

    /// The sheet to upload, and what the marker must know about it.
    pub fn filled(&self, marks: &[StudentMark], most: Points) -> Result<(String, Vec<String>)> {
        let (mut sheet, worth) = (self.sheet.clone(), self.column.most.unwrap_or(most));
        let mut unmarked: BTreeSet<usize> = self.people.iter().map(|person| person.row).collect();
        let mut excused = Vec::from_iter(self.absent().map(|(_, person)| person.to_string()));
        let mut replaced = Vec::new();
        for mark in marks.iter().filter(|mark| !self.is_left_unmarked(mark)) {
            let (Some(person), Some(score)) = (self.person(&mark.name), mark.score()) else {
                continue;
            };
            let (cell, score) = (
                &mut sheet.rows[person.row][self.column.index],
                score.rescaled(most, worth),
            );
            if is_excused(cell) && mark.standing() != Standing::Marked {
                excused.push(mark.name.clone());
                continue;
            }
            let old = cell.trim();
            let is_the_same =
                [Points::read(old), Points::read_with_thousands(old)].contains(&Some(score));
            if !is_the_same && !NO_GRADE.contains(&old) {
                replaced.push(format!("{} had {old}", mark.name));
            }
            *cell = score.to_string();
            unmarked.remove(&person.row);
        }
        match self.platform {
            // To Canvas, an empty cell takes a grade away.
            Platform::Canvas => unmarked
                .iter()
                .rev()
                .for_each(|&row| _ = sheet.rows.remove(row)),
            Platform::Brightspace => shape_for_brightspace(&mut sheet),
            Platform::Moodle | Platform::Blackboard => {}
        }
        let quotes = if self.platform == Platform::Blackboard {
            QuoteStyle::Always
        } else {
            QuoteStyle::Necessary
        };
        let absent = marks.iter().filter(|mark| self.is_left_unmarked(mark));
        let absent = absent
            .filter_map(|mark| Some(self.person(&mark.name)?.to_string()))
            .collect();
        let notices = [
            self.scaling_notice(most),
            listed("Marks in the gradebook that this one replaces", replaced),
            listed("Excused in the gradebook, and left so", excused),
            listed(
                "On the roster with no hand-in that matches, and left without a mark",
                absent,
            ),
            self.mismatch_notice(marks),
        ];
        Ok((
            sheet.written(b',', quotes)?,
            notices.into_iter().flatten().collect(),
        ))
    }

    fn scaling_notice(&self, most: Points) -> Option<String> {
        match self.column.most {
            Some(worth) if worth == most => None,
            Some(worth) => Some(format!(
                "The gradebook's column is out of {worth}, not {most}, so the marks in it are scaled."
            )),
            None => Some(format!(
                "The marks in {} are out of {most}. Check that the platform's column is too: that could not be read from a sheet.",
                Self::FILE
            )),
        }
    }

    fn mismatch_notice(&self, marks: &[StudentMark]) -> Option<String> {
        let describe = |mark: &StudentMark| {
            let near = |place: usize, but: &str| {
                format!(
                    "{}, which is like {}, but {but}",
                    mark.name, self.people[place]
                )
            };
            Some(match self.matches.get(&mark.name)?.err()? {
                Mismatch::Nobody => mark.name.clone(),
                Mismatch::SeveralPeople => format!("{}, which fits several people", mark.name),
                Mismatch::OtherNumber(place) => near(place, "the number differs"),
                Mismatch::OtherName(place) => near(place, "the name differs"),
                Mismatch::OtherSpelling(place) => near(
                    place,
                    "the names are in another order, or have other accents",
                ),
                Mismatch::SeveralHandIns(place) => near(place, "so is another hand-in"),
            })
        };
        let title =
            "Hand-ins that match nobody on the roster for certain, and are not in the gradebook";
        let list = listed(title, marks.iter().filter_map(describe).collect())?;
        Some(format!(
            "{list} If you know whose one is, give it a row in overrides.csv with the option --id and that student's id."
        ))
    }
}

fn is_excused(cell: &str) -> bool {
    cell.trim().eq_ignore_ascii_case("EX")
}

fn platform_of(sheet: &Sheet, students: &[Student]) -> Option<Platform> {
    let has = |title: &str| sheet.column(title).is_some();
    let has_points_grade = sheet
        .header
        .iter()
        .any(|heading| heading.contains(BRIGHTSPACE_POINTS));
    // A translated worksheet has no heading that is known.
    let is_from_moodle = students
        .iter()
        .flat_map(|student| &student.account)
        .any(|account| account.platform == Platform::Moodle);
    if has("ID") && (has("Student") || has("LastName")) {
        Some(Platform::Canvas)
    } else if has("OrgDefinedId") || has(END_OF_LINE) || has_points_grade {
        Some(Platform::Brightspace)
    } else if has("Identifier") || is_from_moodle {
        Some(Platform::Moodle)
    } else {
        has("Username").then_some(Platform::Blackboard)
    }
}

fn listed(title: &str, names: Vec<String>) -> Option<String> {
    (!names.is_empty()).then(|| {
        format!(
            "{title} ({}): {}.",
            count(names.len() as u64, "student"),
            names.join("; ")
        )
    })
}

fn shape_for_brightspace(sheet: &mut Sheet) {
    for title in PERSONAL.into_iter().chain([END_OF_LINE]) {
        if let Some(column) = sheet.column(title) {
            sheet
                .rows
                .iter_mut()
                .chain([&mut sheet.header])
                .for_each(|row| _ = row.remove(column));
        }
    }
    sheet.header.push(END_OF_LINE.to_owned());
    sheet
        .rows
        .iter_mut()
        .for_each(|row| row.push("#".to_owned()));
}
