//! Which row of the gradebook a hand-in belongs to. It gets one only if nothing contradicts that.

use super::people::{Person, as_key};
use crate::grade::platforms::{Account, Platform};
use crate::grade::roster::Student;
use crate::grade::sheet::Sheet;
use std::collections::{BTreeSet, HashMap};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Why a hand-in has no row. Each number is the place in the list of people of the one whom it comes nearest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Nobody,
    SeveralPeople,
    OtherNumber(usize),
    OtherName(usize),
    OtherSpelling(usize),
    SeveralHandIns(usize),
}

/// The place in the list of people.
pub type Match = Result<usize, Mismatch>;

/// For each student, in order.
pub fn match_all(
    students: &[Student],
    people: &[Person],
    sheet: &Sheet,
    platform: Platform,
) -> Vec<Match> {
    let matcher = Matcher::new(people, sheet, platform);
    let matches: Vec<Match> = students
        .iter()
        .map(|student| matcher.find(student))
        .collect();
    let mut claims = vec![0; people.len()];
    for &person in matches.iter().flatten() {
        claims[person] += 1;
    }
    let unless_shared = |person| {
        if claims[person] == 1 {
            Ok(person)
        } else {
            Err(Mismatch::SeveralHandIns(person))
        }
    };
    matches
        .into_iter()
        .map(|found| found.and_then(unless_shared))
        .collect()
}

/// A name taken apart, in small letters.
struct Name {
    /// The given name comes first: "Ng, Ada" is "Ada Ng".
    words: Vec<String>,
    /// The words with a digit in them. A spreadsheet drops leading zeros, so they do not count.
    numbers: BTreeSet<String>,
}

impl Name {
    fn of(text: &str) -> Self {
        let text = text
            .split_once(',')
            .map_or(text.to_owned(), |(family, given)| {
                format!("{given} {family}")
            });
        let text = as_key(&text).replace(['\'', '’'], "");
        let all = text
            .split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c))
            .filter(|word| !word.is_empty());
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            all.partition(|word| word.contains(|c: char| c.is_ascii_digit()));
        Self {
            words: words.into_iter().map(str::to_owned).collect(),
            numbers: numbers
                .into_iter()
                .map(|number| number.trim_start_matches('0').to_owned())
                .collect(),
        }
    }

    fn plain_sorted_words(&self) -> Vec<String> {
        let mut words: Vec<String> = self
            .words
            .iter()
            .map(|word| without_accents(word))
            .collect();
        words.sort();
        words
    }

    /// Whether the other has each of its words. A download may lose the accents.
    fn is_part_of(&self, other: &Self) -> bool {
        let others = other.plain_sorted_words();
        self.plain_sorted_words()
            .iter()
            .all(|word| others.contains(word))
    }

    /// Where a number has settled who it is, a middle name may be missing on either side.
    fn agrees_with(&self, other: &Self) -> bool {
        self.is_part_of(other) || other.is_part_of(self)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Clue {
    Id(String),
    Key(String),
    /// A key without its leading zeros.
    Number(String),
    WordsInAnyOrder(Vec<String>),
}

struct Matcher<'a> {
    people: &'a [Person],
    sheet: &'a Sheet,
    platform: Platform,
    index: HashMap<Clue, BTreeSet<usize>>,
}

impl<'a> Matcher<'a> {
    fn new(people: &'a [Person], sheet: &'a Sheet, platform: Platform) -> Self {
        let mut index: HashMap<Clue, BTreeSet<usize>> = HashMap::new();
        for (place, person) in people.iter().enumerate() {
            let mut clues = vec![Clue::Id(person.id.clone())];
            if !person.name.is_empty() {
                clues.push(Clue::WordsInAnyOrder(
                    Name::of(&person.name).plain_sorted_words(),
                ));
            }
            for key in &person.keys {
                clues.extend([
                    Clue::Key(key.clone()),
                    Clue::Number(key.trim_start_matches('0').to_owned()),
                ]);
            }
            for clue in clues {
                index.entry(clue).or_default().insert(place);
            }
        }
        Self {
            people,
            sheet,
            platform,
            index,
        }
    }

