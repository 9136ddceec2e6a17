//! One student's files, with zips opened and typed answers taken out of their forms.

use super::archive::{self, ZipEntry};
use super::file_names::is_clutter;
use super::fingerprint::Fingerprint;
use super::hand_in::HandIn;
use super::platforms::HandInMethod;
use super::roster::{Delivery, Store, Student};
use super::typed::{self, Receipt};
use crate::system::files::{self, WorkFolder};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_FILES: usize = 2_000;
const MOST_BYTES_UNPACKED: u64 = 512 << 20;
const MOST_ZIPS_DEEP: u8 = 3;
const MOST_TYPED_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Gathered {
    pub files: Vec<HandIn>,
    /// Holds what was unpacked or typed.
    scratch: Option<WorkFolder>,
    files_met: usize,
    bytes_unpacked: u64,
}

/// A file on its way in.
struct Found<'a> {
    delivery: &'a Delivery,
    shown: PathBuf,
    on_disk: PathBuf,
    name: PathBuf,
    zips_deep: u8,
}

impl Gathered {
    /// An error is the reason why a person must look.
    pub fn of(student: &Student) -> Result<Self> {
        let mut gathered = Self::default();
        for delivery in student
            .deliveries
            .iter()
            .filter(|delivery| delivery.method != HandInMethod::Receipt)
        {
            gathered.take(delivery)?;
        }
        let has_uploads = !gathered.files.is_empty();
        for receipt in student
            .deliveries
            .iter()
            .filter(|delivery| delivery.method == HandInMethod::Receipt)
        {
            gathered
                .take(receipt)
                .or_else(|error| if has_uploads { Ok(()) } else { Err(error) })?;
        }
        gathered.files.sort_by_key(|file| file.attempt);
        Ok(gathered)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.files.iter().map(|file| file.fingerprint).sum()
    }

    fn take(&mut self, delivery: &Delivery) -> Result<()> {
        let found = |inner: &Path| {
            let (shown, name) = match inner.as_os_str().is_empty() {
                true => (delivery.path.clone(), delivery.own_name.clone()),
                false => (delivery.path.join(inner), inner.to_owned()),
            };
            let on_disk = match &delivery.store {
                Store::Packed(entries) if let Some(entry) = entries.first() => {
                    entry.zip_path.to_path_buf()
                }
                _ => shown.clone(),
            };
            Found {
                delivery,
                shown,
                on_disk,
                name,
                zips_deep: 0,
            }
        };
        if let Store::Packed(entries) = &delivery.store {
            return self.unpack(entries, 1, found);
        }
        let is_named = matches!(delivery.store, Store::Named);
        let walk = WalkDir::new(&delivery.path)
            .follow_root_links(is_named)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
        }) {
            let entry = entry?;
            let kind = if entry.depth() == 0 && is_named {
                entry.path().metadata()
            } else {
                entry.path().symlink_metadata()
            }?;
            if !kind.is_dir() {
                self.add(
                    found(entry.path().strip_prefix(&delivery.path)?),
                    entry.path(),
                    kind.is_file(),
                )?;
            }
        }
        Ok(())
    }

    /// The first `skipped` steps of each entry's name are not the student's.
    fn unpack<'a>(
        &mut self,
        entries: &[ZipEntry],
        skipped: usize,
        found: impl Fn(&Path) -> Found<'a>,
    ) -> Result<()> {
        if let Some(stray) = entries.iter().find(|entry| entry.leads_outside) {
            bail!(
                "the zip puts {} outside its own folder, so it was not unpacked",
                stray.steps.join("/")
            );
        }
        let is_wanted = |entry: &&ZipEntry| {
            !entry.is_folder && !entry.steps[skipped..].iter().any(|step| is_clutter(step))
        };
        for entry in entries.iter().filter(is_wanted) {
            const TOO_LARGE: &str =
                "the files unpack to more than 512 MiB, which is the limit for one student";
            let (path, room) = (self.new_path()?, MOST_BYTES_UNPACKED - self.bytes_unpacked);
            ensure!(entry.bytes <= room, TOO_LARGE);
            self.bytes_unpacked += entry.unpack(&mut File::create(&path)?, room + 1)?;
            ensure!(self.bytes_unpacked <= MOST_BYTES_UNPACKED, TOO_LARGE);
            self.add(
                found(&PathBuf::from_iter(&entry.steps[skipped..])),
                &path,
                !entry.is_link,
            )?;
        }
        Ok(())
    }

    fn new_path(&mut self) -> Result<PathBuf> {
        let scratch = match self.scratch.take() {
            Some(scratch) => scratch,
            None => WorkFolder::new()?,
        };
        Ok(self
            .scratch
            .insert(scratch)
            .path()
            .join(format!("{}-upload", self.files_met)))
    }

    fn add(&mut self, found: Found, path: &Path, is_file: bool) -> Result<()> {
        self.files_met += 1;
        ensure!(
            self.files_met <= MOST_FILES,
            "there are more than 2,000 files, which is the limit for one student"
        );
        let is_a = |ending: &str| is_file && files::has_extension(&found.name, ending);
        let text = || {
            files::read_text(path, MOST_TYPED_BYTES)?
                .context("the typed answer is larger than 4 MiB, which is the limit")
        };
        match found.delivery.method {
            HandInMethod::Form if is_a("html") => self.add_typed(
                &found,
                &typed::of_page(&text()?).context("the typed answer's page cannot be read")?,
            ),
            HandInMethod::Receipt if is_file => {
                const UNREAD: &str = "there is only the platform's receipt, which may hold an answer that was typed into its form";
                let text = text()?;
                let answer = Receipt(&text).answer().context(UNREAD)?;
                let is_all = answer.is_empty() && self.files.is_empty();
                self.add_typed(
                    &found,
                    &if is_all {
                        Receipt(&text).comment().context(UNREAD)?
                    } else {
                        answer
                    },
                )
            }
            // One that is damaged stays a file that cannot be read.
            _ if is_a("zip")
                && let Ok(entries) = archive::entries(path) =>
            {
                ensure!(
                    found.zips_deep < MOST_ZIPS_DEEP,
                    "zips lie within each other more than 3 deep, which is the limit"
                );
                self.unpack(&entries, 0, |inner| Found {
                    shown: found.shown.with_extension("").join(inner),
                    name: found.name.with_file_name(inner),
                    on_disk: found.on_disk.clone(),
                    zips_deep: found.zips_deep + 1,
                    ..found
                })
            }
            _ => {
                let file = HandIn::new(path.to_owned(), found.name, is_file);
                self.files.push(HandIn {
                    shown: found.shown,
                    on_disk: found.on_disk,
                    attempt: found.delivery.attempt,
                    ..file
                });
                Ok(())
            }
        }
    }

    fn add_typed(&mut self, found: &Found, text: &str) -> Result<()> {
        if !text.trim().is_empty() {
            let path = self.new_path()?.with_extension("typed");
            fs::write(&path, text)?;
            let file = HandIn::new(path, format!("typed.{}", typed::ending(text)).into(), true);
            self.files.push(HandIn {
                shown: found.shown.clone(),
                on_disk: found.on_disk.clone(),
                attempt: found.delivery.attempt,
                is_typed: true,
                ..file
            });
        }
        Ok(())
    }
}
