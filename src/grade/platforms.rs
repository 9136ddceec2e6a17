//! How learning platforms name the files in a download.

#[derive(Debug, PartialEq, Eq)]
pub struct Named<'a> {
    /// With the platform's number for them, since names repeat.
    pub student: String,
    /// What the student called the file. It is empty for a folder, and for the platform's own receipt.
    pub own_name: &'a str,
}

pub fn recognise(name: &str) -> Option<Named<'_>> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| canvas(name))
}

/// `Ada Lovelace_1234_assignsubmission_file_solver.rhai`
fn moodle(name: &str) -> Option<Named<'_>> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    Some(Named { student: student.to_owned(), own_name: rest.split_once('_').unwrap_or_default().1 })
}

/// `Homework 3_alovelace_attempt_2026-10-01-12-00-00_solver.rhai`
fn blackboard(name: &str) -> Option<Named<'_>> {
    let (before, after) = name.split_once("_attempt_")?;
    let (time, rest) = after.split_at_checked("2026-10-01-12-00-00".len())?;
    let is_time = time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let student = before.split_once('_')?.1.to_owned();
    is_time.then(|| Named { student, own_name: rest.strip_prefix('_').unwrap_or_default() })
}

/// `lovelaceada_LATE_1234_56789_solver.rhai`
fn canvas(name: &str) -> Option<Named<'_>> {
    // Short numbers and years are more likely parts of a date, as in hw_2026_1001_ada.rhai.
    let is_id = |text: &&str| text.parse::<u64>().is_ok_and(|id| text.len() >= 3 && !(2000..2100).contains(&id));
    let words: Vec<&str> = name.split('_').collect();
    let id = (1..words.len().saturating_sub(2)).find(|&at| words[at..at + 2].iter().all(is_id))?;
    let student = words[..=id].iter().filter(|word| !word.eq_ignore_ascii_case("late"));
    let own_name = name.splitn(id + 3, '_').last()?;
    Some(Named { student: student.copied().collect::<Vec<&str>>().join("_"), own_name })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_gives_the_student_and_their_own_name_for_the_file() {
        for (name, student, own_name) in [
            ("Zoë Ng_77_assignsubmission_file_my_moves.txt", "Zoë Ng_77", "my_moves.txt"),
            ("Zoë Ng_77_assignsubmission_file", "Zoë Ng_77", ""),
            ("Homework 3_z_ng_attempt_2026-10-01-12-00-00_a_b.rhai", "z_ng", "a_b.rhai"),
            ("Homework 3_z_ng_attempt_2026-10-01-12-00-00.txt", "z_ng", ""),
            ("ngzoe_LATE_1234_56789_a_b.rhai", "ngzoe_1234", "a_b.rhai"),
            ("ng_zoe_1234_56789_a.rhai", "ng_zoe_1234", "a.rhai"),
        ] {
            assert_eq!(recognise(name), Some(Named { student: student.to_owned(), own_name }));
        }
        for name in ["hw_2026_10_zoe.rhai", "hw_2026_1001_zoe.rhai", "cs_101_2026_zoe.rhai"] {
            assert_eq!(recognise(name), None);
        }
    }
}
