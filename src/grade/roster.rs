//! Who is in a class's folder or download, and what in it is whose.

use super::archive::{self, ZipEntry};
use super::download_names::{DownloadName, Naming};
use super::file_names::{is_clutter, without_ending};
use super::platforms::{Account, HandInMethod, Platform, Timing};
use super::typed::Receipt;
use crate::code::language::FileKind;
use crate::system::files;
use anyhow::{Result, anyhow, bail};
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The user name stands in a receipt's first line.
const RECEIPT_BYTES: u64 = 1 << 10;

pub struct Student {
    pub name: String,
    /// As the gradebook writes it.
    pub full_name: Option<String>,
    pub account: Option<Account>,
    /// The earliest first.
    pub deliveries: Vec<Delivery>,
}

/// A file or a folder at the top of the class.
pub struct Delivery {
    /// Where it lies, or would lie if the download were unpacked beside itself.
    pub path: PathBuf,
    pub is_folder: bool,
    pub(super) store: Store,
    pub(super) own_name: PathBuf,
    pub(super) method: HandInMethod,
    pub(super) attempt: Attempt,
}

pub(super) enum Store {
    Disk,
    /// The user named it, so a link is meant to be followed.
    Named,
    Packed(Vec<ZipEntry>),
}

/// Later attempts are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attempt {
    pub timing: Timing,
    /// The 1 that a browser puts into `bob (1).py`.
    copy_number: u32,
}

impl Attempt {
    pub const ONLY: Self = Self {
        timing: Timing::Unknown,
        copy_number: 0,
    };
}

impl Delivery {
    fn new(path: PathBuf, is_folder: bool, store: Store) -> Self {
        let own_name = path.file_name().unwrap_or_default().into();
        Self {
            path,
            is_folder,
            store,
            own_name,
            method: HandInMethod::Upload,
            attempt: Attempt::ONLY,
        }
    }

    fn name(&self) -> &str {
        self.path
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or_default()
    }

    fn adopt(&mut self, named: &DownloadName) {
        self.own_name = named.own_name.clone().into();
        self.method = named.method;
        self.attempt.timing = named.timing;
    }

    fn user_in_receipt(&self) -> Option<String> {
        let text = match &self.store {
            Store::Packed(entries) => {
                let mut bytes = Vec::new();
                entries.first()?.unpack(&mut bytes, RECEIPT_BYTES).ok()?;
                String::from_utf8_lossy(&bytes).into_owned()
            }
            _ if self.path.symlink_metadata().ok()?.is_file() => {
                files::read_start(&self.path, RECEIPT_BYTES).ok()?
            }
            _ => return None,
        };
        Receipt(&text).user()
    }

    fn stem(&self) -> OsString {
        let name = Path::new(self.path.file_name().unwrap_or_default());
        if self.is_folder {
            name.into()
        } else {
            without_ending(name).into()
        }
    }
}

/// In order of name. `ours` are the teacher's own files, which may lie among the students'.
pub fn students(class: &Path, ours: &[&Path]) -> Result<Vec<Student>> {
    let is_zip = class.is_file();
    let mut deliveries = if is_zip {
        in_zip(class)?
    } else {
        in_folder(class, ours)?
    };
    // A name from a platform may start with a dot.
    deliveries.retain(|delivery| {
        let name = delivery.name();
        !is_clutter(name) || (name.contains("_assignsubmission_") && !name.starts_with("._"))
    });
    let names: Vec<&str> = deliveries.iter().map(Delivery::name).collect();
    let user_in = |name: &str| {
        if !name.ends_with(".txt") {
            return None;
        }
        deliveries
            .iter()
            .find(|delivery| delivery.name() == name)?
            .user_in_receipt()
    };
    let naming = Naming::of(&names, is_zip, user_in);
    let named: Vec<Option<DownloadName>> =
        names.iter().map(|name| naming.recognise(name)).collect();
    let is_from_brightspace = named
        .iter()
        .flatten()
        .any(|named| named.account.platform == Platform::Brightspace);
    let stems: HashSet<OsString> = deliveries.iter().map(Delivery::stem).collect();
    let mut students: BTreeMap<OsString, Student> = BTreeMap::new();
    for (mut delivery, named) in deliveries.into_iter().zip(named) {
        if is_from_brightspace && delivery.name() == "index.html" {
            continue;
        }
        let owner = if let Some(named) = &named {
            delivery.adopt(named);
            named.student.clone().into()
        } else if let Some((original, number)) = copy_of(&delivery.stem())
            && stems.contains(&original)
        {
            delivery.attempt.copy_number = number;
            original
        } else {
            delivery.stem()
        };
        students
            .entry(owner)
            .or_insert_with_key(Student::called)
            .take(delivery, named);
    }
    if students.is_empty() {
        bail!(
            "{} holds no submissions: it needs one file or one folder for each student",
            class.display()
        );
    }
    let mut students: Vec<Student> = students.into_values().collect();
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    Ok(students)
}

