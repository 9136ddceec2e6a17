//! The sample programs under `tests/homework`. Each folder holds one hand-in, and `expected.json` says what it is due.

use super::{Folder, files_in, in_project};
use serde_json::Value;

/// Checks every sample of a language, and lists all that differ.
pub fn check_all(language: &str) {
    let faults: Vec<String> = files_in(&format!("tests/homework/{language}"))
        .iter()
        .filter_map(|sample| fault(sample))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn fault(sample: &std::path::Path) -> Option<String> {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(sample.join("expected.json")).unwrap()).unwrap();
    let folder = Folder::new();
    for file in files_in(
        sample
            .strip_prefix(in_project(""))
            .unwrap()
            .to_str()
            .unwrap(),
    ) {
        folder.write(
            file.file_name().unwrap().to_str().unwrap(),
            std::fs::read(&file).unwrap(),
        );
    }
    let answer = folder.run(&format!(
        "check --json {}",
        expected["check"].as_str().unwrap()
    ));
    let holds = match expected["refusal"].as_str() {
        Some(reason) => answer.status == 2 && answer.err.contains(reason),
        None => serde_json::from_str(&answer.out)
            .is_ok_and(|found| super::is_part_of(&expected["report"], &found)),
    };
    (!holds).then(|| format!("{}: {}{}", sample.display(), answer.out, answer.err))
}
