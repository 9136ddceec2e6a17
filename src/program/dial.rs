//! The places in a source where its size may be written in. Which of them holds it is found by trying.

use crate::subject::{Edit, Source, Token, TokenKind};
use crate::trace::Role;
use std::ops::{Range, RangeInclusive};

const MOST_DIALS: usize = 24;

/// Places that all spell one size, and are changed together.
#[derive(Clone, PartialEq)]
pub struct Dial {
    sites: Vec<Site>,
}

#[derive(Clone, PartialEq)]
struct Site {
    span: Range<usize>,
    line: u64,
    size: i64,
    spelling: Spelling,
    /// It is given to a name such as `n` or `DISKS`, or to one of the program's functions.
    is_likely: bool,
    /// It is given to such a name.
    is_named: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Number,
    /// The end of a count that stops short of it, as in `range(1, 4)` or `i < 4`.
    OnePast,
    /// All the disks, as in `3, 2, 1`.
    Tower {
        smallest: i64,
        stride: i64,
        falls: bool,
    },
}

impl Dial {
    pub fn size(&self) -> i64 {
        self.sites[0].size
    }

    pub fn lines(&self) -> Vec<u64> {
        let mut lines: Vec<u64> = self.sites.iter().map(|site| site.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    pub fn is_likely(&self) -> bool {
        self.sites.iter().any(|site| site.is_likely)
    }

    pub fn is_named(&self) -> bool {
        self.sites.iter().any(|site| site.is_named && site.size > 1)
    }

    pub fn is_single(&self) -> bool {
        self.sites.len() == 1
    }

    pub fn edits(&self, disks: u8) -> Vec<Edit> {
        let disks = i64::from(disks);
        let text = |spelling: Spelling| match spelling {
            Spelling::Number => disks.to_string(),
            Spelling::OnePast => (disks + 1).to_string(),
            Spelling::Tower { smallest, stride, falls } => {
                let width = |rank: i64| (smallest + stride * if falls { disks - 1 - rank } else { rank }).to_string();
                (0..disks).map(width).collect::<Vec<String>>().join(", ")
            }
        };
        self.sites.iter().map(|site| Edit { span: site.span.clone(), text: text(site.spelling) }).collect()
    }

    /// The likeliest first. `seen` are the sizes that the program showed as it is written. Nothing in the `solver`'s own
    /// lines is touched, since a change there could hide a fault.
    pub fn candidates(source: &Source, seen: &[i64], solver: &[RangeInclusive<u64>], functions: &[&str]) -> Vec<Self> {
        let mut sites = sites(source, functions);
        sites.retain(|site| {
            solver.iter().all(|lines| !lines.contains(&site.line) || (site.line == *lines.start() && site.is_named))
        });
        let rank = |site: &Site| {
            (
                !site.is_named || site.size < 2,
                seen.iter().position(|&size| size == site.size).unwrap_or(usize::MAX),
                !site.is_likely,
                site.size < 3,
            )
        };
        sites.sort_by_key(rank);
        let mut sizes: Vec<i64> = Vec::new();
        sites.iter().for_each(|site| sizes.extend((!sizes.contains(&site.size)).then_some(site.size)));
        let mut dials: Vec<Self> = Vec::new();
        for size in sizes {
            let alike: Vec<&Site> = sites.iter().filter(|site| site.size == size).take(6).collect();
            let mut groups = groups(&alike);
            // Only a size that the run bears out is worth every combination.
            groups.truncate(if seen.contains(&size) || alike[0].is_named { MOST_DIALS * 2 / 3 } else { 3 });
            for sites in groups.into_iter().filter(|sites| !sites.is_empty() && !overlap(sites)) {
                let dial = Self { sites: sites.into_iter().cloned().collect() };
                dials.extend((!dials.contains(&dial)).then_some(dial));
            }
        }
        dials.truncate(MOST_DIALS);
        dials
    }
}

/// Each site with the towers, each alone, and then larger sets.
fn groups<'a>(alike: &[&'a Site]) -> Vec<Vec<&'a Site>> {
    let is_tower = |site: &&Site| matches!(site.spelling, Spelling::Tower { falls: true, .. });
    let with_towers = |one: &&'a Site| alike.iter().copied().filter(|site| site == one || is_tower(site)).collect();
    let mut sets: Vec<u32> = (1..1 << alike.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let members =
        |set: u32| alike.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, site)| *site).collect();
    let mut groups: Vec<Vec<&Site>> = Vec::new();
    for group in alike.iter().map(with_towers).chain(sets.into_iter().map(members)) {
        groups.extend((!groups.contains(&group)).then_some(group));
    }
    groups.insert(groups.len().min(MOST_DIALS / 2), alike.to_vec());
    groups
}

