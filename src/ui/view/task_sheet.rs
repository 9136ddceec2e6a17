//! What an assignment asks of students, in plain words.

use super::report::{listing, test_run};
use super::{Tone, Viewport, inert, paint};
use crate::check::specification::{Model, Specification, Strictness};
use crate::check::{Case, Settings};
use crate::code::language::LANGUAGES;
use crate::code::solver::PegChoice;
use crate::grade::{Assignment, Medium, Part};
use crate::puzzle::judge::CaseKind;
use crate::puzzle::{Goal, Peg, Sizes};
use crate::system::words::{count, series};

/// The size whose run is shown, if it is asked for.
const DISKS_OF_THE_EXAMPLE: u8 = 2;
const MOST_LINES_OF_THE_EXAMPLE: usize = 8;

pub fn draw(assignment: &Assignment, viewport: Viewport) -> String {
    let mut text = format!("{}\n", paint(Tone::Strong, inert(&assignment.title)));
    for part in &assignment.parts {
        let heading = format!("{}: {} points", inert(&part.name), part.points);
        text += &format!(
            "\n{}\n{}",
            paint(Tone::Strong, heading),
            of_part(part, viewport)
        );
    }
    text
}

/// None unless the part is a course folder.
pub fn lessons(part: &Part) -> Option<String> {
    let numbers = series(part.lessons.iter().map(usize::to_string), "and");
    (!part.lessons.is_empty())
        .then(|| format!("These lessons count equally, in rhai or in Python: {numbers}."))
}

fn of_part(part: &Part, viewport: Viewport) -> String {
    if let Some(lessons) = lessons(part) {
        return viewport.paragraph(
            "  ",
            &format!("Take the course with hanoi learn, and hand in its whole folder. {lessons}"),
        );
    }
    let languages = LANGUAGES
        .iter()
        .filter(|language| language.is_embedded || part.programs.languages.contains(language));
    let runners = part
        .programs
        .runners
        .iter()
        .filter_map(|runner| runner.ending());
    let media = languages
        .map(|&language| Medium::Language(language))
        .chain(runners.map(Medium::Runner));
    let accepted: Vec<(&str, Settings)> = media
        .filter_map(|medium| Some((medium.name(), part.settings_for(medium)?)))
        .collect();
    let mut names: Vec<String> = accepted
        .iter()
        .map(|(name, _)| language_name(name))
        .collect();
    names.dedup();
    let mut sentences = vec![format!("Hand in code in {}.", series(names, "or"))];
    sentences.extend(
        part.files
            .as_ref()
            .map(|files| format!("Call the file {}.", files.as_written)),
    );
    sentences.extend(part.list_size.map(|disks| {
        format!(
            "A list of the moves for {} will do too.",
            count(disks, "disk")
        )
    }));
    if let Some((_, settings)) = accepted.first() {
        sentences.extend(demands(settings));
    }
    let mut text = viewport.paragraph("  ", &sentences.join(" "));
    let mut examples: Vec<(&str, String)> = accepted
        .iter()
        .filter_map(|(name, settings)| Some((*name, example(settings)?)))
        .collect();
    examples.dedup_by(|a, b| a.1 == b.1);
    let has_several = examples.len() > 1;
    for (name, example) in examples {
        let scope = if has_several {
            format!(" in {}", language_name(name))
        } else {
            String::new()
        };
        text += &format!("\n  An example{scope}\n\n{example}");
    }
    text
}

fn language_name(name: &str) -> String {
    match name {
        "python" => "Python",
        "java" => "Java",
        "c" => "C",
        "cpp" => "C++",
        "javascript" => "JavaScript",
        "rhai" => "rhai",
        ending => return format!("a .{ending} file"),
    }
    .to_owned()
}

