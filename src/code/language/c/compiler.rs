//! Builds a program, in the first standard that takes it.

use super::errors;
use super::installed::InstalledCompiler;
use super::standards::{self, CompilerFeature, Standard};
use super::support::{self, HELPER, PRELUDE};
use crate::code::language::instrument::{self, BuildFile, NEEDS, Prebuilt, raised};
use crate::code::language::patterns::{contains_any, matches};
use crate::code::program::{Raised, Scratch};
use crate::system::process::Cancel;
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

const COMMON_FLAGS: &str = "-w -pipe -fpermissive -pthread -idirafter hanoi -idirafter . -iquote . \
                            -Dscanf_s=scanf -Dprintf_s=printf";
/// Where the latest batch of edits lies in the scratch folder.
pub const BATCH_PROGRAM: &str = "hanoi/batch.exe";

struct Build {
    files: Vec<BuildFile>,
    standard: Standard,
    error: Option<Raised>,
}

#[derive(Clone, Copy)]
enum ErrorsWanted {
    First,
    All,
}

pub struct Compiler {
    pub installed: InstalledCompiler,
    optional_flags: Vec<&'static str>,
    /// The one in which the source got furthest.
    standard: Standard,
    helper: Prebuilt,
    /// By their text and their flags.
    preludes: HashMap<(String, Vec<&'static str>), Prebuilt>,
    builds: Vec<Build>,
    /// The build to run.
    latest: usize,
    pub scratch: Scratch,
}

impl Compiler {
    pub fn new(mut scratch: Scratch, cancel: Cancel, is_cpp: bool) -> Result<Self> {
        let installed = InstalledCompiler::find(is_cpp, cancel)?;
        for path in installed.paths() {
            scratch.allow_toolchain(&path);
        }
        support::write_own_files(&scratch)?;
        Ok(Self {
            helper: support::helper(&installed, &mut scratch)?,
            optional_flags: support::optional_flags(&installed, &mut scratch)?,
            installed,
            standard: Standard::default(),
            preludes: HashMap::new(),
            builds: Vec::new(),
            latest: 0,
            scratch,
        })
    }

    fn preprocesses(&self, text: &str, flag: &str) -> Result<bool> {
        self.scratch.write("hanoi/question", text)?;
        let arguments = [
            flag,
            "-E",
            "-x",
            self.installed.language(),
            "hanoi/question",
        ];
        Ok(self.installed.compile(&self.scratch, &arguments)?.is_none())
    }

    /// What the compiler said, if it refused.
    fn link(
        &mut self,
        files: &[BuildFile],
        standard: &Standard,
        program: &str,
        errors_wanted: ErrorsWanted,
    ) -> Result<Option<String>> {
        for file in files {
            self.scratch.write(&file.name, &file.text)?;
        }
        let units = units(files);
        let common = Vec::from_iter(COMMON_FLAGS.split_whitespace());
        let flags = [&common[..], &self.optional_flags, &standard.flags].concat();
        let prelude = self.prelude(support::prelude_text(standard, &units), &flags)?;
        let paths = Vec::from_iter(units.iter().map(|unit| format!("./{}", unit.name)));
        let helper = self.helper.path_of(HELPER);

        let mut arguments: Vec<&str> = flags;
        match errors_wanted {
            ErrorsWanted::First => arguments.push("-Wfatal-errors"),
            ErrorsWanted::All if self.installed.is_gcc() => {
                arguments.push("-fno-diagnostics-show-caret")
            }
            ErrorsWanted::All => arguments.push("-ferror-limit=0"),
        }
        arguments.extend(["-include", &prelude, "-x", self.installed.language()]);
        arguments.extend(paths.iter().map(String::as_str));
        arguments.extend(["-x", "none", &helper, "-lm", "-o", program]);
        let before = self.scratch.listing();
        let complaint = self.installed.compile(&self.scratch, &arguments)?;
        self.scratch.make_new_files_executable(&before)?;
        Ok(complaint)
    }

    /// The path of a header with this text.
    fn prelude(&mut self, text: String, flags: &[&'static str]) -> Result<String> {
        let prelude = match self.preludes.entry((text, flags.to_vec())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let built =
                    support::prelude(&self.installed, &mut self.scratch, &new.key().0, flags)?;
                new.insert(built)
            }
        };
        Ok(prelude.path_of(PRELUDE))
    }