fn overlap(sites: &[&Site]) -> bool {
    let meet = |a: &Site, b: &Site| a.span.start < b.span.end && b.span.start < a.span.end;
    sites.iter().enumerate().any(|(index, site)| sites[..index].iter().any(|other| meet(site, other)))
}

fn sites(source: &Source, functions: &[&str]) -> Vec<Site> {
    let (tokens, text) = (source.tokens(), source.text());
    let word = |index: Option<usize>| index.and_then(|index| tokens.get(index)).map_or("", |token| token.word(text));
    let mut sites = Vec::new();
    // The word in front of each bracket that is open.
    let mut callers: Vec<&str> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let [second_last, last, own, next] =
            [index.checked_sub(2), index.checked_sub(1), Some(index), Some(index + 1)].map(word);
        match own {
            "(" | "[" | "{" => {
                callers.push(last);
                sites.extend(tower(&tokens[index + 1..], text));
            }
            ")" | "]" | "}" => _ = callers.pop(),
            _ => {}
        }
        let Some(value) = number(token, text).filter(|value| (1..=1000).contains(value)) else { continue };
        let caller = callers.last().copied().unwrap_or_default();
        if caller.to_lowercase().contains("rand") || caller == "sleep" || last == "[" && next == "]" && value < 3 {
            continue;
        }
        let name = if last == "=" { second_last } else { last };
        let is_named = Role::of_name(name) == Some(Role::Size);
        let is_likely = is_named || (functions.contains(&caller) && "(,=".contains(last));
        let site =
            |size, spelling| Site { span: token.span.clone(), line: token.line, size, spelling, is_likely, is_named };
        let is_end = (caller == "range" && next == ")" && last != "-" && last != "+") || last == "<";
        sites.extend((is_end && value > 1).then(|| site(value - 1, Spelling::OnePast)));
        sites.push(site(value, Spelling::Number));
    }
    sites
}

fn number(token: &Token, text: &str) -> Option<i64> {
    (token.kind == TokenKind::Number).then(|| token.word(text).parse().ok())?
}

/// `tokens` follow an opening bracket.
fn tower(tokens: &[Token], text: &str) -> Option<Site> {
    let end = tokens.iter().position(|token| token.kind != TokenKind::Number && token.word(text) != ",")?;
    let items: Vec<&Token> = tokens[..end].iter().filter(|token| token.kind == TokenKind::Number).collect();
    let widths: Vec<i64> = items.iter().map(|token| number(token, text)).collect::<Option<_>>()?;
    let ([first, .., last], [one, two, ..]) = (&items[..], &widths[..]) else { return None };
    let step = two - one;
    let is_tower = step != 0 && widths.windows(2).all(|pair| pair[1] - pair[0] == step) && first.line == last.line;
    let spelling = Spelling::Tower { smallest: *widths.iter().min()?, stride: step.abs(), falls: step < 0 };
    let (span, size) = (first.span.start..last.span.end, widths.len() as i64);
    (is_tower && ")]}".contains(tokens[end].word(text))).then_some(Site {
        span,
        line: first.line,
        size,
        spelling,
        is_likely: step < 0,
        is_named: false,
    })
}
