//! The gradebook's column for the marks: which it is, whether it takes a number, and what it is out of.

use super::people::is_about_the_person;
use crate::grade::platforms::Platform;
use crate::grade::points::Points;
use crate::grade::sheet::Sheet;
use crate::system::words::series;
use anyhow::{Result, anyhow, bail};

pub const BRIGHTSPACE_POINTS: &str = " Points Grade";
/// What follows an item's name in the headings of Brightspace's other columns.
const BRIGHTSPACE_OTHERS: [&str; 4] = [
    " Text Grade",
    " Scheme Symbol",
    " Grade Symbol",
    " Weighted Grade",
];
const BLACKBOARD_POINTS: &str = " [Total Pts:";

pub struct MarksColumn {
    pub index: usize,
    /// What the platform thinks that the work is worth, if the sheet tells.
    pub most: Option<Points>,
}

impl MarksColumn {
    /// An error is worded to follow the sheet's name.
    pub fn find(sheet: &Sheet, platform: Platform, wanted: &str) -> Result<Self> {
        let columns = || {
            sheet
                .header
                .iter()
                .enumerate()
                .filter(|(_, heading)| !is_about_the_person(heading))
        };
        let is_wanted = |heading: &str| {
            [heading.trim(), bare_title(heading, platform)]
                .iter()
                .any(|title| title.to_lowercase() == wanted.to_lowercase())
        };
        let mut found: Vec<(usize, &String)> = columns()
            .filter(|(_, heading)| is_wanted(heading))
            .collect();
        // Brightspace may export one item in several forms.
        if found
            .iter()
            .any(|(_, heading)| heading.contains(BRIGHTSPACE_POINTS))
        {
            found.retain(|(_, heading)| heading.contains(BRIGHTSPACE_POINTS));
        }
        match found[..] {
            [(index, heading)] => match most_points(sheet, platform, index) {
                Ok(most) => Ok(Self { index, most }),
                Err(cause) => bail!(
                    "cannot take the marks in its column \"{}\": {cause}",
                    heading.trim()
                ),
            },
            [] => {
                let titles =
                    columns().map(|(_, heading)| format!("\"{}\"", bare_title(heading, platform)));
                bail!(
                    "has no column \"{wanted}\": pick one with --column. It has {}",
                    series(titles, "and")
                )
            }
            [(_, first), ..] => {
                bail!(
                    "has several columns \"{wanted}\": give --column a whole heading, such as \"{first}\""
                )
            }
        }
    }
}

/// A column's title without what the platform adds to it.
fn bare_title(heading: &str, platform: Platform) -> &str {
    let heading = heading.trim();
    let bare = match platform {
        Platform::Canvas => heading
            .rsplit_once(" (")
            .filter(|(_, id)| id.trim_end_matches(')').parse::<u64>().is_ok()),
        Platform::Blackboard => heading
            .rsplit_once(BLACKBOARD_POINTS)
            .or(heading.rsplit_once('|')),
        Platform::Brightspace => [BRIGHTSPACE_POINTS]
            .iter()
            .chain(&BRIGHTSPACE_OTHERS)
            .find_map(|kind| heading.rsplit_once(kind)),
        Platform::Moodle => None,
    };
    bare.map_or(heading, |(title, _)| title).trim()
}

/// The error says why the column takes no number of points.
fn most_points(sheet: &Sheet, platform: Platform, index: usize) -> Result<Option<Points>> {
    let stated = match platform {
        Platform::Canvas => in_canvas(sheet, index)?,
        Platform::Moodle => in_moodle(sheet, index)?,
        Platform::Blackboard => in_blackboard(&sheet.header[index])?,
        Platform::Brightspace => in_brightspace(&sheet.header[index])?,
    };
    let Some(text) = stated.map(str::trim).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    // Moodle writes no mark between thousands, and as many decimals as it is set to.
    let points = if platform == Platform::Moodle {
        Points::read(text)
    } else {
        Points::read_with_thousands(text)
    };
    let unclear = || {
        anyhow!(
            "it is out of \"{text}\", which is not clearly a number. Write that with digits only"
        )
    };
    Ok(Some(points.ok_or_else(unclear)?).filter(|&points| points > Points::ZERO))
}

fn in_canvas(sheet: &Sheet, index: usize) -> Result<Option<&str>> {
    let is_the_label = |cell: &String| {
        cell.to_lowercase()
            .split_whitespace()
            .eq(["points", "possible"])
    };
    let row = sheet.rows.iter().find(|row| row.iter().any(is_the_label));
    let stated = row.map(|row| row[index].as_str());
    if stated.is_some_and(|text| text.contains("read only")) {
        bail!("Canvas works it out from the others. Pick the assignment's own with --column");
    }
    if sheet
        .rows
        .iter()
        .any(|row| ["complete", "incomplete"].contains(&row[index].trim()))
    {
        bail!(
            "it takes only complete or incomplete. Let the assignment show its grade as points, and export again"
        );
    }
    Ok(stated)
}

