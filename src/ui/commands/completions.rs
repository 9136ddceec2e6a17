//! `hanoi completions`.

use crate::learn::course::{CourseLanguage, Lesson};
use crate::ui::status::Status;
use crate::ui::term::Console;
use anyhow::Result;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

pub const EXAMPLES: &str = "\
Examples:
  source <(hanoi completions bash)     at the end of ~/.bashrc
  source <(hanoi completions zsh)      at the end of ~/.zshrc, after compinit
  hanoi completions fish | source      in ~/.config/fish/config.fish
  hanoi completions powershell | Out-String | Invoke-Expression";

/// Left alone, bash offers only options after a command, where a file is wanted far more often.
const FILES_IN_BASH: &str = r#"
_hanoi_or_files() {
    _hanoi "$@"
    if [[ $COMP_CWORD -gt 1 && $2 != -* && ${COMPREPLY[0]} == -* ]]; then COMPREPLY=(); fi
}
complete -F _hanoi_or_files -o bashdefault -o default hanoi
"#;

#[derive(clap::Args)]
pub struct CompletionsArguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArguments {
    pub fn perform(self, grammar: Command, console: &Console) -> Result<Status> {
        let mut grammar = grammar.mut_subcommands(|command| command.mut_args(with_value_hint));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "hanoi", &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Bash {
            script += FILES_IN_BASH;
        }
        console.print(&script)?;
        Ok(Status::Done)
    }
}

/// Without a hint, a shell offers file names for every value, and splits them at spaces.
fn with_value_hint(argument: Arg) -> Arg {
    if argument.get_id() == "lesson" {
        let lessons = Lesson::all(CourseLanguage::default()).unwrap_or_default();
        argument.value_parser(lessons.iter().map(Lesson::name).collect::<Vec<&str>>())
    } else if argument.get_value_hint() == ValueHint::AnyPath {
        argument.value_hint(ValueHint::FilePath)
    } else if argument.get_action().takes_values() {
        argument.value_hint(ValueHint::Other)
    } else {
        argument
    }
}
