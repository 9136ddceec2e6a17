//! What a program's source shows of the command line that it takes.

use super::runtime::Routine;
use crate::code::solver::Source;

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
    let arrays_of_main: Vec<&str> = routines
        .iter()
        .filter(|routine| routine.name == "main")
        .flat_map(|main| &main.parameters)
        .filter(|parameter| parameter.declared.contains(['[', '*', '.']))
        .map(|parameter| parameter.name.as_str())
        .collect();
    // A `main` names its arguments whether it reads them or not.
    let is_read = |name: &&str| {
        let declarations = arrays_of_main.iter().filter(|other| *other == name).count();
        source.count_word(name) > declarations
    };
    arrays_of_main.iter().chain(&SIGNS).any(is_read)
}

/// The texts in the source that look like `-n` or `--disks`.
pub fn option_names(source: &Source) -> impl Iterator<Item = &str> {
    let is_option = |text: &&str| {
        let name = text.trim_start_matches('-');
        let is_a_word = name.starts_with(char::is_alphabetic) && !name.contains(' ');
        text.starts_with('-') && is_a_word
    };
    source
        .quoted_texts()
        .filter(is_option)
        .take(MOST_OPTIONS_TRIED)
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
