//! Finds the line of someone's work that a report points at.

use crate::check::Report;
use crate::code::solver::Code;
use crate::puzzle::judge::Place;
use crate::ui::view::{Viewport, snippet};

/// Underlined, and under the name of its file or cell if there are several.
pub fn source_line(report: &Report, place: Place, viewport: Viewport) -> Option<String> {
    // Where a line is missing, its neighbours show the gap.
    let around = match report.diagnosis().map(|diagnosis| diagnosis.code()) {
        Some(Code::MissingCall | Code::MissingMove | Code::MissingStatement) => 1,
        _ => 0,
    };
    let Some(solver) = report.solver() else {
        let excerpt = report.list()?.excerpt.as_ref()?;
        return snippet::underlined(&excerpt.text, excerpt.first_line, place, around, viewport);
    };
    let (_, _, section) = solver
        .source
        .sections()
        .filter(|&(_, first_line, _)| first_line <= place.line)
        .last()?;
    let whereabouts = report.locate(place);
    let in_section = Place {
        line: whereabouts.line,
        ..place
    };
    let line = snippet::underlined(section, 1, in_section, around, viewport)?;
    if whereabouts.file.is_none() && whereabouts.cell.is_none() {
        return Some(line);
    }
    Some(
        [
            viewport.paragraph("  ", &format!("In {whereabouts}:")),
            line,
        ]
        .concat(),
    )
}
