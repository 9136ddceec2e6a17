//! The same list, as different programs save it.

use super::{check, checked, settings, summary, written};
use crate::system::process::Cancel;

#[test]
fn editors_and_spreadsheets_do_not_change_the_verdict() {
    let right =
        "step,disk,from,to\n".to_owned() + written("{i},{d},{f},{t}\n", "A,B,C", 3).as_str();
    for clean in [right.replace("5,1,B,A", "5,1,A,B"), right] {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect::<Vec<u8>>()
        };
        let quoted: String = clean
            .lines()
            .map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")))
            .collect();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            clean.replace('\n', ",,\n,,,,,\n"),
            clean.replace(',', ";"),
            clean.replace(',', "\t"),
            clean.replace(',', " ,\u{a0} "),
            clean.to_lowercase(),
            clean.to_uppercase(),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
            format!("sep=,\nWeek 4,,,\n,,,\n{clean}Total,7,,\n"),
            quoted,
        ];
        let wanted = (summary(&checked(&clean, "")), 3);
        let in_utf16 = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for saved in texts.map(String::into_bytes).into_iter().chain(in_utf16) {
            let report = check("list", &saved[..], &settings(""), &Cancel::default()).unwrap();
            let found = (summary(&report), report.outcome.puzzle.disks());
            assert_eq!(found, wanted, "{}", String::from_utf8_lossy(&saved));
        }
    }
}
