//! The folder of `grade --out`: what is read from it before marking, and written to it afterwards.

use crate::grade::{
    Assignment, Class, Decisions, Gradebook, NewEntry, Overrides, Record, Results, Sheet, Student,
    StudentMark,
};
use crate::system::files::{self, NewFile, OutputFolder, Replacement};
use crate::system::words::series;
use crate::ui::view::Viewport;
use crate::ui::view::class::{self, PageSetting};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const MARKS: &str = "marks.csv";
const PAGE: &str = "index.html";
const FEEDBACK: &str = "feedback/";
/// A notice names this many edited files, and counts the rest.
const MOST_COPIES_NAMED: usize = 8;

pub struct ReportFolder {
    folder: OutputFolder,
    overrides: Overrides,
    gradebook: Option<Gradebook>,
    record: Record,
    /// The bytes of `overrides.csv` when it was read.
    overrides_read: Option<Vec<u8>>,
    /// The students whose marks were taken over from a `marks.csv` that somebody has typed into.
    adopted: Vec<String>,
}

impl ReportFolder {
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
        let mut notices = self.enrol(students);
        let has_scores = self.overrides.rows().any(|row| !row.score.is_empty());
        let record_is_lost = self.record.is_empty() && self.folder.join(MARKS).exists();
        if has_scores && record_is_lost {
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

    /// Gives notices on rows that say who is who, and cannot be obeyed.
    fn enrol(&mut self, students: &mut Vec<Student>) -> Vec<String> {
        let Some(gradebook) = &mut self.gradebook else {
            return Vec::new();
        };
        let notices = Decisions::link_to_roster(&self.overrides, students, gradebook);
        gradebook.complete(students);
        gradebook.enrol(students, |name| self.overrides.names(name));
        notices
    }

    /// Changes only `overrides.csv`. The next run puts back its rows for the reviews that are still open.
    pub fn save(
        mut self,
        entry: &NewEntry,
        mark: &StudentMark,
        assignment: &Assignment,
        students: &mut Vec<Student>,
    ) -> Result<()> {
        self.enrol(students);
        let decide = |overrides: &Overrides| {
            Decisions::of(
                overrides,
                assignment,
                students,
                self.gradebook.as_ref(),
                &mut self.record.clone(),
            )
        };
        let student = students.iter().find(|student| student.name == mark.name);
        let student = student.context("this student is no longer in the class")?;
        entry.put_into(&mut self.overrides, student, mark, decide)?;
        self.check_overrides_are_as_read()?;
        self.folder.check_replaceable(Overrides::FILE)?;
        match self.overrides.renewed(&[])? {
            Some(text) => files::write_text(&self.folder.join(Overrides::FILE), &text),
            None => Ok(()),
        }
    }

    pub fn store(&self, results: &mut Results) -> Result<()> {
        results.write_if_changed(&self.folder.join(Results::FILE))
    }

    fn check_overrides_are_as_read(&self) -> Result<()> {
        let overrides = self.folder.join(Overrides::FILE);
        ensure!(
            fs::read(&overrides).ok() == self.overrides_read,
            "{} was saved while the class was being marked, so nothing was written: run the command again",
            overrides.display()
        );
        Ok(())
    }

    /// Adds its notices to the class's, and gives the names of what it wrote.
    pub fn write(
        mut self,
        class: &mut Class,
        assignment: &Assignment,
        decisions: &Decisions,
        viewport: Viewport,
    ) -> Result<Vec<String>> {
        self.check_overrides_are_as_read()?;
        self.note_earlier_use(class, decisions);
        let mut reports = self.all_but_the_page(class, assignment, viewport)?;
        let unchanged = self.unchanged_feedback(&reports);
        let old = self.keep_edited_files(&reports, &unchanged, &mut class.notices)?;
        // The page comes last, since it shows the notices.
        reports.push(NewFile::new(PAGE, self.page(class, assignment, viewport)));

        let shared = self
            .overrides
            .renewed(&decisions.open_rows(&class.students))?;
        let shared = shared.map(|text| NewFile::new(Overrides::FILE, text));
        let files = shared.iter().chain(&reports);
        let mut names: Vec<String> = files.map(|file| file.name.clone()).collect();
        names.retain(|name| !name.starts_with(FEEDBACK));
        names.push(FEEDBACK.to_owned());
        let checksums = NewFile::checksums(&reports);
        let record = NewFile::new(Record::FILE, self.record.after(&class.students, checksums)?);
        reports.retain(|file| !unchanged.contains(&file.name));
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

    fn page(&self, class: &Class, assignment: &Assignment, viewport: Viewport) -> String {
        let folder = self.folder.join("").canonicalize().ok();
        let setting = PageSetting {
            viewport,
            link: &|_, file| files::relative_address(&file.safe_to_open(), folder.as_ref()?),
            served: None,
        };
        class::page(class, assignment, &setting)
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
        let other_title = old_title.filter(|old| *old != class.title);
        if let Some(old) = other_title
            && !decisions.is_empty()
        {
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
        viewport: Viewport,
    ) -> Result<Vec<NewFile>> {
        let feedback = class::feedback_files(class, viewport);
        let mut reports: Vec<NewFile> = feedback
            .map(|(name, text)| NewFile::new(format!("{FEEDBACK}{name}"), text))
            .collect();
        if let Some(gradebook) = &self.gradebook {
            let (text, notices) = gradebook.filled(&class.students, assignment.points())?;
            class.notices.extend(notices);
            reports.push(NewFile::new(Gradebook::FILE, text));
        }
        if let Some((zip, notice)) = class::feedback_zip(class, viewport)? {
            class.notices.extend(notice);
            reports.push(NewFile::new("feedback.zip", zip));
        }
        reports.push(NewFile::new(MARKS, class::marks_csv(class)?));
        reports.push(NewFile::new("junit.xml", class::junit(class, viewport)));
        Ok(reports)
    }

    /// These files belong to the old reports and the new alike, so they stay. To replace them is most of a second run.
    fn unchanged_feedback(&self, reports: &[NewFile]) -> BTreeSet<String> {
        let is_unchanged = |file: &&NewFile| {
            file.name.starts_with(FEEDBACK)
                && fs::read(self.folder.join(&file.name)).is_ok_and(|old| old == file.bytes)
        };
        reports
            .iter()
            .filter(is_unchanged)
            .map(|file| file.name.clone())
            .collect()
    }

    /// Copies aside each file that is to go, unless it is as the last run wrote it. Gives the names of all that go.
    fn keep_edited_files(
        &self,
        reports: &[NewFile],
        unchanged: &BTreeSet<String>,
        notices: &mut Vec<String>,
    ) -> Result<BTreeSet<String>> {
        let (written, new) = (&self.record.reports, NewFile::checksums(reports));
        let going: BTreeSet<String> = written
            .keys()
            .chain(new.keys())
            .filter(|name| !unchanged.contains(*name))
            .cloned()
            .chain([PAGE.to_owned()])
            .collect();
        for name in &going {
            self.folder.check_replaceable(name)?;
        }
        let mut kept = Vec::new();
        for name in &going {
            if name == Gradebook::FILE && self.gradebook.is_none() {
                if let Some(copy) = self.folder.keep_unless(name, &[])? {
                    notices.push(format!(
                        "{name} was from an earlier run, and is kept as {copy}. To renew it, give --gradebook."
                    ));
                }
                continue;
            }
            let our_checksums = [written.get(name), new.get(name)];
            let our_checksums: Vec<u32> = our_checksums.into_iter().flatten().copied().collect();
            if let Some(copy) = self.folder.keep_unless(name, &our_checksums)? {
                kept.push(format!("{name} is kept as {copy}"));
            }
        }
        if !kept.is_empty() {
            notices.push(notice_of_edited_files(kept));
        }
        Ok(going)
    }
}

fn notice_of_edited_files(mut kept: Vec<String>) -> String {
    if kept.len() > MOST_COPIES_NAMED {
        let unnamed = kept.split_off(MOST_COPIES_NAMED);
        kept.push(format!("{} more likewise", unnamed.len()));
    }
    format!(
        "Some files were edited, or not written by hanoi: {}. A mark or a comment of your own counts only once it is in {}.",
        series(kept, "and"),
        Overrides::FILE
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_edited_files_are_counted_and_not_named() {
        let notice =
            |files: u8| notice_of_edited_files((1..=files).map(|n| format!("f{n}")).collect());
        assert!(notice(8).contains("f7 and f8."), "{}", notice(8));
        assert!(notice(10).contains("f8 and 2 more likewise."));
    }
}
