//! The keys by which a part states a teacher's own exercise: how code is run, and what it must print.
//! `for_medium` picks from them what holds for one piece of work.

use crate::check::specification::{Model, ModelOutput, Specification, Strictness};
use crate::code::language::{FileKind, Language};
use crate::code::solver::{TestRun, Upload};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Exercise {
    /// For each size. Its input is the part's option of that name.
    pub run: RunKeys,
    pub extra_cases: Vec<RunKeys>,
    pub ignores_moves: bool,
    pub provided: Vec<Upload>,
    pub strictness: Strictness,
    pub models: Vec<Upload>,
    /// One for each model, once they have been run. A students' copy has these in their place.
    pub outputs: Vec<Arc<ModelOutput>>,
    /// Where the keys stand in the assignment, as in "homework.toml, line 7".
    pub places: BTreeMap<String, String>,
}

#[derive(Clone, Default)]
pub struct RunKeys {
    pub call: Option<Calls>,
    pub input: Option<String>,
    pub arguments: Option<Vec<String>>,
}

#[derive(Clone)]
pub enum Calls {
    /// In the language of the model. Without a model, in any.
    Plain(String),
    ByLanguage(BTreeMap<&'static str, String>),
}

/// What a piece of work is written in, or run by.
#[derive(Clone, Copy)]
pub enum Medium<'a> {
    Language(&'static Language),
    /// With the ending of its file.
    Runner(&'a str),
}

impl<'a> Medium<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Language(language) => language.dialect.language,
            Self::Runner(ending) => {
                Language::named(ending).map_or(ending, |known| known.dialect.language)
            }
        }
    }
}

impl RunKeys {
    pub fn is_empty(&self) -> bool {
        self.call.is_none() && self.input.is_none() && self.arguments.is_none()
    }

    /// Its own keys, and the part's for the rest.
    pub fn or(&self, others: &Self) -> Self {
        Self {
            call: self.call.clone().or(others.call.clone()),
            input: self.input.clone().or(others.input.clone()),
            arguments: self.arguments.clone().or(others.arguments.clone()),
        }
    }

    /// The call in every language.
    pub fn calls(&self) -> Vec<&String> {
        match &self.call {
            None => Vec::new(),
            Some(Calls::Plain(call)) => vec![call],
            Some(Calls::ByLanguage(calls)) => calls.values().collect(),
        }
    }

    /// One for each language that has a call.
    pub fn in_each_language(&self) -> Vec<TestRun> {
        let calls = self
            .calls()
            .into_iter()
            .map(|call| self.with_call(Some(call)));
        let without_a_call = self.call.is_none().then(|| self.with_call(None));
        calls.chain(without_a_call).collect()
    }

    fn with_call(&self, call: Option<&String>) -> TestRun {
        TestRun {
            call: call.cloned(),
            input: self.input.clone().unwrap_or_default().replace("\\n", "\n"),
            arguments: self.arguments.clone().unwrap_or_default(),
        }
    }
}

impl Exercise {
    pub fn has_a_model(&self) -> bool {
        !self.models.is_empty() || !self.outputs.is_empty()
    }

    pub fn needs_code(&self) -> bool {
        self.has_a_model() || self.run.call.is_some()
    }

    /// The languages of its models, or of their outputs.
    pub fn model_languages(&self) -> Vec<String> {
        let of_model = |model: &Upload| match FileKind::by_name(&model.name) {
            Some(FileKind::Solver(language)) => language.dialect.language.to_owned(),
            _ => model
                .name
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase(),
        };
        if self.models.is_empty() {
            return self
                .outputs
                .iter()
                .map(|output| output.language.clone())
                .collect();
        }
        self.models.iter().map(of_model).collect()
    }

    /// Whether some call is in a language that no model is in.
    pub fn has_an_untested_call(&self) -> bool {
        let tested = self.model_languages();
        let mut calls = self
            .extra_cases
            .iter()
            .chain([&self.run])
            .filter_map(|keys| keys.call.as_ref());
        calls.any(|calls| match calls {
            Calls::Plain(_) => tested.is_empty(),
            Calls::ByLanguage(calls) => calls
                .keys()
                .any(|language| !tested.iter().any(|own| own == language)),
        })
    }

    /// Whether the part has any of these keys, or an input that names a peg.
    pub fn is_stated(&self, input: Option<&String>) -> bool {
        self.sized_run(input).is_some() || self.has_a_model() || !self.provided.is_empty()
    }

