//! Tells a real attempt from an untouched starter or an empty function, which no repair may earn a mark for.

use crate::check::Report;
use crate::code::solver::Source;
use crate::code::syntax::Outline;
use crate::puzzle::judge::{CaseKind, ProblemKind};

const LOOPS: [&str; 4] = ["for", "while", "loop", "do"];
/// A longer source is somebody's own work, whatever it does.
const MOST_TOKENS_OF_A_STARTER: usize = 150;

pub fn is_an_attempt(report: &Report) -> bool {
    let Some(solver) = report.solver() else {
        return true;
    };
    let shows_something = report.reading().is_some()
        || report.cases.iter().any(|case| {
            let is_unknown = matches!(
                case.kind(),
                Some(ProblemKind::Syntax | ProblemKind::WrongCall)
            );
            case.moves > 0 || case.refused.is_some() || case.case != CaseKind::Moves || is_unknown
        });
    shows_something || could_repeat(&solver.source)
}

/// Without a loop or a function that calls another, nothing can move a tower of any size.
fn could_repeat(source: &Source) -> bool {
    let outline = Outline::of(source);
    let names: Vec<&str> = outline.headings().map(|heading| heading.name).collect();
    let mut functions = outline.headings().filter(|heading| heading.name != "main");
    let has_a_loop = LOOPS.iter().any(|word| source.count_word(word) > 0);
    let is_long = source.tokens().len() > MOST_TOKENS_OF_A_STARTER;
    has_a_loop
        || is_long
        || names.is_empty()
        || functions.any(|function| outline.has_any(function.pieces, &names))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::LANGUAGES;

    #[test]
    fn a_starter_is_no_attempt_until_it_has_a_call() {
        for language in LANGUAGES {
            if let Some(starter) = language.starter {
                let could = |text: &str| could_repeat(&Source::new("", text, language.dialect));
                let line = starter
                    .lines()
                    .find(|line| line.contains("2. Move"))
                    .unwrap();
                assert!(!could(starter));
                assert!(could(&starter.replace(line, "    solve(n - 1)")));
            }
        }
    }
}
