//! The habits of other languages that rhai trips over.

use super::lines::tokens;
use crate::code::solver::{Code, Slip};
use crate::puzzle::judge::Place;

/// Signs of a habit, the language it comes from, and how rhai does it. A sign is a row of tokens;
/// `_` stands for any name, and `^` and `$` for the ends of the line.
#[rustfmt::skip]
const HABITS: &[(&[&str], &str, &str)] = &[
    (&["^ def _"], "Python", "In rhai a function starts with fn and its body goes in braces: fn solve(n, from, to, via) { ... }"),
    (&["^ # include", "^ using namespace", "^ import java", "^ public", "class _", "^ static"], "C++ or Java", "A rhai script needs no classes, includes or main: write only fn solve(n, from, to, via) { ... }"),
    (&["^ void _", "^ int _ (", "^ long _ ("], "C or Java", "In rhai a function starts with fn and has no types: fn solve(n, from, to, via) { ... }"),
    (&["^ solve ( _ , _ , _ , _ ) {"], "a method in Java or JavaScript", "In rhai a function starts with fn: fn solve(n, from, to, via) { ... }"),
    (&["function _ (", ") = >"], "JavaScript", "In rhai a function starts with fn: fn solve(n, from, to, via) { ... }"),
    (&["int _", "char _", "String _", "long _", "double _", "boolean _"], "C or Java", "Rhai has no type names: write let x = 1; for a variable, and only the name for a parameter."),
    (&["let mut", "fn _ ( _ :", ") - >", "let _ :"], "Rust", "Rhai has no types and no mut: write only the names."),
    (&["var _"], "JavaScript", "In rhai a variable starts with let."),
    (&["^ _ , _ = _ ,", "{ _ , _ = _ ,"], "Python", "In rhai a swap takes a third variable: let old = a; a = b; b = old;"),
    (&["elif"], "Python", "In rhai it is else if."),
    (&[": $", "else :", ": return"], "Python", "In rhai a block goes in braces, as in if n == 0 { return; }"),
    (&["^ # _", "^ # $", "; # _", "{ # _"], "Python", "In rhai a comment starts with //."),
    (&["_ and", ") and", "_ or", ") or", "not _", "not ("], "Python", "In rhai, and, or and not are written &&, || and !."),
    (&["True", "False", "None", "^ pass"], "Python", "Rhai has true and false, and () for nothing."),
    (&["( f \""], "Python", "In rhai, text with values in it goes in backticks: `disk ${n}`"),
    (&["= = =", "! = ="], "JavaScript", "In rhai it is == and !=."),
    (&["+ +", "_ - -", "- - _"], "C, Java or JavaScript", "Rhai has no ++ or --: write n - 1 for the value, or n -= 1 to change n."),
    (&["for ( let _ =", "for ( _ ="], "C, Java or JavaScript", "In rhai a counting loop is for i in 0..n { ... }"),
    (&["console . log", "System . out", "printf (", "println", "cout <", "puts ("], "another language", "In rhai it is print(...), and a disk is moved with move_disk(from, to)."),
    (&[". length"], "Java or JavaScript", "In rhai it is .len()."),
    (&["str (", "in range ( _ )"], "Python", "In rhai, `${n}` makes text of a number, and 0..n counts up to n."),
    (&["null", "nil", "undefined"], "another language", "In rhai, nothing is written ()."),
    (&["_ ? _", ") ? _"], "C, Java or JavaScript", "Rhai has no ?: operator; write if test { a } else { b }"),
    (&[") return", ") move_disk", ") move (", "_ return", "else return"], "C, Java or JavaScript", "In rhai the body of an if always needs braces, as in if n == 0 { return; }"),
];

/// Names the language that a line seems to be written in, and what rhai wants instead.
pub fn slip(line: &str, number: u64) -> Option<Slip> {
    let tokens = [vec!["^"], tokens(line), vec!["$"]].concat();
    let fits = |(token, wanted): (&&str, &&str)| {
        token == wanted || (*wanted == "_" && token.starts_with(char::is_alphanumeric))
    };
    let shows = |sign: &&str| {
        let sign: Vec<&str> = sign.split(' ').collect();
        tokens
            .windows(sign.len())
            .any(|window| window.iter().zip(&sign).all(fits))
    };
    let (_, language, advice) = HABITS.iter().find(|(signs, ..)| signs.iter().any(shows))?;
    let finding = format!("This looks like {language}, but this file is read as rhai.");
    Some(Slip::new(
        Code::OtherLanguage,
        Some(Place::line(number)),
        finding,
        *advice,
    ))
}
