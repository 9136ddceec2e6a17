//! Makes faulty variants of a right solver, each differing from it in one place.

pub struct Variant {
    pub source: String,
    /// The lines that were changed, counted from 1.
    pub lines: Vec<u64>,
}

const PEG_NAMES: &[&[&str]] = &[
    &["from", "to", "via"],
    &["src", "dst", "aux"],
    &["a", "b", "c"],
    &["x", "y", "z"],
    &["start", "goal", "temp"],
    &["p[0]", "p[1]", "p[2]"],
];
const SLIPS: &[(&str, &[&str])] = &[
    (" - 1", &["", " + 1", " - 2"]),
    ("== 0", &["== 1", "< 0", "!= 0"]),
    ("== 1", &["== 0", "== 2"]),
    ("> 0", &["> 1", ">= 0"]),
    ("> 1", &["> 2"]),
    ("<= 0", &["< 0", "<= 1"]),
    ("< 1", &["< 2"]),
    ("0 =>", &["1 =>"]),
    (" return; }", &[" }"]),
    ("(1, a", &["(n, a", "(n - 1, a"]),
    ("(n, from", &["(n - 1, from", "(3, from"]),
    ("(disks(),", &["(3,", "(disks() - 1,"]),
];

fn places(line: &str, word: &str) -> Vec<usize> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let in_prose = |at: usize| line.contains('`') && !line[..at].ends_with("${");
    line.match_indices(word)
        .map(|(at, _)| at)
        .filter(|&at| {
            !line[..at].ends_with(is_word)
                && !line[at + word.len()..].starts_with(is_word)
                && !in_prose(at)
        })
        .collect()
}

fn changed(line: &str, source: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (right, wrongs) in SLIPS.iter().filter(|(right, _)| line.contains(right)) {
        lines.extend(wrongs.iter().map(|wrong| line.replacen(right, wrong, 1)));
    }
    for names in PEG_NAMES {
        let found: Vec<(usize, &str)> = names
            .iter()
            .flat_map(|name| places(line, name).into_iter().map(move |at| (at, *name)))
            .collect();
        let put = |line: &str, (at, old): (usize, &str), new: &str| {
            format!("{}{new}{}", &line[..at], &line[at + old.len()..])
        };
        for &one in found
            .iter()
            .filter(|(at, _)| !line[..*at].ends_with("let "))
        {
            let others = names
                .iter()
                .filter(|name| **name != one.1 && !places(source, name).is_empty());
            lines.extend(others.chain(&["\"B\""]).map(|other| put(line, one, other)));
            lines.extend(
                found
                    .iter()
                    .filter(|later| later.0 > one.0 && !line.contains("let c"))
                    .map(|&later| put(&put(line, later, one.1), one, later.1)),
            );
        }
    }
    lines
}

pub fn variants(source: &str) -> Vec<Variant> {
    let lines: Vec<&str> = source
        .lines()
        .map(|line| line.split("//").next().unwrap().trim_end())
        .collect();
    let is_step = |index: usize| {
        lines
            .get(index)
            .is_some_and(|line| line.ends_with(");") && !line.contains("let "))
    };
    let with = |changes: &[(usize, &str)]| {
        let line = |index: usize| {
            changes
                .iter()
                .find(|change| change.0 == index)
                .map_or(lines[index], |change| change.1)
        };
        Variant {
            source: (0..lines.len())
                .map(|index| format!("{}\n", line(index)))
                .collect(),
            lines: changes.iter().map(|change| change.0 as u64 + 1).collect(),
        }
    };
    let mut variants = Vec::new();
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.starts_with("fn "))
    {
        variants.extend(
            changed(line, source)
                .iter()
                .map(|line| with(&[(index, line)])),
        );
        variants.extend(is_step(index).then(|| with(&[(index, "")])));
        variants.extend(
            (is_step(index) && is_step(index + 1))
                .then(|| with(&[(index, lines[index + 1]), (index + 1, line)])),
        );
    }
    variants
}