    /// The teacher's files, which are nobody's work.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.models
            .iter()
            .chain(&self.provided)
            .map(|file| &*file.path)
    }

    /// The keys for each size. `input` is the part's option, which the marker may change for one student.
    ///
    /// None if the size is to be found by trying. Beside no other key of an exercise, `input` only gives the answers.
    pub fn sized_run(&self, input: Option<&String>) -> Option<RunKeys> {
        let keys = RunKeys {
            input: input.cloned(),
            ..self.run.clone()
        };
        let names_a_peg = keys.with_call(None).names_a_peg();
        let is_stated =
            !self.run.is_empty() || (input.is_some() && (self.has_a_model() || names_a_peg));
        (is_stated || (self.ignores_moves && !self.extra_cases.is_empty())).then_some(keys)
    }

    /// Whether the provided files hold code, and none that this language could use.
    fn provides_only_for_others(&self, language: &str) -> bool {
        let of_file = |file: &Upload| match FileKind::by_name(&file.name) {
            Some(FileKind::Solver(own)) => Some(own.dialect.language),
            _ => None,
        };
        let languages: Vec<&str> = self.provided.iter().filter_map(of_file).collect();
        !languages.is_empty() && !languages.contains(&language)
    }

    /// None if work of this kind cannot be run as the exercise says.
    pub fn for_medium(&self, medium: Medium, input: Option<&String>) -> Option<Specification> {
        let language = medium.name();
        let has_own_model = self.model_languages().iter().any(|own| own == language);
        if !has_own_model && self.provides_only_for_others(language) {
            return None;
        }
        let resolve = |keys: &RunKeys| {
            let call = match (&keys.call, medium) {
                (None, _) => None,
                (Some(_), Medium::Runner(_)) => return None,
                (Some(Calls::Plain(_)), _) if self.has_a_model() && !has_own_model => return None,
                (Some(Calls::Plain(call)), _) => Some(call),
                (Some(Calls::ByLanguage(calls)), _) => Some(calls.get(language)?),
            };
            let run = keys.with_call(call);
            // A script has neither input nor a command line.
            let is_a_script = matches!(medium, Medium::Language(language) if language.is_embedded);
            let needs_a_process = !run.input.is_empty() || !run.arguments.is_empty();
            (!(is_a_script && needs_a_process)).then_some(run)
        };
        let sized = self.sized_run(input);
        let extra_case = |case: &RunKeys| resolve(&case.or(&sized.clone().unwrap_or_default()));
        let own_output = self
            .outputs
            .iter()
            .find(|output| output.language == language);
        Some(Specification {
            extra_cases: self
                .extra_cases
                .iter()
                .map(extra_case)
                .collect::<Option<_>>()?,
            run: match &sized {
                Some(keys) => Some(resolve(keys)?),
                None => None,
            },
            ignores_moves: self.ignores_moves,
            is_call_tested: has_own_model,
            provided: self.provided.clone(),
            model: own_output
                .or(self.outputs.first())
                .cloned()
                .map_or(Model::None, Model::Output),
            strictness: self.strictness,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn medium(name: &str) -> Medium<'static> {
        Medium::Language(Language::named(name).unwrap())
    }

    fn with_model(name: &str) -> Exercise {
        let models = vec![Upload {
            path: name.into(),
            name: name.into(),
        }];
        Exercise {
            models,
            ..Exercise::default()
        }
    }

    #[test]
    fn a_plain_call_is_for_the_language_of_the_model_only() {
        let mut exercise = with_model("model.py");
        exercise.run.call = Some(Calls::Plain("solve({n})".to_owned()));
        let serves = |medium| exercise.for_medium(medium, None).is_some();
        assert_eq!(
            [medium("py"), medium("java"), Medium::Runner("py")].map(serves),
            [true, false, false]
        );
    }

    #[test]
    fn input_alone_only_gives_the_answers() {
        let input = "{n}\\ny".to_owned();
        let run = |exercise: Exercise| exercise.for_medium(medium("c"), Some(&input)).unwrap().run;
        assert_eq!(run(Exercise::default()), None);
        assert_eq!(run(with_model("model.py")).unwrap().input, "{n}\ny");
        assert!(
            with_model("model.py")
                .for_medium(medium("rhai"), Some(&input))
                .is_none()
        );
    }
}