    /// A failure is the learner's only if a tiny program of our own can be built.
    fn prove_itself(&mut self, standard: &Standard) -> Result<()> {
        let header = if self.installed.is_cpp {
            "iostream"
        } else {
            "stdio.h"
        };
        let tiny = BuildFile {
            name: "hanoi/tiny".to_owned(),
            text: format!("#include <{header}>\nint main(void) {{ return 0; }}\n"),
        };
        match self.link(&[tiny], standard, "hanoi/tiny.exe", ErrorsWanted::First)? {
            None => Ok(()),
            Some(complaint) => bail!(self.installed.unusable(&self.scratch, &complaint)),
        }
    }

    /// If the compiler refuses the files, the lines of its errors.
    pub fn build_batch(&mut self, files: &[BuildFile]) -> Result<Option<Vec<u64>>> {
        let standard = self.standard.clone();
        let complaint = self.link(files, &standard, BATCH_PROGRAM, ErrorsWanted::All)?;
        Ok(complaint.map(|complaint| errors::lines_of_errors(&complaint, files)))
    }

    /// Where the latest build lies in the scratch folder.
    pub fn program(&self) -> String {
        format!("hanoi/{}.exe", self.latest)
    }

    /// In the standard that `find_standard` settled on.
    pub fn build(&mut self, files: &[BuildFile]) -> Result<Option<Raised>> {
        self.build_in(self.standard.clone(), files)
    }

    fn build_in(&mut self, standard: Standard, files: &[BuildFile]) -> Result<Option<Raised>> {
        let known = self
            .builds
            .iter()
            .position(|build| build.files == files && build.standard == standard);
        self.latest = known.unwrap_or(self.builds.len());
        if known.is_none() {
            let error = self.build_anew(&standard, files)?;
            self.builds.push(Build {
                error,
                files: files.to_vec(),
                standard,
            });
        }
        Ok(self.builds[self.latest].error.clone())
    }

    fn build_anew(&mut self, standard: &Standard, files: &[BuildFile]) -> Result<Option<Raised>> {
        let Some(complaint) = self.link(files, standard, &self.program(), ErrorsWanted::First)?
        else {
            return Ok(None);
        };
        if let Some(refusal) = self
            .scratch
            .refusal("the compiler", first_error_line(&complaint))
        {
            bail!(refusal);
        }
        if self.builds.is_empty() {
            self.prove_itself(standard)?;
        }
        let complaint = self.scratch.without_its_name(&complaint);
        Ok(Some(errors::first_error(&complaint, files)))
    }

    /// Settles on the first standard that takes the files. If none does, the error is from the one that read furthest.
    pub fn find_standard(&mut self, files: &[BuildFile], has_main: bool) -> Result<Option<Raised>> {
        let progress = |error: &Raised| (errors::is_from_the_linker(error), error.line);
        let mut furthest: Option<Raised> = None;
        for standard in standards::standards(self.installed.is_cpp, has_main) {
            let Some(error) = self.build_in(standard.clone(), files)? else {
                self.standard = standard;
                return Ok(None);
            };
            if furthest
                .as_ref()
                .is_none_or(|known| progress(&error) > progress(known))
            {
                (self.standard, furthest) = (standard, Some(error));
            }
        }
        let Some(feature) = self.missing_feature(files)? else {
            return Ok(furthest);
        };
        let need = format!(
            "{}, which this machine's compiler lacks: check it with a newer GCC or Clang",
            feature.name
        );
        Ok(Some(raised(NEEDS, need, 0)))
    }

    /// Something in the files that is newer than this compiler.
    fn missing_feature(&self, files: &[BuildFile]) -> Result<Option<&'static CompilerFeature>> {
        let (features, newest, header) = if self.installed.is_cpp {
            (standards::NEWER_CPP, standards::NEWEST_CPP, "version")
        } else {
            (standards::NEWER_C, standards::NEWEST_C, "stddef.h")
        };
        let code = instrument::bare_code(files);
        for feature in features {
            let condition = feature.condition;
            let question = format!("#include <{header}>\n#if !({condition})\n#error\n#endif\n");
            if matches(feature.pattern, &code) && !self.preprocesses(&question, newest)? {
                return Ok(Some(feature));
            }
        }
        Ok(None)
    }
}

/// The files to compile: the main one, and each other that is not included.
fn units(files: &[BuildFile]) -> Vec<&BuildFile> {
    let is_included = |name: &str| {
        let (quoted, angled) = (format!("{name}\""), format!("{name}>"));
        files
            .iter()
            .any(|other| contains_any(&other.text, &[&quoted, &angled]))
    };
    let others = files[1..].iter().filter(|file| !is_included(&file.name));
    std::iter::once(&files[0]).chain(others).collect()
}

/// The lines around it may quote the program, which can say anything.
fn first_error_line(complaint: &str) -> &str {
    complaint
        .lines()
        .find(|line| line.contains("error: "))
        .unwrap_or_default()
}
