//! The docs and the help say what the program does.

use crate::common::{Folder, files_in, hanoi, in_project};
use std::path::PathBuf;

const COMMANDS: [&str; 8] = [
    "learn",
    "solve",
    "animate",
    "init",
    "run",
    "check",
    "grade",
    "completions",
];

fn pages() -> Vec<PathBuf> {
    let docs = files_in("docs")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain([in_project("README.md")]).collect()
}

#[test]
fn shell_transcripts_are_true() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("hanoi", std::path::Path::new(crate::common::HANOI));
    pages().iter().for_each(|page| _ = cases.case(page));
}

#[test]
fn transcripts_of_the_prompt_are_true() {
    let text: String = pages()
        .iter()
        .map(|page| std::fs::read_to_string(page).unwrap())
        .collect();
    let blocks = text
        .split("```text\n")
        .filter_map(|rest| Some(rest.split_once("```")?.0));
    let transcripts: Vec<&str> = blocks
        .filter(|block| block.starts_with("hanoi> "))
        .collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (typed, shown): (Vec<&str>, Vec<&str>) = transcript
            .split_inclusive('\n')
            .partition(|line| line.starts_with("hanoi> "));
        assert_eq!(
            Folder::new()
                .pipe("", typed.concat().replace("hanoi> ", ""))
                .out,
            shown.concat()
        );
    }
}

#[test]
fn links_between_the_pages_lead_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            assert!(
                page.with_file_name(target).exists(),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_command_has_examples_that_it_accepts() {
    for command in COMMANDS {
        let help = hanoi(&format!("{command} --help")).exits(0).out.clone();
        let examples = help
            .split_once("Examples:")
            .unwrap()
            .1
            .lines()
            .filter_map(|line| line.trim().strip_prefix("hanoi "));
        for example in examples {
            // Asking for help comes into effect only after the words before it were understood.
            hanoi(&format!(
                "{} --help",
                example.split(['>', '|']).next().unwrap()
            ))
            .exits(0);
        }
    }
    hanoi("solve --no-such-option --help").exits(2);
}

#[test]
fn completions_name_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = hanoi(&format!("completions {shell}")).exits(0).out.clone();
        assert!(
            COMMANDS.iter().all(|command| script.contains(command)) && !script.contains('\u{1b}'),
            "{shell}"
        );
    }
}

#[test]
fn the_manual_page_has_every_command_and_its_options() {
    let page = hanoi("man").exits(0).says("\\-\\-gradebook").out.clone();
    assert!(
        COMMANDS
            .iter()
            .all(|command| page.contains(&format!(".SH \"HANOI {}\"", command.to_uppercase())))
    );
    assert!(page.contains(".TH hanoi 1") && !page.contains('\u{1b}'));
}
