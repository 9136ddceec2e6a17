//! What an error of Node's is about: the program, or something that this machine lacks.

use crate::code::language::instrument::{COMPILER, NEEDS, matches};
use crate::code::program::Raised;

/// Built-in functions newer than the oldest Node that is supported, by the release that brought them.
const NEWER_NAMES: [(&str, u32); 5] = [
    ("toReversed toSorted toSpliced with isWellFormed", 20),
    (
        "groupBy withResolvers fromAsync union intersection difference symmetricDifference isSubsetOf isSupersetOf \
         isDisjointFrom Iterator styleText getBuiltinModule",
        22,
    ),
    ("try escape isError Float16Array DisposableStack", 24),
    ("toHex toBase64", 25),
    ("getOrInsert getOrInsertComputed sumPrecise Temporal", 26),
];
/// What a generator has had since `ITERATOR_METHODS_SINCE`.
const ITERATOR_METHODS: &str =
    "toArray forEach map filter flatMap reduce take drop some every find";
const ITERATOR_METHODS_SINCE: u32 = 22;
/// A pattern for `instrument::bare_code`, its name, and its release.
const NEWER_SYNTAX: [(&str, &str, u32); 2] = [
    (r#"["'] with \{"#, "import ... with", 20),
    (r"\busing \w+ =", "a declaration with using", 24),
];
/// What a browser, a drawing library or another engine has, and Node has not.
const FOREIGN_NAMES: &str = "$ jQuery React localStorage sessionStorage navigator location requestAnimationFrame Image Audio \
                             HTMLElement addEventListener createCanvas Deno Bun WScript Logger readline readLine";

/// `code` is from `instrument::bare_code`, and `release` is that of this machine's Node.
pub fn explain(error: Raised, code: &str, release: u32) -> Raised {
    let has = |names: &str, name: &str| names.split_whitespace().any(|known| known == name);
    let name = missing_name(&error.message).unwrap_or_default();
    let makes_iterators = matches(r"\byield\b|\. (keys|values|entries) \( \)", code);
    let newer = if error.kind == COMPILER {
        NEWER_SYNTAX
            .iter()
            .find(|(pattern, ..)| matches(pattern, code))
            .map(|&(_, name, since)| (name, since))
    } else if has(ITERATOR_METHODS, name) && makes_iterators {
        Some((name, ITERATOR_METHODS_SINCE))
    } else {
        NEWER_NAMES
            .iter()
            .find(|(names, _)| has(names, name))
            .map(|&(_, since)| (name, since))
    };
    let message = match newer {
        Some((name, since)) if since > release => {
            format!("Node.js {since} or newer for {name}, and this machine has {release}")
        }
        _ if error.kind == "ReferenceError"
            && has(FOREIGN_NAMES, name)
            && !code.contains("createInterface") =>
        {
            format!("a web page or another engine than Node for {name}, so a person must run it")
        }
        _ => return error,
    };
    Raised {
        kind: NEEDS.to_owned(),
        message,
        ..error
    }
}

/// As in "moves.toSorted is not a function".
fn missing_name(message: &str) -> Option<&str> {
    let export = message
        .split_once("does not provide an export named ")
        .map(|(_, name)| name.trim_matches('\''));
    let (solver, _) = message
        .split_once(" is not a function")
        .or(message.split_once(" is not defined"))
        .unzip();
    export.or_else(|| solver?.rsplit('.').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_excused(message: &str, code: &str, release: u32) -> bool {
        explain(
            Raised {
                kind: "TypeError".to_owned(),
                message: message.to_owned(),
                line: 1,
            },
            code,
            release,
        )
        .kind
            == NEEDS
    }

    #[test]
    fn a_newer_function_is_excused_only_on_an_older_node() {
        assert!(is_excused("peg.toReversed is not a function", "", 18));
        assert!(!is_excused("peg.toReversed is not a function", "", 20));
        assert!(is_excused(
            "solve(...).forEach is not a function",
            "yield move",
            20
        ));
        assert!(!is_excused(
            "solve(...).forEach is not a function",
            "return move",
            20
        ));
    }
}
