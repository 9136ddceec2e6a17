//! The folder of `grade --out`: what is read from it before marking, and written to it afterwards.

use crate::files;
use crate::grade::{Assignment, Class, Decisions, Gradebook, Overrides, Record, Sheet};
use crate::view::{Look, class};
use crate::words::series;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

const MARKS: &str = "marks.csv";
const FEEDBACK: &str = "feedback";
const FEEDBACK_ZIP: &str = "feedback.zip";

pub struct Reports {
    folder: PathBuf,
    pub overrides: Overrides,
    pub gradebook: Option<Gradebook>,
    record: Record,
    /// The bytes of the marker's file when it was read.
    overrides_read: Option<Vec<u8>>,
    /// The students whose marks were taken over from a `marks.csv` that somebody has typed into.
    adopted: Vec<String>,
}

impl Reports {
    pub fn open(folder: &Path, gradebook: Option<Gradebook>) -> Result<Self> {
        files::make_folder(&folder.join(FEEDBACK))?;
        let overrides_read = fs::read(folder.join(Overrides::FILE)).ok();
        let mut overrides = Overrides::read(&folder.join(Overrides::FILE))?;
        let adopted = Sheet::read(&folder.join(MARKS)).map(|marks| overrides.adopt(&marks)).unwrap_or_default();
        let record = Record::read(&folder.join(Record::FILE));
        Ok(Self { folder: folder.to_owned(), overrides, gradebook, record, overrides_read, adopted })
    }

    /// Adds its notices to the class's, and gives the names of what it wrote.
    pub fn write(
        mut self,
        class: &mut Class,
        assignment: &Assignment,
        decisions: &Decisions,
        look: Look,
    ) -> Result<Vec<&'static str>> {
        let overrides = self.folder.join(Overrides::FILE);
        ensure!(
            fs::read(&overrides).ok() == self.overrides_read,
            "{} was saved while the class was being marked, so nothing was written: run the command again",
            overrides.display()
        );
        let marks = class::marks_csv(class)?;
        class.notices.extend(decisions.stale(&class.students, &mut self.record));
        class.notices.extend(self.keep_typed_marks(MARKS, &marks)?);
        let adopted = series(self.adopted.iter().cloned(), "and");
        class
            .notices
            .extend((!adopted.is_empty()).then(|| format!("The marks that it gives to {adopted} were moved there.")));
        if let Some(old) =
            self.record.title.replace(class.title.clone()).filter(|old| *old != class.title && !decisions.is_empty())
        {
            class.notices.push(format!(
                "This folder was last used for \"{old}\", and its {} was obeyed. Another assignment needs a folder of its own.",
                Overrides::FILE
            ));
        }
        let mut reports: Vec<(&str, Vec<u8>)> = Vec::new();
        reports.extend(self.overrides.renewed(&class.students, decisions)?.map(|text| (Overrides::FILE, text.into())));
        if let Some(gradebook) = self.gradebook.take() {
            let (text, notices) = gradebook.filled(&class.students, assignment.points())?;
            class.notices.extend(notices.into_iter().chain(self.keep_typed_marks(Gradebook::FILE, &text)?));
            reports.push((Gradebook::FILE, text.into()));
        } else if self.folder.join(Gradebook::FILE).exists() {
            class.notices.push(format!("{} is from an earlier run: to renew it, give --gradebook.", Gradebook::FILE));
        }
        if let Some((zip, notice)) = class::feedback_zip(class, look)? {
            class.notices.extend(notice);
            reports.push((FEEDBACK_ZIP, zip));
        }
        let record = std::mem::take(&mut self.record).after(&class.students)?;
        reports.push((MARKS, marks.into()));
        reports.push(("index.html", class::page(class, assignment, look).into()));
        reports.push(("junit.xml", class::junit(class, look)?.into()));
        let names = reports.iter().map(|&(name, _)| name).chain(["feedback/"]).collect();
        let mut current = HashSet::new();
        let feedback = class::feedback_files(class, look).inspect(|(name, _)| _ = current.insert(name.to_lowercase()));
        let feedback = feedback.map(|(name, text)| (Path::new(FEEDBACK).join(name), text.into()));
        let reports =
            reports.into_iter().chain([(Record::FILE, record.into())]).map(|(name, bytes)| (name.into(), bytes));
        files::write_together(&self.folder, reports.chain(feedback))?;
        self.remove_old_feedback(&current)?;
        Ok(names)
    }

    /// Sets aside a sheet that may hold somebody's typing.
    fn keep_typed_marks(&mut self, name: &str, new: &str) -> Result<Option<String>> {
        let path = self.folder.join(name);
        let old = fs::read(&path).unwrap_or_else(|_| new.into());
        if self.record.replace(name, &old, new) || old == new.as_bytes() {
            return Ok(None);
        }
        Ok(Some(format!(
            "{name} may have been edited, so it is kept as {}. A mark of your own counts only once it is in {}.",
            files::set_aside(&path)?.file_name().unwrap_or_default().display(),
            Overrides::FILE
        )))
    }

    fn remove_old_feedback(&self, current: &HashSet<String>) -> Result<()> {
        for entry in self.folder.join(FEEDBACK).read_dir()? {
            let (entry, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            let name = entry.to_string_lossy();
            let is_gone = !current.contains(&name.to_lowercase()) && path.is_file();
            if is_gone && files::read_start(&path, 1 << 12).is_ok_and(|text| class::is_feedback_file(&name, &text)) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