fn demands(settings: &Settings) -> Vec<String> {
    let specification = settings.specification.as_ref();
    let cases = Case::all(settings, PegChoice::Own).unwrap_or_default();
    let sizes = settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT);
    let sized: Vec<&Case> = cases
        .iter()
        .filter(|case| !matches!(case.kind, CaseKind::Extra(_)))
        .collect();
    let mut sentences = Vec::new();
    if let Some(first) = sized.first() {
        let sizes = match sizes.single() {
            Some(disks) => count(disks, "disk"),
            None => format!("{} to {} disks", sizes.smallest, sizes.largest),
        };
        let pegs = pegs(first, &sized, settings);
        sentences.push(match first.kind {
            CaseKind::Moves => format!("It must move a tower of {sizes}{pegs}, by the rules."),
            _ => format!("It is run for {sizes}{pegs}."),
        });
        let peculiarities = first.puzzle.rules.peculiarities();
        if !peculiarities.is_empty() {
            sentences.push(format!("The puzzle: {}.", peculiarities.join(", ")));
        }
    }
    let extra_cases = cases.len() - sized.len();
    if extra_cases > 0 {
        let also = if sized.is_empty() { "" } else { " also" };
        sentences.push(format!(
            "It is{also} run on {} of the teacher's own.",
            count(extra_cases as u64, "case")
        ));
    }
    let demands = [
        (settings.demands.optimal, "It must take the fewest moves."),
        (settings.demands.recursive, "It must use recursion."),
        (settings.demands.iterative, "It must not use recursion."),
        (settings.demands.total, "It must state its number of moves."),
        (settings.demands.any_start, "It must work from any start."),
    ];
    sentences.extend(
        demands
            .into_iter()
            .filter(|(is_made, _)| *is_made)
            .map(|(_, text)| text.to_owned()),
    );
    sentences.extend(specification.into_iter().flat_map(of_specification));
    sentences
}

/// Empty if the student may choose them.
fn pegs(first: &Case, sized: &[&Case], settings: &Settings) -> String {
    let has_other_pegs = |case: &&Case| {
        (case.puzzle.from, case.puzzle.goal) != (first.puzzle.from, first.puzzle.goal)
    };
    if settings.stated_run().is_some() && sized.iter().any(has_other_pegs) {
        return " between every pair of pegs".to_owned();
    }
    let label = |peg: Peg| {
        settings
            .labels
            .get(peg.index())
            .cloned()
            .unwrap_or(peg.to_string())
    };
    let from = settings
        .puzzle
        .from
        .map(|peg| format!(" from peg {}", label(peg)));
    let to = match settings.puzzle.to {
        Some(Goal::Peg(peg)) => format!(" to peg {}", label(peg)),
        _ => String::new(),
    };
    from.unwrap_or_default() + to.as_str()
}

fn of_specification(specification: &Specification) -> Vec<String> {
    let mut sentences = Vec::new();
    if specification
        .run
        .as_ref()
        .is_some_and(|run| run.call.is_some())
    {
        sentences
            .push("The call below is run in place of the program's own main or trials.".to_owned());
    }
    if !specification.provided.is_empty() {
        let names = specification
            .provided
            .iter()
            .map(|file| file.name.display().to_string());
        sentences.push(format!(
            "It is run with the teacher's {}.",
            series(names, "and")
        ));
    }
    if specification.model != Model::None {
        sentences.push(match specification.strictness {
            Strictness::Exact => "Its output must be exactly that of the teacher's solution.",
            Strictness::Words => "Its output must have the words and numbers of the teacher's solution, in any case, spacing and punctuation.",
        }.to_owned());
    }
    sentences
}

/// One small case: how it is run, and what it must print.
fn example(settings: &Settings) -> Option<String> {
    let cases = Case::all(settings, PegChoice::Own).ok()?;
    let case = cases
        .iter()
        .find(|case| case.puzzle.disks() == DISKS_OF_THE_EXAMPLE)
        .or(cases.first())?;
    let mut text = case.stated_run().as_ref().map(test_run).unwrap_or_default();
    if let Some(expectation) = case.expectation().ok()? {
        let heading = if text.is_empty() {
            format!("The output for {}", case.name())
        } else {
            "The output".to_owned()
        };
        text += &listing(&heading, expectation.text, MOST_LINES_OF_THE_EXAMPLE);
    }
    (!text.is_empty()).then_some(text)
}

/// A warning for each part whose call could itself be wrong.
pub fn untested_calls(assignment: &Assignment) -> impl Iterator<Item = String> {
    let parts = assignment
        .parts
        .iter()
        .filter(|part| part.exercise.has_an_untested_call());
    parts.map(|part| {
        format!(
            "In {}, a call has no model in its language, so it has not been tried. Add one under model.",
            inert(&part.name)
        )
    })
}
