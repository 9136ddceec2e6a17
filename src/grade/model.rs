//! Runs the teacher's models, once for a class and before any student's work. A teacher's mistake stops everything.

use super::assignment::{Assignment, Part};
use super::checking::check_code;
use super::exercise_keys::{case_key, mistaken_placeholder};
use super::formula;
use super::hand_in::HandIn;
use crate::check::Report;
use crate::check::specification::{Model, ModelOutput};
use crate::code::solver::Upload;
use crate::puzzle::judge::{CaseKind, ProblemKind};
use crate::system::process::{Cancel, Cancelled};
use anyhow::{Context, Result, anyhow};
use std::sync::Arc;

/// A model that does not earn full marks.
pub struct FailedModel<'a> {
    pub report: &'a Report,
    /// A word in braces in its call, which is no placeholder.
    pub mistaken_placeholder: Option<String>,
}

impl Assignment {
    /// Afterwards each part holds what its models print.
    pub fn run_models(&mut self, cancel: &Cancel) -> Result<()> {
        for part in &mut self.parts {
            let models = part.exercise.models.iter();
            let outputs = models.map(|model| output_of(model, part, cancel).map(Arc::new));
            let outputs = outputs.collect::<Result<Vec<_>>>()?;
            part.exercise.outputs.extend(outputs);
        }
        Ok(())
    }
}

fn output_of(model: &Upload, part: &Part, cancel: &Cancel) -> Result<ModelOutput> {
    let places = &part.exercise.places;
    let (place, name) = (&places["model"], model.name.display());
    let file = HandIn::new(model.path.clone(), model.name.clone(), true);
    let ending = file.ending();
    let way = part.way_to_run(file.kind, &ending).with_context(|| {
        format!("{place}: this part runs no program such as {name}: name its language under programs, or add a runner for it")
    })?;
    let medium = way.medium(&ending);
    let mut settings = part.settings_for(medium).with_context(|| {
        format!("{place}: {name} cannot be run as this part says: a call needs a version in its language and no runner, and a rhai script takes no input or args")
    })?;
    if let Some(specification) = &mut settings.specification {
        specification.model = Model::Itself;
    }
    let mut report = match check_code(&file, std::slice::from_ref(&file), way, &settings, cancel) {
        Err(error) if error.is::<Cancelled>() => return Err(error),
        checked => checked.with_context(|| format!("{place}: the model {name} cannot be used"))?,
    };
    report.file = name.to_string();
    let has_full_marks = report.passed() && formula::credit(part, &report, false).share == 1.0;
    match report.model_output.take() {
        Some(output) if has_full_marks => Ok(ModelOutput {
            language: medium.name().to_owned(),
            ..output
        }),
        _ => {
            let is_the_call = report.outcome.kind() == Some(ProblemKind::WrongCall);
            let failure = FailedModel {
                report: &report,
                mistaken_placeholder: report
                    .stated
                    .run
                    .as_ref()
                    .and_then(mistaken_placeholder)
                    .filter(|_| is_the_call),
            };
            let of_the_run = match report.outcome.case {
                CaseKind::Extra(number) => places.get(&case_key(number)),
                _ => places.get("call").filter(|_| is_the_call),
            };
            Err(anyhow!("{}: {failure}", of_the_run.unwrap_or(place)))
        }
    }
}