impl Student {
    /// Bytes that are not text are spelt out, so that two such names stay two.
    fn called(name: &OsString) -> Self {
        let spelt_out = || name.as_encoded_bytes().escape_ascii().to_string();
        Self {
            name: name.to_str().map_or_else(spelt_out, str::to_owned),
            full_name: None,
            account: None,
            deliveries: Vec::new(),
        }
    }

    fn take(&mut self, delivery: Delivery, named: Option<DownloadName>) {
        if let Some(DownloadName { account, .. }) = named
            && self.prefers(&account, &delivery)
        {
            self.account = Some(account);
        }
        let place = self
            .deliveries
            .partition_point(|known| known.attempt <= delivery.attempt);
        self.deliveries.insert(place, delivery);
    }

    /// Canvas shows feedback under the name of the upload that it answers, so that had better be text.
    fn prefers(&self, account: &Account, delivery: &Delivery) -> bool {
        let Some(known) = &self.account else {
            return true;
        };
        let is_text = !matches!(
            FileKind::by_name(&delivery.own_name),
            Some(FileKind::Document(_))
        );
        account.return_address.is_some() && (is_text || known.return_address.is_none())
    }
}

/// `bob` and 1 for `bob (1)`. A number of three digits is more likely an id than a count of copies.
fn copy_of(stem: &OsString) -> Option<(OsString, u32)> {
    let (first, number) = stem.to_str()?.strip_suffix(')')?.rsplit_once('(')?;
    Some((
        first.trim_end().into(),
        number.parse().ok().filter(|&number| number < 100)?,
    ))
}

fn in_folder(folder: &Path, ours: &[&Path]) -> Result<Vec<Delivery>> {
    let mut entries = folder
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| {
            anyhow!(
                "cannot read the folder or zip {} ({}): check its name",
                folder.display(),
                error.kind()
            )
        })?;
    let (root, ours) = (
        folder.canonicalize()?,
        Vec::from_iter(ours.iter().filter_map(|path| path.canonicalize().ok())),
    );
    entries.retain(|entry| !ours.contains(&root.join(entry.file_name())));
    entries.sort_by_key(std::fs::DirEntry::file_name);
    entries
        .iter()
        .map(|entry| {
            Ok(Delivery::new(
                entry.path(),
                entry.file_type()?.is_dir(),
                Store::Disk,
            ))
        })
        .collect()
}

fn in_zip(zip: &Path) -> Result<Vec<Delivery>> {
    let shown = zip.display();
    let mut entries =
        archive::entries(zip).map_err(|error| match files::has_extension(zip, "zip") {
            true => anyhow!("{shown} cannot be opened ({error}): download it again"),
            false => anyhow!(
                "{shown} is a file: name the class's zip or folder, or use hanoi check for one file"
            ),
        })?;
    let mut root = zip.with_extension("");
    entries.retain(|entry| !["__MACOSX", ".DS_Store"].contains(&entry.steps[0].as_str()));
    // Whoever zips a class's folder puts that folder around it.
    if let Some(only) = entries.first().map(|entry| entry.steps[0].clone())
        && entries
            .iter()
            .all(|entry| entry.steps[0] == only && (entry.is_folder || entry.steps.len() > 1))
        && Naming::default().recognise(&only).is_none()
    {
        root.set_file_name(only);
        entries.retain_mut(|entry| {
            entry.steps.remove(0);
            !entry.steps.is_empty()
        });
    }
    let delivery = |entries: &[ZipEntry]| {
        let is_folder = entries
            .iter()
            .any(|entry| entry.is_folder || entry.steps.len() > 1);
        Delivery::new(
            root.join(&entries[0].steps[0]),
            is_folder,
            Store::Packed(entries.to_vec()),
        )
    };
    Ok(entries
        .chunk_by(|a, b| a.steps[0] == b.steps[0])
        .map(delivery)
        .collect())
}

/// The author of these files and folders.
pub fn one_student(places: &[PathBuf]) -> Result<Student> {
    if let Some(absent) = places.iter().find(|place| !place.exists()) {
        bail!(
            "there is no file or folder {}: check the name and the folder you are in",
            absent.display()
        );
    }
    let places = if places.is_empty() {
        &[".".into()]
    } else {
        places
    };
    let first = places[0].canonicalize()?;
    let name = without_ending(Path::new(first.file_name().unwrap_or_default()))
        .display()
        .to_string();
    let mut student = Student {
        name,
        full_name: None,
        account: None,
        deliveries: Vec::new(),
    };
    for place in places {
        let mut delivery = Delivery::new(place.clone(), place.is_dir(), Store::Named);
        let named = Naming::default().recognise(delivery.name());
        named.iter().for_each(|named| delivery.adopt(named));
        student.take(delivery, named);
    }
    Ok(student)
}
