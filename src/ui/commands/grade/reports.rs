//! The folder of `grade --out`: what is read from it before marking, and written to it afterwards.

use crate::grade::{Assignment, Class, Decisions, Gradebook, Overrides, Record, Sheet, Student};
use crate::system::files::{self, NewFile, OutputFolder, Replacement};
use crate::system::words::series;
use crate::ui::view::{Look, class};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const MARKS: &str = "marks.csv";
const PAGE: &str = "index.html";
const FEEDBACK: &str = "feedback/";
const MOST_COPIES_NAMED: usize = 8;

pub struct Reports {
    folder: OutputFolder,
    overrides: Overrides,
    gradebook: Option<Gradebook>,
    record: Record,
    /// The bytes of the marker's file when it was read.
    overrides_read: Option<Vec<u8>>,
    /// The students whose marks were taken over from a `marks.csv` that somebody has typed into.
    adopted: Vec<String>,
}

impl Reports {
    pub fn open(path: &Path, gradebook: Option<Gradebook>) -> Result<Self> {
        let folder = OutputFolder::open(path)?;
        files::make_folder(&folder.join(FEEDBACK))?;
        let overrides_read = fs::read(folder.join(Overrides::FILE)).ok();
        let mut overrides = Overrides::read(&folder.join(Overrides::FILE))?;
        let adopted = Sheet::read(&folder.join(MARKS))
            .map(|marks| overrides.adopt(&marks))
            .unwrap_or_default();
        let record = Record::read(&folder.join(Record::FILE));
        Ok(Self {
            folder,
            overrides,
            gradebook,
            record,
            overrides_read,
            adopted,
        })
    }

    /// What the marker has decided. The gradebook may add to the students, and to what is known of them.
    pub fn decide(&mut self, assignment: &Assignment, students: &mut Vec<Student>) -> Decisions {
        let mut notices = Vec::new();
        if let Some(gradebook) = &mut self.gradebook {
            notices = Decisions::link_to_roster(&self.overrides, students, gradebook);
            gradebook.complete(students);
            let enrolled = gradebook.enrol(students, |name| self.overrides.names(name));
            students.extend(enrolled);
        }
        let has_scores = self.overrides.rows().any(|row| !row.score.is_empty());
        if has_scores && self.record.is_empty() && self.folder.join(MARKS).exists() {
            notices.push(format!(
                "The hidden file {} is missing, so hanoi cannot tell whether work has changed since you marked it by hand. \
                 Check the scores in {}.",
                Record::FILE,
                Overrides::FILE
            ));
        }
        let mut decisions = Decisions::of(
            &self.overrides,
            assignment,
            students,
            self.gradebook.as_ref(),
            &mut self.record,
        );
        decisions.notices.extend(notices);
        decisions
    }

    /// Adds its notices to the class's, and gives the names of what it wrote.
    pub fn write(
        mut self,
        class: &mut Class,
        assignment: &Assignment,
        decisions: &Decisions,
        look: Look,
    ) -> Result<Vec<String>> {
        let overrides = self.folder.join(Overrides::FILE);
        ensure!(
            fs::read(&overrides).ok() == self.overrides_read,
            "{} was saved while the class was being marked, so nothing was written: run the command again",
            overrides.display()
        );
        self.note_earlier_use(class, decisions);
        let mut reports = self.all_but_the_page(class, assignment, look)?;
        let old = self.keep_edited_files(&reports, &mut class.notices)?;
        // The page comes last, since it shows the notices.
        reports.push(NewFile::new(PAGE, class::page(class, assignment, look)));

        let shared = self
            .overrides
            .renewed(&decisions.open_rows(&class.students))?;
        let shared = shared.map(|text| NewFile::new(Overrides::FILE, text));
        let names = shared.iter().chain(&reports).map(|file| file.name.clone());
        let names = names
            .filter(|name| !name.starts_with(FEEDBACK))
            .chain([FEEDBACK.to_owned()])
            .collect();
        let record = NewFile::new(
            Record::FILE,
            self.record
                .after(&class.students, NewFile::checksums(&reports))?,
        );
        // What gets uploaded goes first and comes last, so that it is missing from any set that is not whole.
        let mut old: Vec<&str> = old.iter().map(String::as_str).collect();
        old.sort_by_key(|name| name.starts_with(FEEDBACK));
        self.folder.replace(Replacement {
            shared,
            old,
            record,
            new: reports,
        })?;
        Ok(names)
    }