    fn with(&self, clue: Clue) -> Vec<usize> {
        self.index
            .get(&clue)
            .into_iter()
            .flatten()
            .copied()
            .collect()
    }

    fn find(&self, student: &Student) -> Match {
        match &student.account {
            Some(account) if account.platform == self.platform => {
                match (&account.id, account.platform) {
                    (Some(id), _) => self.by_id(id, account),
                    (None, Platform::Brightspace) => self.by_name(&account.name),
                    // Anonymous work, or that of Moodle's default team.
                    (None, _) => Err(Mismatch::Nobody),
                }
            }
            Some(account) => self.by_name(&account.name),
            None => self.by_name(&student.name),
        }
    }

    fn by_id(&self, id: &str, account: &Account) -> Match {
        let place = only(&self.with(Clue::Id(as_key(id))))?;
        // An id names one person, except that a Moodle team's number may also be some student's.
        let is_certain = self.platform != Platform::Moodle
            || self.agrees_in_moodle(&account.name, &self.people[place]);
        if is_certain {
            Ok(place)
        } else {
            Err(Mismatch::OtherName(place))
        }
    }

    fn agrees_in_moodle(&self, name: &str, person: &Person) -> bool {
        let (name, cells) = (Name::of(name), &self.sheet.rows[person.row]);
        // Blind marking calls everybody by the word in the identifier. A translated worksheet has the name next to that.
        let on_the_sheet = match self.sheet.column("Identifier") {
            Some(_) if person.name.is_empty() => return true,
            Some(identifier) => vec![&cells[identifier], &person.name],
            None => cells.iter().take(2).collect(),
        };
        // A team called Lee is not Di Lee.
        let agrees = |other: Name| {
            name.agrees_with(&other) && name.words.len().min(2) == other.words.len().min(2)
        };
        on_the_sheet
            .into_iter()
            .map(|text| Name::of(text))
            .any(agrees)
    }

    /// `text` is a user name or a student number, or else a person's name, which may have a number with it.
    fn by_name(&self, text: &str) -> Match {
        let by_key = self.with(Clue::Key(as_key(text)));
        if !by_key.is_empty() {
            // One person's student number may be the platform's id for another.
            let is_anothers_id = self
                .with(Clue::Id(as_key(text)))
                .iter()
                .any(|place| !by_key.contains(place));
            return if is_anothers_id {
                Err(Mismatch::SeveralPeople)
            } else {
                only(&by_key)
            };
        }
        let name = Name::of(text);
        let by_number: BTreeSet<usize> = name
            .numbers
            .iter()
            .flat_map(|number| self.with(Clue::Number(number.clone())))
            .collect();
        let place = if by_number.is_empty() {
            self.by_words(&name)?
        } else {
            only(&Vec::from_iter(by_number))?
        };
        let person = &self.people[place];
        if !name.agrees_with(&Name::of(&person.name)) {
            Err(Mismatch::OtherName(place))
        } else if has_another_number(&name, person) {
            Err(Mismatch::OtherNumber(place))
        } else {
            Ok(place)
        }
    }

    /// Wei Li is not Li Wei.
    fn by_words(&self, name: &Name) -> Match {
        let alike = if name.words.is_empty() {
            Vec::new()
        } else {
            self.with(Clue::WordsInAnyOrder(name.plain_sorted_words()))
        };
        let is_in_order = |place: &usize| Name::of(&self.people[*place].name).words == name.words;
        let same: Vec<usize> = alike.iter().copied().filter(is_in_order).collect();
        if same.is_empty() {
            Err(Mismatch::OtherSpelling(only(&alike)?))
        } else {
            only(&same)
        }
    }
}

