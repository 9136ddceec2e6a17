//! A teacher's own assignment: `model`, `call`, cases, provided files and `hanoi assign`.

mod marking;
mod setting;

use crate::common::{Answer, Folder};
use serde_json::Value;

const MODEL: &str = "def solve(n, a, b, c):
    if n > 0:
        solve(n - 1, a, c, b)  # the secret of the model
        print(a, '->', b)
        solve(n - 1, c, b, a)
";
const CALL: &str = r#"call = 'solve({n}, "{from}", "{to}", "{via}")'"#;

fn assignment(keys: &str) -> String {
    format!("[[part]]\nname = 'Tower'\npoints = 10\ndisks = '1-4'\nunmended = 'score'\n{keys}\n")
}

fn folder(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("a.toml", assignment(keys))
        .write("model.py", MODEL);
    folder
}

fn with_call() -> Folder {
    folder(&format!("model = 'model.py'\n{CALL}"))
}

fn check(folder: &Folder, name: &str, text: &str, options: &str) -> Answer {
    folder
        .write(&format!("work/{name}"), text)
        .run(&format!("check --assignment a.toml work/{name} {options}"))
}

/// The kind of its problem, or "passed", or "review".
fn result(folder: &Folder, name: &str, text: &str) -> String {
    let part = &check(folder, name, text, "--json").json()["parts"][0];
    match (&part["status"], &part["verdict"]["problem"]["kind"]) {
        (status, _) if status == "review" => "review".to_owned(),
        (_, Value::String(kind)) => kind.clone(),
        _ => "passed".to_owned(),
    }
}

fn scores(answer: &Answer) -> Vec<Option<f64>> {
    let score = |line: &str| serde_json::from_str::<Value>(line).unwrap()["score"].as_f64();
    answer.exits(0).out.lines().map(score).collect()
}
