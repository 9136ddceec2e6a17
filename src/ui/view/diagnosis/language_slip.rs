//! The words for a slip in the language. There is nothing to discover in these, so they say what to write.

use crate::check::repair::LanguageSlip;
use crate::system::words::series;

pub fn explain(slip: &LanguageSlip) -> (String, String) {
    use LanguageSlip::*;
    let (what, advice): (&str, &str) = match slip {
        CurlyQuotes => (
            "This line has curly quotes, such as “ and ”. A word processor makes those, and a program needs straight ones.",
            "Type each of them again as \" or ', here and in any other line.",
        ),
        UnclosedText => (
            "A text in this line begins with a quote, and has no quote at its end.",
            "Put a second quote where the text ends.",
        ),
        TextWithoutF => (
            "This text is printed just as it stands, with its braces. The values of the variables are not put in.",
            "Put the letter f just before its first quote, as in f\"disk {n}\".",
        ),
        TextWithoutBackticks => (
            "This text is printed just as it stands, with its ${...}. Values are put in only between backticks.",
            "Put ` in place of each of its two quotes, as in `disk ${n}`.",
        ),
        OtherQuotes { are_double: true } => (
            "A letter in double quotes, such as \"A\", is a whole text. Here one character (a char) is needed.",
            "Use single quotes, as in 'A'.",
        ),
        OtherQuotes { are_double: false } => (
            "A letter in single quotes, such as 'A', is one character. Here a text (a string) is needed.",
            "Use double quotes, as in \"A\".",
        ),
        UnquotedPegs(names) => (
            &format!(
                "Without quotes, {} are taken for variables, and there are none with those names.",
                series(names.iter().cloned(), "and")
            ),
            "The name of a peg is a text. Put each of them in quotes.",
        ),
        NoColon => (
            "This line begins a block, so it must end with a colon.",
            "Put a colon (:) at its end.",
        ),
        NoSemicolon => (
            "The statement in this line has no semicolon at its end.",
            "Put a semicolon (;) after it.",
        ),
        NoSemicolonAfterClass => (
            "A class or a struct ends in this line, and needs a semicolon after its last brace.",
            "Write }; here.",
        ),
        UnclosedBracket('}') => (
            "A block is opened with { and never closed, so there is one } too few.",
            "Put a } after the last line that belongs to the block.",
        ),
        UnclosedBracket(bracket) => (
            "This line opens more brackets than it closes.",
            &format!("Count them, and add the {bracket} that is missing."),
        ),
        ExtraBracket(bracket) => (
            &format!("There is one {bracket} too many here: it has no opening bracket."),
            "Take it out.",
        ),
        NoBraces => (
            "In rhai, what an if, an else or a while does must stand in braces, even if it is one statement.",
            "Put { and } round it, as in if n == 0 { return; }",
        ),
        Indentation => (
            "This line has too many or too few spaces at its start. Python tells by those which block it belongs to.",
            "Start it in the same column as the other lines of its block. After a line that ends with a colon, go four spaces further in.",
        ),
        AssignmentAsTest => (
            "This test has one = where it needs two. One = gives a variable a value, and == compares two values.",
            "Write == in the test.",
        ),
        DecrementAsValue => (
            "The two minus signs (`--`) change the variable itself, and the call still gets the old value. So the number of disks does not go down.",
            "Write - 1 in its place, as in n - 1. That passes one less, and leaves the variable as it is.",
        ),
        OneStatementUnderATest => (
            "There are no braces after this test, so only one statement belongs to it. The next one always runs, however it is indented.",
            "Put { and } round all the statements that belong to the test.",
        ),
        NoTimesSign(number) => (
            &format!(
                "{number}(...) does not multiply, as it would in maths. A bracket after something calls it as a function."
            ),
            &format!("To multiply, write {number} * (...)."),
        ),
        StreamArrows(stream, arrows) => (
            &format!("The arrows after {stream} point the wrong way."),
            &format!("With {stream}, write {arrows} each time."),
        ),
        NoAddress => (
            "scanf must be told where a variable is, so that it can put a number there. Here it gets only the variable's value.",
            "Put & in front of the variable, as in &n.",
        ),
        ChangedConstant(name) => (
            &format!(
                "`{name}` is made with const here, so it can never change. But another line changes it."
            ),
            "Make it with let in place of const.",
        ),
        NoImport { name, statement } => (
            &format!("`{name}` comes from a library, and the file does not say that it uses it."),
            &format!("Add this line near the top of the file: {statement}"),
        ),
        Misspelt { name, meant } => (
            &format!(
                "Nothing is called `{name}`. Spelling and capital letters must be exactly right."
            ),
            &format!("Did you mean {meant}?"),
        ),
        UsedAboveDefinition { name, heading } => (
            &format!(
                "This line calls `{name}`, which is written further down. The compiler knows only what stands above a line."
            ),
            &format!("Announce it, with this line above the function that calls it: {heading};"),
        ),
        NotStatic => (
            "main is static, so it can call only methods that are static too. The method in this line is not.",
            "Add the word static before its type.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}