fn without_accents(word: &str) -> String {
    word.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

fn only(places: &[usize]) -> Match {
    match places {
        [] => Err(Mismatch::Nobody),
        [place] => Ok(*place),
        _ => Err(Mismatch::SeveralPeople),
    }
}

/// A row that has no numbers contradicts none.
fn has_another_number(name: &Name, person: &Person) -> bool {
    let known_by = person.keys.iter().chain([&person.id, &person.name]);
    let own: BTreeSet<String> = known_by.flat_map(|text| Name::of(text).numbers).collect();
    !own.is_empty() && !name.numbers.is_subset(&own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Mismatch::*;

    fn matches(platform: Platform, table: &[&str], students: Vec<Student>) -> Vec<Match> {
        let mut sheet = Sheet::new(table[0].split(';'));
        sheet.rows = table[1..]
            .iter()
            .map(|row| row.split(';').map(str::to_owned).collect())
            .collect();
        match_all(
            &students,
            &Person::all_on(&sheet, platform),
            &sheet,
            platform,
        )
    }

    fn student(name: &str, account: Option<(Platform, Option<&str>)>) -> Student {
        let account = account.map(|(platform, id)| Account {
            platform,
            name: name.to_owned(),
            id: id.map(str::to_owned),
            return_address: None,
        });
        Student {
            full_name: None,
            name: name.to_owned(),
            account,
            deliveries: Vec::new(),
        }
    }

    fn in_brightspace(names: &[&str]) -> Vec<Match> {
        let table = [
            "OrgDefinedId;Last Name;First Name",
            "#01001;Lee;Kim",
            "#1003;Wei;Li",
            "#1004;Wu;Cy",
            "#1005;Wu;Cy",
            "#1006;O’Neil;Zoë Ann",
        ];
        let students = names
            .iter()
            .map(|name| student(name, Some((Platform::Brightspace, None))));
        matches(Platform::Brightspace, &table, students.collect())
    }

    #[test]
    fn a_name_or_a_number_matches_only_if_nothing_contradicts_it() {
        for (name, found) in [
            ("Kim Lee", Ok(0)),
            ("Lee, Kim", Ok(0)),
            ("Kim Lee - 1001", Ok(0)),
            ("Cy Wu - 1005", Ok(3)),
            ("Zoe O'Neil - 1006", Ok(4)),
            ("Kim Lee - 1002", Err(OtherNumber(0))),
            ("Kim Park - 1001", Err(OtherName(0))),
            ("Wei Li", Err(OtherSpelling(1))),
            ("Zoe Ann O'Neil", Err(OtherSpelling(4))),
            ("Cy Wu", Err(SeveralPeople)),
            ("Kim", Err(Nobody)),
            ("7", Err(Nobody)),
        ] {
            assert_eq!(in_brightspace(&[name]), [found], "{name}");
        }
    }

    #[test]
    fn a_row_that_two_hand_ins_fit_goes_to_neither() {
        assert_eq!(
            in_brightspace(&["Kim Lee", "Lee, Kim"]),
            [Err(SeveralHandIns(0)); 2]
        );
        assert_eq!(
            in_brightspace(&["Kim Lee - 1002", "Kim Lee - 1001"]),
            [Err(OtherNumber(0)), Ok(0)]
        );
    }

    #[test]
    fn a_plain_folder_is_matched_by_key_or_by_name() {
        let table = ["Student;ID;SIS Login ID", "Ng, Ada;7;ang", "Li, Wei;8;wli"];
        let find = |name| matches(Platform::Canvas, &table, vec![student(name, None)])[0];
        let numbered = ["Student;ID;SIS User ID", "Ng, Ada;8;5", "Li, Wei;9;8"];
        assert_eq!(
            matches(Platform::Canvas, &numbered, vec![student("8", None)]),
            [Err(SeveralPeople)]
        );
        assert_eq!(
            ["ANG", "ada_ng", "Ada Ng 7", "Li Wei"].map(find),
            [Ok(0), Ok(0), Ok(0), Err(OtherSpelling(1))]
        );
    }

    #[test]
    fn a_number_of_moodles_needs_the_name_too_in_any_language() {
        for header in ["Identifier;Full name;Group", "ID;Vollständiger Name;Gruppe"] {
            let find = |name| {
                let students = vec![student(name, Some((Platform::Moodle, Some("14"))))];
                matches(
                    Platform::Moodle,
                    &[header, "Participant 14;Di Lee;Team 2"],
                    students,
                )[0]
            };
            let found = ["Di Lee", "Participant", "Lee", "Team 1"].map(find);
            assert_eq!(found, [Ok(0), Ok(0), Err(OtherName(0)), Err(OtherName(0))]);
        }
    }
}
