//! What an error of Node's is about: the program, or something that this machine lacks.

use crate::code::language::instrument::{COMPILER, NEEDS, raised};
use crate::code::language::patterns::{is_among, matches};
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
    let name = missing_name(&error.message).unwrap_or_default();
    let need = match newer_feature(&error, name, code) {
        Some((feature, since)) if since > release => {
            format!("Node.js {since} or newer for {feature}, and this machine has {release}")
        }
        _ if error.kind == "ReferenceError" && is_foreign(name, code) => {
            format!("a web page or another engine than Node for {name}, so a person must run it")
        }
        _ => return error,
    };
    raised(NEEDS, need, error.line)
}

/// What may have caused the error on an older Node, and the release that has it.
fn newer_feature<'a>(error: &Raised, name: &'a str, code: &str) -> Option<(&'a str, u32)> {
    if error.kind == COMPILER {
        let &(_, feature, since) = NEWER_SYNTAX
            .iter()
            .find(|(pattern, ..)| matches(pattern, code))?;
        return Some((feature, since));
    }
    let makes_iterators = || matches(r"\byield\b|\. (keys|values|entries) \( \)", code);
    if is_among(ITERATOR_METHODS, name) && makes_iterators() {
        return Some((name, ITERATOR_METHODS_SINCE));
    }
    let &(_, since) = NEWER_NAMES
        .iter()
        .find(|(names, _)| is_among(names, name))?;
    Some((name, since))
}

/// A program that uses Node's own `readline` is written for Node.
fn is_foreign(name: &str, code: &str) -> bool {
    is_among(FOREIGN_NAMES, name) && !code.contains("createInterface")
}

/// As in "moves.toSorted is not a function".
fn missing_name(message: &str) -> Option<&str> {
    if let Some((_, name)) = message.split_once("does not provide an export named ") {
        return Some(name.trim_matches('\''));
    }
    let (subject, _) = message
        .split_once(" is not a function")
        .or(message.split_once(" is not defined"))?;
    subject.rsplit('.').next()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_excused(message: &str, code: &str, release: u32) -> bool {
        explain(raised("TypeError", message, 1), code, release).kind == NEEDS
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
