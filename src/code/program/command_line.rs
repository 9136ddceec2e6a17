//! What a program's source shows of the command line that it takes.

use super::runtime::Routine;
use crate::code::solver::{Source, TokenKind};

/// Words of a program that reads its command line, beside the parameters of its `main`.
const SIGNS: [&str; 7] = [
    "argv",
    "argparse",
    "click",
    "typer",
    "fire",
    "docopt",
    "parseArgs",
];
const MOST_OPTIONS_TRIED: usize = 8;

pub fn reads_its_command_line(source: &Source, routines: &[Routine]) -> bool {
    let times_named = |name: &str| {
        source
            .tokens()
            .iter()
            .filter(|token| token.word(source.text()) == name)
            .count()
    };
    let parameters = routines
        .iter()
        .filter(|routine| routine.name == "main")
        .flat_map(|main| &main.parameters);
    let arrays = parameters.filter(|parameter| parameter.declared.contains(['[', '*', '.']));
    let declared: Vec<&str> = arrays.map(|parameter| parameter.name.as_str()).collect();
    // A `main` names its arguments whether it reads them or not.
    let is_read =
        |name: &&str| times_named(name) > declared.iter().filter(|other| *other == name).count();
    declared.iter().chain(&SIGNS).any(is_read)
}

/// The texts in the source that look like `-n` or `--disks`.
pub fn option_names(source: &Source) -> impl Iterator<Item = &str> {
    let is_option = |text: &&str| {
        let name = text.trim_start_matches('-');
        name.len() < text.len() && name.starts_with(char::is_alphabetic) && !name.contains(' ')
    };
    let texts = source
        .tokens()
        .iter()
        .filter(|token| token.kind == TokenKind::Text);
    let texts = texts.map(|token| source.text()[token.span.clone()].trim_matches(['"', '\'']));
    texts.filter(is_option).take(MOST_OPTIONS_TRIED)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{routine, source};

    #[test]
    fn a_main_that_only_declares_its_arguments_does_not_read_them() {
        let mut main = routine("main", &["args"]);
        main.parameters[0].declared = "String[]".to_owned();
        let routines = [main];
        assert!(!reads_its_command_line(
            &source("main(String[] args) {}"),
            &routines
        ));
        assert!(reads_its_command_line(
            &source("main(String[] args) { f(args[0]); }"),
            &routines
        ));
    }

    #[test]
    fn an_option_is_a_dash_and_one_word() {
        let source = source("'-n' '--disks' '->' '-1' '- a move' 'n'");
        assert_eq!(Vec::from_iter(option_names(&source)), ["-n", "--disks"]);
    }
}
