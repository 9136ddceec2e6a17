//! The students' copy of an assignment. It has the models' output in place of the models, and none of the comments.

use super::assignment::Assignment;
use crate::system::files;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const HEADING: &str = "# To check your work: hanoi check --assignment THIS-FILE YOUR-FILE\n\n";

/// Gives the names of the files.
pub fn write_students_copy(
    file: &Path,
    assignment: &Assignment,
    out: &Path,
) -> Result<Vec<String>> {
    let copy = out.join(file.file_name().unwrap_or_default());
    let exercises = || assignment.parts.iter().map(|part| &part.exercise);
    let folder = out.canonicalize().ok();
    let is_inside = |path: &Path| {
        let path = path.canonicalize().ok();
        path.zip(folder.as_ref())
            .is_some_and(|(path, folder)| path.starts_with(folder))
    };
    if let Some(own) = assignment
        .models()
        .chain([file])
        .find(|path| is_inside(path))
    {
        bail!(
            "{} holds your own {}: give --out a folder of its own",
            out.display(),
            own.display()
        );
    }
    let mut contents = vec![(
        copy.clone(),
        students_copy(&Assignment::text_of(file)?, assignment)?.into_bytes(),
    )];
    for provided in exercises().flat_map(|exercise| &exercise.provided) {
        ensure!(
            !assignment.is_a_model(&provided.path),
            "{} is provided to one part and is the model of another. If students may have it, provide a copy of it",
            provided.name.display()
        );
        let bytes = std::fs::read(&provided.path)
            .with_context(|| format!("cannot read {}", provided.path.display()))?;
        let path = out.join(&provided.name);
        match contents.iter().find(|(other, _)| *other == path) {
            Some((_, same)) => ensure!(
                *same == bytes,
                "two different files are called {}: rename one",
                provided.name.display()
            ),
            None => contents.push((path, bytes)),
        }
    }
    // An earlier copy is replaced with its files. Anything else may be somebody's only version.
    let is_an_earlier_copy =
        Assignment::text_of(&copy).is_ok_and(|text| text.starts_with(HEADING.trim_end()));
    let is_in_the_way =
        |(path, bytes): &&(PathBuf, Vec<u8>)| std::fs::read(path).is_ok_and(|old| old != *bytes);
    if let Some((path, _)) = contents
        .iter()
        .find(is_in_the_way)
        .filter(|_| !is_an_earlier_copy)
    {
        bail!(
            "{} already exists and was left as it is: give --out another folder",
            path.display()
        );
    }
    files::make_folder(out)?;
    let mut written = Vec::new();
    for (path, bytes) in contents {
        files::write_bytes(&path, &bytes)?;
        written.push(path.file_name().unwrap_or_default().display().to_string());
    }
    Ok(written)
}

/// `text` is that of the teacher's file, whose models have been run. The provided files are expected beside the copy.
fn students_copy(text: &str, assignment: &Assignment) -> Result<String> {
    let mut table: Table = text.parse()?;
    let key = if table.contains_key("part") {
        "part"
    } else {
        "parts"
    };
    let parts = table
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .context("the assignment has no part")?;
    for (table, part) in parts
        .iter_mut()
        .filter_map(Value::as_table_mut)
        .zip(&assignment.parts)
    {
        let exercise = &part.exercise;
        if table.remove("model").is_some() {
            table.insert("expected".to_owned(), Value::try_from(&exercise.outputs)?);
        }
        if let Some(provided) = table.get_mut("provided") {
            let names = exercise
                .provided
                .iter()
                .map(|file| file.name.to_string_lossy());
            *provided = Value::try_from(names.collect::<Vec<_>>())?;
        }
    }
    Ok(format!("{HEADING}{table}"))
}