    fn note_earlier_use(&mut self, class: &mut Class, decisions: &Decisions) {
        if !self.adopted.is_empty() {
            let students = series(self.adopted.iter().cloned(), "and");
            class.notices.push(format!(
                "The marks that {MARKS} gives to {students} were moved to {}.",
                Overrides::FILE
            ));
        }
        let old_title = self.record.title.replace(class.title.clone());
        if let Some(old) = old_title.filter(|old| *old != class.title && !decisions.is_empty()) {
            class.notices.push(format!(
                "This folder was last used for \"{old}\", and its {} was obeyed. Another assignment needs a folder of its own.",
                Overrides::FILE
            ));
        }
    }

    fn all_but_the_page(
        &self,
        class: &mut Class,
        assignment: &Assignment,
        look: Look,
    ) -> Result<Vec<NewFile>> {
        let feedback = class::feedback_files(class, look);
        let mut reports: Vec<NewFile> = feedback
            .map(|(name, text)| NewFile::new(format!("{FEEDBACK}{name}"), text))
            .collect();
        if let Some(gradebook) = &self.gradebook {
            let (text, notices) = gradebook.filled(&class.students, assignment.points())?;
            class.notices.extend(notices);
            reports.push(NewFile::new(Gradebook::FILE, text));
        }
        if let Some((zip, notice)) = class::feedback_zip(class, look)? {
            class.notices.extend(notice);
            reports.push(NewFile::new("feedback.zip", zip));
        }
        reports.push(NewFile::new(MARKS, class::marks_csv(class)?));
        reports.push(NewFile::new("junit.xml", class::junit(class, look)?));
        Ok(reports)
    }

    /// Copies aside each file that is to go, unless it is as the last run wrote it. Gives the names of all that go.
    fn keep_edited_files(
        &self,
        reports: &[NewFile],
        notices: &mut Vec<String>,
    ) -> Result<BTreeSet<String>> {
        let (written, new) = (&self.record.reports, NewFile::checksums(reports));
        let going: BTreeSet<String> = written
            .keys()
            .chain(new.keys())
            .cloned()
            .chain([PAGE.to_owned()])
            .collect();
        going
            .iter()
            .try_for_each(|name| self.folder.check_replaceable(name))?;
        let mut kept = Vec::new();
        for name in &going {
            if name == Gradebook::FILE && self.gradebook.is_none() {
                let copy = self.folder.keep_unless(name, &[])?;
                notices.extend(copy.map(|copy| {
                    format!("{name} was from an earlier run, and is kept as {copy}. To renew it, give --gradebook.")
                }));
            } else {
                let harmless: Vec<u32> = written
                    .get(name)
                    .into_iter()
                    .chain(new.get(name))
                    .copied()
                    .collect();
                kept.extend(
                    self.folder
                        .keep_unless(name, &harmless)?
                        .map(|copy| format!("{name} is kept as {copy}")),
                );
            }
        }
        if !kept.is_empty() {
            let more = (kept.len() > MOST_COPIES_NAMED)
                .then(|| format!("{} more likewise", kept.len() - MOST_COPIES_NAMED));
            notices.push(format!(
                "Some files were edited, or not written by hanoi: {}. A mark or a comment of your own counts only once it is in {}.",
                series(kept.into_iter().take(MOST_COPIES_NAMED).chain(more), "and"),
                Overrides::FILE
            ));
        }
        Ok(going)
    }
}
