//! The docs and the help say what the program does.
//!
//! The language of a fenced block says how it is tested:
//!
//! | Block | Test |
//! |---|---|
//! | `console` | trycmd runs it |
//! | `text` that starts with `hanoi> ` | It is typed at the prompt |
//! | `bash` | A page's blocks run in order, as one script in an empty folder |
//! | `output` | It is what the `bash` blocks since the last `output` print |
//! | `sh`, and any other | It is not run |

use crate::common::{Folder, HANOI, files_in, hanoi, in_project, tools};
use std::path::{Path, PathBuf};

const COMMANDS: [&str; 9] = [
    "learn",
    "solve",
    "animate",
    "init",
    "run",
    "check",
    "assign",
    "grade",
    "completions",
];

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![in_project("README.md"), in_project("CHANGELOG.md")];
    let mut paths = files_in("docs");
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            let entries = std::fs::read_dir(&path).unwrap();
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(path);
        }
    }
    pages
}

/// A page, split at its code fences.
struct Page {
    /// All that is outside the fences.
    prose: String,
    blocks: Vec<Block>,
}

struct Block {
    language: String,
    text: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        let source = std::fs::read_to_string(path).unwrap();
        let (mut prose, mut blocks) = (String::new(), Vec::new());
        let mut lines = source.split_inclusive('\n');
        while let Some(line) = lines.next() {
            if let Some(language) = line.strip_prefix("```") {
                let inside = lines.by_ref().take_while(|line| !line.starts_with("```"));
                blocks.push(Block {
                    language: language.trim().to_owned(),
                    text: inside.collect(),
                });
            } else {
                prose.push_str(line);
            }
        }
        Self { prose, blocks }
    }

    fn blocks_in(&self, language: &str) -> Vec<&str> {
        self.blocks
            .iter()
            .filter(|block| block.language == language)
            .map(|block| block.text.as_str())
            .collect()
    }

    fn links(&self) -> Vec<&str> {
        self.prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .collect()
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose
            .lines()
            .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
    }
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase();
    title
        .replace(' ', "-")
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || letter == '-' || letter == '_')
        .collect()
}

/// Runs a page's `bash` blocks, and gives what was printed for each `output` block.
fn follow(page: &Page) -> Vec<String> {
    const SEPARATOR: &str = "=== output ===";
    let mut script = String::from("exec 2>&1\nhanoi() { \"$HANOI\" \"$@\"; }\n");
    for block in &page.blocks {
        match block.language.as_str() {
            "bash" => script.push_str(&block.text),
            "output" => script.push_str(&format!("printf '{SEPARATOR}'\n")),
            _ => {}
        }
    }
    let folder = Folder::new();
    let output = std::process::Command::new("sh")
        .args(["-c", script.as_str()])
        .current_dir(folder.path())
        .env("HANOI", HANOI)
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    // CSV files end their lines with CR LF.
    let printed = String::from_utf8(output.stdout).unwrap().replace('\r', "");
    printed
        .split_terminator(SEPARATOR)
        .map(str::to_owned)
        .collect()
}

/// Without a sandbox, `check` adds a note and `grade` marks nobody, so the examples print something else.
fn has_sandbox() -> bool {
    let answer = Folder::new()
        .write("class/ada.py", "print('A -> C')")
        .run("grade class --programs");
    let is_missing = answer.err.contains("no sandbox");
    if is_missing {
        tools::skip("this system has no sandbox");
    }
    !is_missing
}

#[test]
fn worked_examples_print_what_the_pages_show() {
    if !tools::has("python3") || !has_sandbox() {
        return;
    }
    for path in pages() {
        let page = Page::read(&path);
        assert_eq!(
            follow(&page),
            page.blocks_in("output"),
            "{}",
            path.display()
        );
    }
}

#[test]
fn the_readme_quotes_a_report_from_the_learners_guide() {
    let readme = Page::read(&in_project("README.md"));
    let guide = Page::read(&in_project("docs/learners-guide.md"));
    let quoted = readme.blocks_in("text")[0];
    let reports = guide.blocks_in("output");
    assert!(reports.iter().any(|report| report.starts_with(quoted)));
}

#[test]
fn shell_transcripts_are_true() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("hanoi", Path::new(HANOI));
    pages().iter().for_each(|page| _ = cases.case(page));
}

#[test]
fn transcripts_of_the_prompt_are_true() {
    let pages: Vec<Page> = pages().iter().map(|path| Page::read(path)).collect();
    let transcripts: Vec<&str> = pages
        .iter()
        .flat_map(|page| page.blocks_in("text"))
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
    for path in pages() {
        let page = Page::read(&path);
        for link in page.links() {
            if link.starts_with("https:") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(target.exists(), "{} links to {link}", path.display());
            assert!(
                anchor.is_empty() || Page::read(&target).has_anchor(anchor),
                "{} links to {link}, which is no heading",
                path.display()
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
