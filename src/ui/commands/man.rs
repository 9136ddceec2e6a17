//! `hanoi man`.

use crate::ui::commands::Status;
use crate::ui::term::Console;
use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

pub const EXAMPLES: &str = "\
Examples:
  hanoi man | man -l -
  hanoi man > hanoi.1";

/// One page, with a section for each command.
pub fn perform(grammar: Command, console: &Console) -> Result<Status> {
    let mut grammar = grammar.disable_help_subcommand(true);
    grammar.build();
    let (mut page, main) = (Vec::new(), Man::new(grammar.clone()));
    let opening = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
        Man::render_extra_section,
    ];
    opening
        .iter()
        .try_for_each(|section| section(&main, &mut page))?;
    let mut page = String::from_utf8(page)?;
    for command in grammar.get_subcommands() {
        let (mut own, man) = (Vec::new(), Man::new(command.clone()));
        let sections = [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ];
        sections
            .iter()
            .try_for_each(|section| section(&man, &mut own))?;
        page += &format!(
            ".SH \"HANOI {}\"\n{}",
            command.get_name().to_uppercase(),
            String::from_utf8(own)?.replace(".SH ", ".SS ")
        );
    }
    console.print(
        &page
            .replace(".SS EXTRA\n", ".PP\n")
            .replace(".SH EXTRA\n", ".PP\n"),
    )?;
    Ok(Status::Done)
}