/// In any language, the column after the grade holds the maximum, or else the items of a scale.
fn in_moodle(sheet: &Sheet, index: usize) -> Result<Option<&str>> {
    let is_in_english = sheet.column("Identifier").is_some();
    let column = if is_in_english {
        sheet.column("Maximum Grade")
    } else {
        Some(index + 1)
    };
    let stated = column
        .and_then(|column| sheet.rows.first()?.get(column))
        .map(|text| text.trim());
    let has_several_items = stated.is_some_and(|text| text.contains('\n'));
    if sheet.column("Scale").is_some() || has_several_items {
        bail!(
            "the assignment is graded on a scale, which takes words. Set its type of grade to Point, and download the \
             worksheet again"
        );
    }
    Ok(stated)
}

/// `Homework 3 [Total Pts: 1,000 Score] |664617`
fn in_blackboard(heading: &str) -> Result<Option<&str>> {
    let Some((details, _)) = heading
        .rsplit_once(BLACKBOARD_POINTS)
        .and_then(|(_, rest)| rest.split_once(']'))
    else {
        return Ok(None);
    };
    if details.trim().starts_with("up to") {
        bail!("Blackboard works it out from the others. Pick the assignment's own with --column");
    }
    let (points, display) =
        details.split_at(details.find(char::is_alphabetic).unwrap_or(details.len()));
    match display.trim() {
        "" | "Score" => Ok(Some(points)),
        other => bail!(
            "it is shown as {other}, not as points. Set its Primary Display to Score, and download again"
        ),
    }
}

/// `Homework 3 Points Grade <Numeric MaxPoints:10 Weight:5>`
fn in_brightspace(heading: &str) -> Result<Option<&str>> {
    let Some((_, details)) = heading.rsplit_once(BRIGHTSPACE_POINTS) else {
        let kind = BRIGHTSPACE_OTHERS
            .iter()
            .find(|kind| heading.contains(*kind))
            .map_or("column of this kind", |kind| kind.trim());
        bail!(
            "a {kind} takes no points. Make the item Numeric, and export it with Points grade ticked"
        );
    };
    let mut words = details
        .split([' ', '<', '>'])
        .filter(|word| !word.is_empty());
    if let Some(kind) = words
        .clone()
        .next()
        .filter(|&kind| kind != "Numeric" && !kind.contains(':'))
    {
        bail!("the item is of the type {kind}, which takes only set values. Use a Numeric item");
    }
    Ok(words.find_map(|word| word.strip_prefix("MaxPoints:")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Platform::{Blackboard, Brightspace, Canvas, Moodle};

    /// Cells are parted by `;`, and rows by `/`.
    fn most(platform: Platform, table: &str) -> Result<Option<f64>> {
        let mut rows = table
            .split('/')
            .map(|row| row.split(';').map(str::to_owned).collect::<Vec<String>>());
        let mut sheet = Sheet::new(rows.next().unwrap());
        sheet.rows = rows.collect();
        Ok(MarksColumn::find(&sheet, platform, "HW")?
            .most
            .map(f64::from))
    }

    #[test]
    fn each_platform_says_what_the_column_is_out_of() {
        for (platform, table, points) in [
            (
                Canvas,
                "ID;Student;HW (1)/;  Points Possible;20.00",
                Some(20.0),
            ),
            (
                Canvas,
                "LastName;FirstName;ID;HW (1)/;;;Manual Posting/Points Possible;;;1,000.00",
                Some(1000.0),
            ),
            (Canvas, "Student; HW (1) /Points\u{a0}Possible;5", Some(5.0)),
            (Canvas, "Student;ID;HW (1)/Ada;1;", None),
            (Moodle, "ID;HW;Bestwertung/Teilnehmer 1;;10,000", Some(10.0)),
            (Blackboard, "HW [Total Pts: 1,000 Score] |66", Some(1000.0)),
            (Blackboard, "HW [Total Pts: 12.5] |66", Some(12.5)),
            (
                Brightspace,
                "HW Scheme Symbol;HW Points Grade <Numeric MaxPoints:20 Weight:5>",
                Some(20.0),
            ),
            (Brightspace, "HW Points Grade", None),
        ] {
            assert_eq!(most(platform, table).unwrap(), points, "{table}");
        }
    }

    #[test]
    fn a_column_that_takes_no_number_is_refused_with_the_cause() {
        for (platform, table, cause) in [
            (
                Canvas,
                "Student;HW/Points Possible;(read only)",
                "works it out",
            ),
            (
                Canvas,
                "Student;HW (1)/Ada;complete",
                "complete or incomplete",
            ),
            (Moodle, "Identifier;HW;Scale/Participant 1;;Good", "scale"),
            (Moodle, "ID;HW;Skala/Teilnehmer 1;;gut\nschlecht", "scale"),
            (
                Blackboard,
                "HW [Total Pts: 10 Percentage] |66",
                "shown as Percentage",
            ),
            (
                Blackboard,
                "HW [Total Pts: 10 Letter] |66",
                "shown as Letter",
            ),
            (
                Blackboard,
                "HW [Total Pts: up to 10 Score] |66",
                "works it out",
            ),
            (
                Blackboard,
                "HW [Total Pts: 1.000 Score] |66",
                "not clearly a number",
            ),
            (
                Brightspace,
                "HW Text Grade <Text>",
                "Text Grade takes no points",
            ),
            (
                Brightspace,
                "HW Points Grade <PassFail MaxPoints:10>",
                "PassFail",
            ),
        ] {
            let error = most(platform, table).unwrap_err().to_string();
            assert!(error.contains(cause), "{table}: {error}");
        }
    }
}
