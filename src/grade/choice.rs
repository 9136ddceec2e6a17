//! Which of a student's files answers which part. Where that is in doubt, a person decides.

use super::assignment::{FilePattern, Part, WayToRun};
use super::exercise::Medium;
use super::hand_in::{HandIn, HandInKind};
use super::reason::Reason;
use crate::check::list;
use crate::code::language::FileKind;
use crate::code::solver::{Source, words};
use crate::code::syntax::Outline;
use crate::system::files;
use crate::system::words::series;
use std::path::Path;

const MOST_FILES_NAMED: usize = 4;

pub enum Choice<'a> {
    Code(&'a HandIn, WayToRun<'a>),
    List(&'a HandIn),
    Missing(Reason),
    InDoubt(Reason),
}

fn is_asked_for(file: &HandIn, part: &Part) -> bool {
    let own_name = file.name.file_name().unwrap_or_default().to_string_lossy();
    let names = [&*file.name, Path::new(&*own_name)];
    part.files.as_ref().is_some_and(|pattern| {
        names.iter().any(|name| pattern.globs.is_match(name))
            || pattern.globs.is_match(files::as_first_uploaded(&own_name))
    })
}

fn way_to_run<'a>(file: &HandIn, part: &'a Part) -> Option<WayToRun<'a>> {
    part.way_to_run(file.kind, &file.ending())
        .filter(|_| file.is_text())
}

fn named(files: &[&HandIn]) -> String {
    let more = files
        .len()
        .checked_sub(MOST_FILES_NAMED)
        .filter(|&more| more > 0)
        .map(|more| format!("{more} more"));
    // A platform's own name for a file tells the attempts apart.
    let name = |file: &&HandIn| match files.iter().filter(|other| other.name == file.name).count() {
        1 => file.name.display().to_string(),
        _ => file.shown.display().to_string(),
    };
    series(
        files.iter().take(MOST_FILES_NAMED).map(name).chain(more),
        "and",
    )
}

pub fn choose<'a>(part: &'a Part, parts: &[Part], files: &'a [HandIn]) -> Choice<'a> {
    if let Some(name) = &part.picked_file {
        let picked: Vec<&HandIn> = files.iter().filter(|file| file.is_called(name)).collect();
        let all = || named(&files.iter().collect::<Vec<&HandIn>>());
        return match picked.is_empty() {
            true => Choice::InDoubt(Reason::PickedFileAbsent {
                picked: name.display().to_string(),
                files: all(),
            }),
            false => among(picked, part),
        };
    }
    let unclaimed = unclaimed(parts, files);
    let Some(pattern) = &part.files else {
        let has_own = unclaimed.iter().any(|file| is_work(file, part));
        return among(
            if has_own {
                unclaimed
            } else {
                files.iter().collect()
            },
            part,
        );
    };
    let asked_for: Vec<&HandIn> = files
        .iter()
        .filter(|file| is_asked_for(file, part))
        .collect();
    let is_blank = asked_for
        .iter()
        .all(|file| file.content == HandInKind::Empty);
    if !asked_for.is_empty() && is_blank && unclaimed.iter().any(|file| is_work(file, part)) {
        return Choice::InDoubt(Reason::EmptyBesideOthers {
            empty: named(&asked_for),
            others: named(&unclaimed),
        });
    } else if !asked_for.is_empty() {
        return among(asked_for, part);
    }
    by_another_name(part, pattern, parts, files)
}

/// No file has the name that the part asks for. One of another name counts if it can be meant for no other part.
fn by_another_name<'a>(
    part: &'a Part,
    pattern: &FilePattern,
    parts: &[Part],
    files: &'a [HandIn],
) -> Choice<'a> {
    let wanted = &pattern.as_written;
    let is_a_rival = |other: &Part| match &other.files {
        Some(its_own) => {
            its_own.as_written != *wanted && !files.iter().any(|file| is_asked_for(file, other))
        }
        None => true,
    };
    let is_of_the_kind = |choice: &Choice| match choice {
        _ if wanted.ends_with('*') => true,
        Choice::Code(file, _) if file.content == HandInKind::Solver => wanted.contains("rhai"),
        Choice::List(_) => !wanted.ends_with("rhai"),
        _ => true,
    };
    let unclaimed = unclaimed(parts, files);
    match among(unclaimed.clone(), part) {
        Choice::Missing(_) => Choice::Missing(Reason::NoFileNamed(wanted.clone())),
        choice if is_of_the_kind(&choice) && !parts.iter().any(is_a_rival) => choice,
        _ => Choice::InDoubt(Reason::OtherName {
            wanted: wanted.clone(),
            others: named(&unclaimed),
        }),
    }
}

