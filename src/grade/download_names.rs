//! How learning platforms name the files in a download.

use super::platforms::{Account, HandInMethod, Platform, Timing};
use crate::system::files;
use jiff::civil::DateTime;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

#[derive(Debug)]
pub struct DownloadName {
    /// With the platform's number for them, since names repeat.
    pub student: String,
    pub account: Account,
    /// What the student called the file. It is empty for a folder.
    pub own_name: String,
    pub method: HandInMethod,
    pub timing: Timing,
}

/// What only the download as a whole can tell about its names.
#[derive(Default)]
pub struct Naming {
    /// Short numbers and years are Canvas's ids. Elsewhere they are parts of a date, as in hw_2026_10_ada.rhai.
    takes_any_ids: bool,
    /// Blackboard's title for the assignment, with the `_` after it.
    title: Option<String>,
}

impl Naming {
    /// `user_in` reads the user name in one of Blackboard's receipts.
    pub fn of(names: &[&str], is_zip: bool, user_in: impl Fn(&str) -> Option<String>) -> Self {
        let uploads: Vec<CanvasUpload> = names
            .iter()
            .filter_map(|name| CanvasUpload::of(name, true))
            .collect();
        let (mut owners, mut attachments) = (HashMap::new(), HashSet::new());
        let ids_agree = uploads.iter().all(|upload| {
            attachments.insert(upload.attachment)
                && *owners.entry(upload.user).or_insert(&upload.name) == &upload.name
        });
        let has_several_names = uploads.iter().any(|upload| upload.name != uploads[0].name);

        let stamped = || {
            names
                .iter()
                .filter_map(|name| Some((*name, stamped(name)?.0)))
        };
        let by_receipt = stamped().find_map(|(name, start)| start.strip_suffix(&user_in(name)?));
        let by_likeness = || {
            let (_, first) = stamped().next()?;
            stamped().find(|(_, start)| *start != first)?;
            let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
            titles.find(|title| stamped().all(|(_, start)| start.starts_with(title)))
        };
        Self {
            takes_any_ids: ids_agree && (has_several_names || is_zip),
            title: by_receipt.or_else(by_likeness).map(str::to_owned),
        }
    }

    pub fn recognise(&self, name: &str) -> Option<DownloadName> {
        moodle(name)
            .or_else(|| self.blackboard(name))
            .or_else(|| brightspace(name))
            .or_else(|| self.canvas(name))
    }

    /// `Homework 3_alovelace_attempt_2026-10-01-12-00-00_solver.rhai`
    fn blackboard(&self, name: &str) -> Option<DownloadName> {
        let (start, time, rest) = stamped(name)?;
        let untitled = self
            .title
            .as_ref()
            .and_then(|title| start.strip_prefix(title));
        let user = untitled
            .or_else(|| Some(start.split_once('_')?.1))?
            .to_owned();
        let account = Account {
            platform: Platform::Blackboard,
            name: user.clone(),
            id: Some(user.clone()),
            return_address: None,
        };
        let (own_name, method) = rest
            .strip_prefix('_')
            .map_or(("receipt.txt", HandInMethod::Receipt), |own| {
                (own, HandInMethod::Upload)
            });
        Some(DownloadName {
            student: user,
            account,
            own_name: own_name.to_owned(),
            method,
            timing: Timing::At(time),
        })
    }

    fn canvas(&self, name: &str) -> Option<DownloadName> {
        static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"^(LATE_)?anon_([0-9A-Za-z]{5})_(?:([0-9]+)_(.+)|((?:text|link)\.html))$")
        });
        static QUIZ: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(\w*?)([0-9]+)_question_[0-9]+_[0-9]+_(.+)$"));
        static TYPED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(\w*?)(_LATE)?_([0-9]+)_((?:text|link)\.html)$"));
        let flag = |is_late: bool| {
            if is_late {
                Timing::Late
            } else {
                Timing::OnTime
            }
        };
        let named =
            |name: &str, user: &str, attachment: Option<&str>, own_name: &str, timing: Timing| {
                // Canvas takes the first two pieces that are numbers for the ids.
                let letters = name.replace(|c: char| !c.is_alphabetic(), "");
                let account = Account {
                    platform: Platform::Canvas,
                    name: name.to_owned(),
                    id: Some(user.to_owned()),
                    return_address: attachment
                        .map(|attachment| format!("{letters}_{user}_{attachment}_")),
                };
                let method = if attachment.is_none() && own_name == "text.html" {
                    HandInMethod::Form
                } else {
                    HandInMethod::Upload
                };
                DownloadName {
                    student: format!("{name}_{user}"),
                    account,
                    own_name: own_name.to_owned(),
                    method,
                    timing,
                }
            };
        if let Some(found) = name
            .contains("anon_")
            .then(|| ANONYMOUS.captures(name))
            .flatten()
        {
            let (attachment, own_name) = (
                found.get(3).map(|id| id.as_str()),
                found.get(4).or(found.get(5))?.as_str(),
            );
            let named = named(
                "anon",
                &found[2],
                attachment,
                own_name,
                flag(found.get(1).is_some()),
            );
            return Some(DownloadName {
                account: Account {
                    id: None,
                    ..named.account
                },
                ..named
            });
        } else if let Some(found) = name
            .contains("_question_")
            .then(|| QUIZ.captures(name))
            .flatten()
        {
            return Some(named(
                &found[1],
                &found[2],
                None,
                &found[3],
                Timing::Unknown,
            ));
        }
        let upload =
            CanvasUpload::of(name, false).or_else(|| CanvasUpload::of(name, self.takes_any_ids));
        if let Some(CanvasUpload {
            name,
            user,
            attachment,
            own_name,
            is_late,
        }) = upload
        {
            return Some(named(
                &name,
                user,
                Some(attachment),
                own_name,
                flag(is_late),
            ));
        }
        let found = name.ends_with(".html").then(|| TYPED.captures(name))??;
        Some(named(
            &found[1],
            &found[3],
            None,
            &found[4],
            flag(found.get(2).is_some()),
        ))
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `lovelaceada_LATE_1234_56789_solver.rhai`
struct CanvasUpload<'a> {
    name: String,
    user: &'a str,
    attachment: &'a str,
    own_name: &'a str,
    is_late: bool,
}

