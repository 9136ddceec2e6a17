//! `hanoi man`.

use crate::ui::status::Status;
use crate::ui::term::Console;
use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use std::io::{self, Write};

pub const EXAMPLES: &str = "\
Examples:
  hanoi man | man -l -
  hanoi man > hanoi.1";

type RenderSection = fn(&Man, &mut dyn Write) -> io::Result<()>;

const OPENING: &[RenderSection] = &[
    Man::render_title,
    Man::render_name_section,
    Man::render_synopsis_section,
    Man::render_options_section,
    Man::render_extra_section,
];
const FOR_EACH_COMMAND: &[RenderSection] = &[
    Man::render_synopsis_section,
    Man::render_description_section,
    Man::render_options_section,
    Man::render_extra_section,
];

/// One page, with a section for each command.
pub fn perform(grammar: Command, console: &Console) -> Result<Status> {
    let mut grammar = grammar.disable_help_subcommand(true);
    grammar.build();
    let mut page = render(&grammar, OPENING)?;
    for command in grammar.get_subcommands() {
        page += &format!(".SH \"HANOI {}\"\n", command.get_name().to_uppercase());
        // The command's own sections become subsections.
        page += &render(command, FOR_EACH_COMMAND)?.replace(".SH ", ".SS ");
    }
    console.print(&page)?;
    Ok(Status::Done)
}

fn render(command: &Command, sections: &[RenderSection]) -> Result<String> {
    let man = Man::new(command.clone());
    let mut roff = Vec::new();
    for section in sections {
        section(&man, &mut roff)?;
    }
    // The examples have a heading of their own.
    Ok(String::from_utf8(roff)?.replace(".SH EXTRA\n", ".PP\n"))
}