fn unclaimed<'a>(parts: &[Part], files: &'a [HandIn]) -> Vec<&'a HandIn> {
    files
        .iter()
        .filter(|file| !parts.iter().any(|part| is_asked_for(file, part)))
        .collect()
}

/// The files that cannot be read and may be the real answer, of which a failing one is only a draft, a sample or a note.
pub fn unreadable_rivals(
    failing: &HandIn,
    parts: &[Part],
    files: &[HandIn],
    is_only_a_note: bool,
) -> Option<String> {
    let mut unread = unclaimed(parts, files);
    unread.retain(|file| match file.content {
        HandInKind::SourceCode => failing.content == HandInKind::List,
        HandInKind::Foreign => {
            file.is_archive() || is_only_a_note || file.attempt > failing.attempt
        }
        _ => false,
    });
    (!unread.is_empty()).then(|| named(&unread))
}

/// The solvers that no part asks for by name, where this part asks for one.
pub fn spare_solvers(
    chosen: &HandIn,
    part: &Part,
    parts: &[Part],
    files: &[HandIn],
) -> Option<String> {
    let mut spare = unclaimed(parts, files);
    spare.retain(|file| file.content == HandInKind::Solver && !file.is_copy_of(chosen));
    (is_asked_for(chosen, part) && !spare.is_empty()).then(|| named(&spare))
}

fn is_work(file: &HandIn, part: &Part) -> bool {
    file.content == HandInKind::List || way_to_run(file, part).is_some()
}

/// Whether it defines a function or a class that the part's call names.
fn answers_the_call(file: &HandIn, part: &Part) -> bool {
    let FileKind::Solver(language) = file.kind else {
        return false;
    };
    let settings = part
        .settings_for(Medium::Language(language))
        .unwrap_or_default();
    let runs = settings
        .specification
        .iter()
        .flat_map(|stated| stated.run.iter().chain(&stated.extra_cases));
    let calls = runs.filter_map(|run| run.call.as_ref());
    let called: Vec<&str> = calls
        .flat_map(|call| words(call, language.dialect.comments))
        .collect();
    !called.is_empty()
        && Outline::of(&Source::new("", &file.text(), language.dialect)).defines_any(&called)
}

/// Keeps the files that pass a test, unless none does or there is nothing to choose.
fn prefer(files: &mut Vec<&HandIn>, test: impl Fn(&HandIn) -> bool) {
    if files.len() > 1 && files.iter().any(|file| test(file)) {
        files.retain(|file| test(file));
    }
}

fn among<'a>(files: Vec<&'a HandIn>, part: &'a Part) -> Choice<'a> {
    let mut work: Vec<&HandIn> = files
        .iter()
        .copied()
        .filter(|file| is_work(file, part))
        .collect();
    let is_list =
        |file: &HandIn| file.content == HandInKind::List && way_to_run(file, part).is_none();
    prefer(&mut work, |file| {
        !is_list(file)
            || (part.list_size.is_some() && list::holds_moves(&file.text(), &part.settings))
    });
    prefer(&mut work, |file| answers_the_call(file, part));
    let programs: Vec<&HandIn> = work
        .iter()
        .copied()
        .filter(|file| way_to_run(file, part).is_some())
        .collect();
    prefer(&mut work, |file| {
        way_to_run(file, part).is_none() || !file.is_accessory(&programs)
    });
    match work[..] {
        [] => without_work(&files),
        [first, ref others @ ..] if others.iter().all(|other| other.is_copy_of(first)) => {
            way_to_run(first, part).map_or(Choice::List(first), |way| Choice::Code(first, way))
        }
        [first, .., last] if first.attempt != last.attempt => {
            Choice::InDoubt(Reason::AttemptsDiffer(named(&work)))
        }
        _ => Choice::InDoubt(Reason::SeveralAnswers(named(&work))),
    }
}

fn without_work<'a>(files: &[&HandIn]) -> Choice<'a> {
    let of = |content: HandInKind| {
        let found: Vec<&HandIn> = files
            .iter()
            .copied()
            .filter(|file| file.content == content)
            .collect();
        (!found.is_empty()).then(|| named(&found))
    };
    let doubt = (of(HandInKind::SourceCode).map(Reason::CodeNotRun))
        .or_else(|| of(HandInKind::Unfollowed).map(Reason::LinksNotFollowed))
        .or_else(|| of(HandInKind::Foreign).map(Reason::UnknownFormat));
    match (doubt, of(HandInKind::Empty)) {
        (Some(reason), _) => Choice::InDoubt(reason),
        (None, Some(names)) => Choice::Missing(Reason::EmptyFiles(names)),
        (None, None) => Choice::Missing(Reason::NothingHandedIn),
    }
}