impl<'a> CanvasUpload<'a> {
    fn of(file: &'a str, takes_any_ids: bool) -> Option<Self> {
        let is_telling =
            |text: &str| text.len() >= 3 && !(text.len() == 4 && text.starts_with("20"));
        let is_id = |text: &&str| is_number(text) && (takes_any_ids || is_telling(text));
        let words: Vec<&str> = file.split('_').collect();
        let at =
            (1..words.len().saturating_sub(2)).find(|&at| words[at..at + 2].iter().all(is_id))?;
        let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
        let (name, own_name) = (
            words[..at - usize::from(is_late)].join("_"),
            file.splitn(at + 3, '_').last()?,
        );
        Some(Self {
            name,
            user: words[at],
            attachment: words[at + 1],
            own_name,
            is_late,
        })
    }
}

/// What stands before and after Blackboard's time of an attempt.
fn stamped(name: &str) -> Option<(&str, DateTime, &str)> {
    let (start, after) = name.split_once("_attempt_")?;
    let (time, rest) = after.split_at_checked("2026-10-01-12-00-00".len())?;
    Some((
        start,
        DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).ok()?,
        rest,
    ))
}

/// `Ada Lovelace_1234_assignsubmission_file_solver.rhai`, or a folder that is named up to `file`.
fn moodle(name: &str) -> Option<DownloadName> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (plugin, own_name) = rest.split_once('_').unwrap_or((rest, ""));
    let numbered = student.rsplit_once('_').filter(|(_, id)| is_number(id));
    let address = |(name, id): (&str, &str)| {
        format!(
            "{}_{id}_assignsubmission_file/",
            files::portable_name(&name.replace('_', " ")).replace('_', "-")
        )
    };
    let account = Account {
        platform: Platform::Moodle,
        name: numbered.map_or(student, |(name, _)| name).to_owned(),
        id: numbered.map(|(_, id)| id.to_owned()),
        return_address: numbered.map(address),
    };
    let method = if plugin == "onlinetext" {
        HandInMethod::Form
    } else {
        HandInMethod::Upload
    };
    Some(DownloadName {
        student: student.to_owned(),
        account,
        own_name: own_name.to_owned(),
        method,
        timing: Timing::Unknown,
    })
}

/// `13394-80551 - Ada Ng - Sep 24, 2024 926 PM - solver.rhai`, or a folder that is named up to the time.
fn brightspace(name: &str) -> Option<DownloadName> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let month_and_day = r"[^\W\d]+\.? \d\d?|\d\d?\.? [^\d-]+";
        pattern(&format!(
            r"^([0-9]+-[0-9]+) - (.+?) - ((?:{month_and_day}),? \d{{4}},? \d[^-]*?)(?: - (.+))?$"
        ))
    });
    let found = name.contains(" - ").then(|| NAME.captures(name))??;
    Some(DownloadName {
        student: format!("{}_{}", &found[2], &found[1]),
        account: Account {
            platform: Platform::Brightspace,
            name: found[2].to_owned(),
            id: None,
            return_address: None,
        },
        own_name: found.get(4).map_or("", |own| own.as_str()).to_owned(),
        method: HandInMethod::Upload,
        timing: brightspace_time(&found[3]).map_or(Timing::Unknown, Timing::At),
    })
}

