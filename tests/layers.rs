//! Imports go one way between the folders of `src/`, and in no circle within any of them.

use crate::common::in_project;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

/// As in `["code", "program", "launch"]`.
type ModulePath = Vec<String>;
/// The source of each module, without its comments and tests.
type Sources = BTreeMap<ModulePath, String>;

/// An import between two modules of one folder, or between anything that lies inside them.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    folder: ModulePath,
    from: String,
    to: String,
}

fn read_sources() -> Sources {
    let root = in_project("src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut sources = Sources::new();
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let module = module_of(file.strip_prefix(&root).unwrap());
        if !module
            .iter()
            .any(|step| ["tests", "testing", "fake", "lib", "main"].contains(&step.as_str()))
        {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("\nmod tests {").next().unwrap().lines();
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            sources.insert(module, code.join("\n"));
        }
    }
    sources
}

fn module_of(file: &Path) -> ModulePath {
    let stem = file.with_extension("");
    let steps = stem.iter().map(|step| step.to_str().unwrap().to_owned());
    steps.filter(|step| step != "mod").collect()
}

/// `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<String> {
    static INNERMOST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([\w:]*::)\{([^{}]*)\}").unwrap());
    let mut flat = tree.to_owned();
    while let Some(group) = INNERMOST.captures(&flat) {
        let items = group[2]
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty());
        let paths: Vec<String> = items.map(|item| format!("{}{item}", &group[1])).collect();
        flat = flat.replacen(&group[0], &paths.join(","), 1);
    }
    flat.split(',').map(|path| path.trim().to_owned()).collect()
}

/// The module that defines what a path in `module` names, past any `pub use`.
fn resolve(path: &str, module: &[String], sources: &Sources) -> ModulePath {
    let mut at = module.to_vec();
    for step in path.split(" as ").next().unwrap().split("::") {
        let child = [&at[..], &[step.to_owned()]].concat();
        match step {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if sources.contains_key(&child) => at = child,
            _ => return re_export(step, &at, sources).unwrap_or(at),
        }
    }
    at
}

fn re_export(name: &str, module: &[String], sources: &Sources) -> Option<ModulePath> {
    let statements = sources.get(module)?.split(';');
    let mut paths = statements
        .filter_map(|statement| statement.trim().strip_prefix("pub use "))
        .flat_map(expand);
    let path = paths.find(|path| path.rsplit([':', ' ']).next() == Some(name))?;
    Some(resolve(&path, module, sources))
}

fn imports(sources: &Sources) -> BTreeSet<Import> {
    let mention =
        Regex::new(r"\b(?:crate|super)(?:::\w+)*::\{[^;]*\}|\b(?:crate|super)(?:::\w+)+").unwrap();
    let mut imports = BTreeSet::new();
    for (module, source) in sources {
        for path in mention
            .find_iter(source)
            .flat_map(|tree| expand(tree.as_str()))
        {
            let target = resolve(&path, module, sources);
            let shared = module
                .iter()
                .zip(&target)
                .take_while(|(own, other)| own == other)
                .count();
            if let (Some(from), Some(to)) = (module.get(shared), target.get(shared)) {
                imports.insert(Import {
                    folder: module[..shared].to_vec(),
                    from: from.clone(),
                    to: to.clone(),
                });
            }
        }
    }
    imports
}

/// What is left after dropping, again and again, each import that no other leads to or goes on from.
fn circles(imports: &BTreeSet<Import>) -> Vec<String> {
    let follows =
        |first: &Import, next: &Import| first.folder == next.folder && first.to == next.from;
    let mut left: Vec<&Import> = imports.iter().collect();
    loop {
        let before = left.clone();
        left.retain(|import| {
            before.iter().any(|other| follows(other, import))
                && before.iter().any(|other| follows(import, other))
        });
        if left.len() == before.len() {
            let describe = |import: &&Import| {
                format!(
                    "{}: {} -> {}",
                    import.folder.join("/"),
                    import.from,
                    import.to
                )
            };
            return left.iter().map(describe).collect();
        }
    }
}

#[test]
fn imports_point_down_the_table_of_folders() {
    let manual = std::fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let rows = Regex::new(r"(?m)^\| (\d) \| `(\w+)/` \|").unwrap();
    let layers: BTreeMap<String, u8> = rows
        .captures_iter(&manual)
        .map(|row| (row[2].to_owned(), row[1].parse().unwrap()))
        .collect();
    let sources = read_sources();
    let folders: BTreeSet<&String> = sources.keys().map(|module| &module[0]).collect();
    assert_eq!(folders, layers.keys().collect());
    for Import { folder, from, to } in imports(&sources) {
        assert!(
            !folder.is_empty() || layers[&from] > layers[&to],
            "{from} imports {to}"
        );
    }
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let circles = circles(&imports(&read_sources()));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_groups_and_re_exports() {
    let mut sources: Sources = [
        ("a", "pub use x::{One, Two as Other};"),
        ("a/x", "use crate::a::{y::{Thing}, z};"),
        ("a/y", "fn f() { super::Other::new(); }"),
        ("a/z", ""),
    ]
    .map(|(file, source)| (module_of(Path::new(file)), source.to_owned()))
    .into();
    assert_eq!(circles(&imports(&sources)), ["a: x -> y", "a: y -> x"]);
    sources.insert(module_of(Path::new("a/y")), "use super::z;".to_owned());
    assert_eq!(circles(&imports(&sources)), Vec::<String>::new());
}
