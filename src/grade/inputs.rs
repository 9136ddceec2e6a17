//! All that a result depends on, as one number. While that stays the same, the result is not worked out again.

use super::assignment::{Assignment, Part, WayToRun};
use super::hand_in::HandIn;
use super::roster::Student;
use super::working_copy;
use crate::system::files::FileStamp;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }

    fn of_installed(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self::of(Vec::from_iter(
            paths.into_iter().map(|path| FileStamp::all_in(&path)),
        ))
    }
}

#[derive(Default)]
pub struct Inputs {
    /// Of the tool, the assignment and its files.
    shared: Digest,
    /// By the language or the runner's words. Each is looked at once, and only if some work needs it.
    toolchains: Mutex<HashMap<Vec<String>, Digest>>,
}

impl Inputs {
    pub fn of(assignment: &Assignment) -> Self {
        let inputs = Self::default();
        let with_its_files = |part: &Part| {
            let sandbox = &part.settings.sandbox;
            let own_files = part.exercise.files();
            let files =
                Vec::from_iter(own_files.map(|path| HandIn::new(path.into(), path.into(), true)));
            (
                inputs.of_part(part, &files),
                Vec::from_iter(files.iter().map(|file| u64::from(file.fingerprint))),
                Digest::of_installed(sandbox.allow.iter().cloned()),
                (sandbox.arguments(), sandbox.unconfined),
            )
        };
        let shared = Digest::of((
            Digest::of_installed(std::env::current_exe()),
            (&assignment.file, &assignment.text),
            Vec::from_iter(assignment.parts.iter().map(with_its_files)),
        ));
        Self { shared, ..inputs }
    }

    pub fn of_models(&self) -> Digest {
        self.shared
    }

    /// `parts` have this student's own options.
    pub fn of_student(&self, student: &Student, files: &[HandIn], parts: &[&Part]) -> Digest {
        let of_file = |file: &HandIn| {
            let content = (u64::from(file.fingerprint), file.bytes, file.content);
            Digest::of((
                content,
                &file.name,
                &file.shown,
                file.attempt,
                file.is_typed,
            ))
        };
        Digest::of((
            self.shared,
            Vec::from_iter(student.deliveries.iter().map(|delivery| &delivery.path)),
            Vec::from_iter(files.iter().map(of_file)),
            Vec::from_iter(parts.iter().map(|part| self.of_part(part, files))),
        ))
    }

    /// Its options, and what it would run each of these files with.
    fn of_part(&self, part: &Part, files: &[HandIn]) -> Digest {
        let toolchain =
            |file: &HandIn| Some(self.of_toolchain(part.way_to_run(file.kind, &file.ending())?));
        Digest::of((
            // All that `Part::with_options` may change.
            (
                part.settings.arguments(),
                part.list_size,
                part.longer_share.to_bits(),
                &part.picked_file,
            ),
            Vec::from_iter(files.iter().map(toolchain)),
        ))
    }

    fn of_toolchain(&self, way: WayToRun) -> Digest {
        let name = match way {
            WayToRun::AsSolver(language) => vec![language.dialect.language.to_owned()],
            WayToRun::By(runner) => Vec::from_iter(runner.words().map(str::to_owned)),
        };
        let mut known = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        *known.entry(name).or_insert_with_key(|name| {
            let files = match way {
                WayToRun::AsSolver(language) => (language.toolchain)(),
                WayToRun::By(runner) => working_copy::toolchain(runner),
            };
            Digest::of((name, Digest::of_installed(files)))
        })
    }
}