/// `Sep 24, 2024 926 PM` or `24 September 2024 2126`. Only English months are known.
fn brightspace_time(text: &str) -> Option<DateTime> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        let month_and_day =
            r"(?:(?<month>[^\W\d]{3})\S* (?<day>\d+)|(?<day_first>\d+)\.? (?<month_last>\w{3})\S*)";
        let clock = r"(?<hour>\d\d?)[_:.]?(?<minute>\d\d)\s?(?<half>(?i)[AP]M)?";
        pattern(&format!(r"^{month_and_day},? (?<year>\d{{4}}),? {clock}$"))
    });
    let found = TIME.captures(text)?;
    let month = found.name("month").or(found.name("month_last"))?.as_str();
    let day = found.name("day").or(found.name("day_first"))?.as_str();
    let time = format!(
        "{month} {day} {} {}:{}",
        &found["year"], &found["hour"], &found["minute"]
    );
    match found.name("half") {
        Some(half) => DateTime::strptime("%b %d %Y %I:%M%p", time + half.as_str()).ok(),
        None => DateTime::strptime("%b %d %Y %H:%M", time).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn students(names: &[&str]) -> Vec<Option<String>> {
        let naming = Naming::of(names, false, |_| None);
        names
            .iter()
            .map(|name| naming.recognise(name).map(|named| named.student))
            .collect()
    }

    #[test]
    fn each_platform_gives_the_student_and_their_own_name_for_the_file() {
        for (name, student, own_name) in [
            (
                "Zoë Ng_77_assignsubmission_file_my_moves.txt",
                "Zoë Ng_77",
                "my_moves.txt",
            ),
            ("Zoë Ng_77_assignsubmission_file", "Zoë Ng_77", ""),
            (
                "Homework 3_z_ng_attempt_2026-10-01-12-00-00_a_b.rhai",
                "z_ng",
                "a_b.rhai",
            ),
            (
                "Homework 3_z_ng_attempt_2026-10-01-12-00-00.txt",
                "z_ng",
                "receipt.txt",
            ),
            ("ngzoe_LATE_1234_56789_a_b.rhai", "ngzoe_1234", "a_b.rhai"),
            ("ng_zoe_1234_56789_a.rhai", "ng_zoe_1234", "a.rhai"),
            ("ngzoe_LATE_7_text.html", "ngzoe_7", "text.html"),
            ("LATE_anon_3kQz9_56789_a.py", "anon_3kQz9", "a.py"),
            ("ng_zoe1234_question_88_56789_a.py", "ng_zoe_1234", "a.py"),
            (
                "13394-80551 - Ada Ng - Sep 4, 2024 926 PM - a - b.py",
                "Ada Ng_13394-80551",
                "a - b.py",
            ),
            (
                "13394-80551 - Ada Ng - 771 - Sep 24, 2024 1205 AM",
                "Ada Ng - 771_13394-80551",
                "",
            ),
        ] {
            let named = Naming::default().recognise(name).unwrap();
            assert_eq!(
                (named.student.as_str(), named.own_name.as_str()),
                (student, own_name)
            );
        }
    }

    #[test]
    fn brightspace_may_put_the_day_first() {
        let afternoon = Timing::At(jiff::civil::date(2025, 9, 13).at(15, 10, 0, 0));
        for (time, timing) in [
            ("Sep 13, 2025 310 PM", afternoon),
            ("13 September 2025 310 PM", afternoon),
            ("13 September, 2025 3_10 pm", afternoon),
            ("13 Sept 2025 1510", afternoon),
            ("13 de agosto de 2025 1510", Timing::Unknown),
            ("13 août 2025 15 h 10", Timing::Unknown),
        ] {
            let named = brightspace(&format!("13-80 - Ada Ng - 2025 - {time} - a - b.py")).unwrap();
            assert_eq!(
                (&*named.account.name, named.timing, &*named.own_name),
                ("Ada Ng - 2025", timing, "a - b.py")
            );
        }
    }

    #[test]
    fn short_ids_and_years_count_only_where_the_whole_download_bears_them_out() {
        assert_eq!(
            students(&["ada_7_2026_a.py", "bob_2031_12_a.py"]),
            ["ada_7", "bob_2031"].map(|name| Some(name.to_owned()))
        );
        assert_eq!(
            students(&["hw_2026_1001_ada.rhai", "hw_2026_1002_bob.rhai"]),
            [None, None]
        );
        assert_eq!(
            students(&["ada_2026_10_hw.rhai", "bob_2026_11_hw.rhai"]),
            [None, None]
        );
    }

    #[test]
    fn a_title_with_underscores_is_no_part_of_a_name() {
        let names = [
            "HW_3_ada_attempt_2026-10-01-12-00-00.txt",
            "HW_3_z_ng_attempt_2026-10-01-12-00-00_a.py",
        ];
        assert_eq!(
            students(&names),
            ["ada", "z_ng"].map(|name| Some(name.to_owned()))
        );
        let by_receipt = Naming::of(&names[..1], false, |_| Some("ada".to_owned()));
        assert_eq!(by_receipt.recognise(names[0]).unwrap().student, "ada");
    }
}
