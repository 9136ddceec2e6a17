//! `hanoi completions`.

use crate::learn::course::{CourseLanguage, Lesson};
use crate::ui::commands::Status;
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
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut grammar.mut_subcommands(|command| command.mut_args(hinted)),
            "hanoi",
            &mut script,
        );
        console.print_all([
            str::from_utf8(&script)?,
            if self.shell == Shell::Bash {
                FILES_IN_BASH
            } else {
                ""
            },
        ])?;
        Ok(Status::Done)
    }
}

/// Without a hint, a shell offers file names for every value, and splits them at spaces.
fn hinted(argument: Arg) -> Arg {
    match argument.get_value_hint() {
        _ if argument.get_id() == "lesson" => {
            let names = Lesson::all(CourseLanguage::default())
                .unwrap_or_default()
                .iter()
                .map(Lesson::name)
                .collect::<Vec<&str>>();
            argument.value_parser(names)
        }
        ValueHint::AnyPath => argument.value_hint(ValueHint::FilePath),
        _ if argument.get_action().takes_values() => argument.value_hint(ValueHint::Other),
        _ => argument,
    }
}
