//! Finds the student whom a row of `overrides.csv` names.

use super::gradebook::Gradebook;
use super::overrides::as_typed;
use super::roster::Student;
use super::sheet::as_text;
use crate::system::words::{closest, series};
use anyhow::{Result, bail};
use std::collections::{BTreeSet, HashMap};

/// The students, by every name that a row may call them.
pub struct Directory<'a> {
    students: &'a [Student],
    /// Places in `students`.
    by_name: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Directory<'a> {
    pub fn new(students: &'a [Student], gradebook: Option<&Gradebook>) -> Self {
        let mut by_name: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            let of_account = student
                .account
                .iter()
                .flat_map(|account| account.id.iter().chain([&account.name]));
            let of_sheet = gradebook
                .into_iter()
                .flat_map(|gradebook| gradebook.names_of(student));
            for name in of_account
                .chain(of_sheet)
                .chain([&student.name])
                .filter(|name| !name.is_empty())
            {
                by_name.entry(as_typed(name)).or_default().insert(place);
            }
        }
        Self { students, by_name }
    }

    pub fn find(&self, name: &str) -> Result<&'a Student> {
        let places = self.by_name.get(&as_typed(name)).into_iter().flatten();
        let mut alike: Vec<&Student> = places.map(|&place| &self.students[place]).collect();
        if let Some(student) = alike
            .iter()
            .find(|student| as_text(&student.name) == as_text(name))
        {
            return Ok(student);
        }
        // A row under a name that a hand-in has is meant for that, and not for a namesake who has none.
        if alike.iter().any(|student| !student.deliveries.is_empty()) {
            alike.retain(|student| !student.deliveries.is_empty());
        }
        if let [only] = alike[..] {
            return Ok(only);
        }
        let (who, meant): (_, Vec<&str>) = if alike.is_empty() {
            (
                "nobody",
                closest(
                    name,
                    self.students.iter().map(|student| student.name.as_str()),
                )
                .into_iter()
                .collect(),
            )
        } else {
            (
                "more than one student",
                alike.iter().map(|student| student.name.as_str()).collect(),
            )
        };
        let meant = series(meant.into_iter().map(String::from), "or");
        let advice = if meant.is_empty() {
            meant
        } else {
            format!(" Did you mean {meant}?")
        };
        bail!("{who} in this class is called \"{name}\", so the row was not used.{advice}")
    }
}
