//! What a repair shows to be wrong, in the learner's own code. What must take its place is left to them.

use super::language_slip;
use crate::check::repair::{ChangeKind, LanguageSlip, SourceChange};
use crate::system::words::{clipped, series};

const LONGEST_QUOTE: usize = 50;

/// `other_line` names the second line that the change involves, if there is one.
pub fn explain(change: &SourceChange, other_line: Option<String>) -> (String, String) {
    if let Some(slip) = slip_in_the_language(change) {
        return language_slip::explain(&slip);
    }
    let wrong = quoted(&change.replaced);
    let other_line = other_line.unwrap_or_else(|| "the line beside it".to_owned());
    let (what, advice): (&str, &str) = match (change.kind, &wrong) {
        (ChangeKind::Spelling, Some(wrong)) if is_a_conversion(change) => (
            &format!(
                "{wrong} is of the wrong kind here: text where a number is needed, or the other way round."
            ),
            "What a user types always arrives as text. Convert the value, or write it in the kind that is needed.",
        ),
        (ChangeKind::Language | ChangeKind::Spelling, _) => (
            &format!(
                "This line is not written as its language needs it to be{}.",
                at(&wrong)
            ),
            "Check its spelling, its brackets and its quotes.",
        ),
        (ChangeKind::Declaration, _) => (
            "A variable here is shared by all calls when each needs its own, or is copied when they need to share it.",
            "Look at where it is made, and at how it is passed. Should a change in one call be seen by the others?",
        ),
        (ChangeKind::Parameters, _) => (
            &format!(
                "{} are not in the order in which the function is called.",
                wrong.as_deref().unwrap_or("These parameters")
            ),
            "Compare this line with the call in the assignment, place by place.",
        ),
        (ChangeKind::Quotes, _) => (
            &format!(
                "Because of the quotes, this line passes only the text {}. It does not pass what your variable of that name holds.",
                series(change.replaced.iter().cloned(), "and")
            ),
            "Take the quotes off. A name without quotes stands for its value.",
        ),
        (ChangeKind::Exchange, _) => (
            &format!(
                "{} are in the wrong order here.",
                wrong.as_deref().unwrap_or("Two things")
            ),
            "Let them change places. Then follow the program by hand for 2 disks, to see why that order is right.",
        ),
        (ChangeKind::Name, Some(wrong)) => (
            &format!("This line uses {wrong} in a place that needs something else."),
            "Work out for 2 disks what that holds here, and what the line needs. Which other name or peg has that value?",
        ),
        (ChangeKind::Name, None) => (
            "Something is left out of this line.",
            "Compare it with the other places where the same function or list is used.",
        ),
        (ChangeKind::Number, Some(wrong)) if is_a_sum_of_pegs(change) => (
            &format!("{wrong} is the wrong number here."),
            "To find the third peg by subtracting the other two, start from the sum of all three. Which three numbers do your pegs have? Add them up.",
        ),
        (ChangeKind::Number, _) => (
            &match too_large_or_small(change).zip(wrong.as_ref()) {
                Some((how, wrong)) => format!("The number {wrong} in this line is {how}."),
                None => format!("A number in this line comes out wrong{}.", at(&wrong)),
            },
            "Take a run with 2 disks. Put its values into this line by hand, and compare the result with what the next lines need.",
        ),
        (ChangeKind::Test, _) => return about_a_test(change, &wrong),
        (ChangeKind::Operator, _) => (
            &format!(
                "{} does not do what this line needs.",
                wrong.as_deref().unwrap_or("A sign or a word")
            ),
            "Check what it means in this language, and work the line out by hand for 2 disks.",
        ),
        (ChangeKind::Order, _) => (
            &format!("This line and {other_line} run in the wrong order."),
            "One of them needs what the other does. Let that one come second.",
        ),
        (ChangeKind::Nesting, _) => (
            "This line is in the wrong block, so it runs at the wrong times.",
            "Should it run inside the if or the loop next to it, or outside? Move it by its indentation or its braces.",
        ),
        (ChangeKind::EarlyReturn, _) => (
            "`return` ends the call here, so the lines under this one never run.",
            "The function still has work to do after this step. Let it go on.",
        ),
        (ChangeKind::Exit, _) => (
            "After this line the program goes on to the lines below, though the work of this case is done.",
            match change.new_text().contains("break") {
                true => "End the case with break. Check the other cases too.",
                false => "Make it stop here, with return.",
            },
        ),
        (ChangeKind::Return, _) => (
            "The function does not give back the value that its caller needs here.",
            "See what the caller does with the result. Every way through the function must return a value of that kind.",
        ),
        (ChangeKind::Result, _) => (
            "The call in this line gives back a result, and that result is lost.",
            "Store it in a variable with =, or add it with += to the moves or the count that you already have.",
        ),
        (ChangeKind::Addition, _) => (
            "A line is missing at this point.",
            "Follow the program by hand for 2 disks. What must be moved or changed here, before the next line can work?",
        ),
        (ChangeKind::Shortcut, _) => (
            &format!("This line and {other_line} take two steps where one will do."),
            "Go straight from where the first step starts to where the second ends.",
        ),
        (ChangeKind::Removal, _) => (
            "This line does something that the solution does not need.",
            "Try the program without it.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}

fn about_a_test(change: &SourceChange, wrong: &Option<String>) -> (String, String) {
    let (old, new) = (change.replaced.concat(), change.new_text());
    let (what, advice): (&str, &str) = match (old.as_str(), new.trim()) {
        ("<=", "<") | (">=", ">") => (
            &format!(
                "With `{old}`, this test is also true when both sides are equal. That is once too often."
            ),
            "Use the comparison that is false when both sides are equal.",
        ),
        ("<", "<=") | (">", ">=") => (
            &format!(
                "With `{old}`, this test is false when both sides are equal. It needs to be true then too."
            ),
            "Use the comparison that is also true when both sides are equal.",
        ),
        ("==", "!=") | ("!=", "==") | ("===", "!==") | ("!==", "===") | ("<", ">") | (">", "<") => {
            (
                &format!(
                    "This test is the wrong way round. With `{old}`, the lines under it run when they should not, and do not run when they should."
                ),
                "Use the opposite comparison.",
            )
        }
        _ if let Some(how) = too_large_or_small(change) => (
            &format!(
                "`{old}` in this test is {how}, so the lines under it run for the wrong values."
            ),
            "Write down the first and the last value for which they should run. Then try the test by hand with those two.",
        ),
        _ => (
            &format!(
                "The test in this line lets the lines under it run at the wrong times{}.",
                at(wrong)
            ),
            "Write down in words when those lines should run. Then compare that with what the test asks.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}

/// The pegs 1, 2 and 3 add up to 6, and the pegs 0, 1 and 2 to 3.
fn is_a_sum_of_pegs(change: &SourceChange) -> bool {
    matches!(
        (&*change.replaced.concat(), &*change.new_text()),
        ("6", "3") | ("3", "6")
    )
}

/// Some changes to the logic show that a rule of the language was not known.
pub fn slip_in_the_language(change: &SourceChange) -> Option<LanguageSlip> {
    let new_text = change.new_text();
    let replaced = Vec::from_iter(change.replaced.iter().map(String::as_str));
    match (change.kind, &replaced[..], new_text.trim()) {
        _ if change.slip.is_some() => change.slip.clone(),
        (ChangeKind::Spelling, ..) => other_quotes(change),
        (_, ["="], "==" | "===") => Some(LanguageSlip::AssignmentAsTest),
        (_, [old], new) if old.ends_with("--") && new.ends_with("- 1") => {
            Some(LanguageSlip::DecrementAsValue)
        }
        (ChangeKind::Nesting, [], added) if added.starts_with('{') => {
            Some(LanguageSlip::OneStatementUnderATest)
        }
        _ => None,
    }
}

/// As `'A'` in place of `"A"`.
fn other_quotes(change: &SourceChange) -> Option<LanguageSlip> {
    let are_double = change.replaced.first()?.starts_with('"');
    let other = if are_double { '\'' } else { '"' };
    change
        .new_text()
        .starts_with(other)
        .then_some(LanguageSlip::OtherQuotes { are_double })
}

/// As `int(n)` in place of `n`.
fn is_a_conversion(change: &SourceChange) -> bool {
    change
        .new_text()
        .contains(&format!("({})", change.replaced[0]))
}

/// None if the new value is no plain step up or down from the old one.
fn too_large_or_small(change: &SourceChange) -> Option<&'static str> {
    let ([old], new) = (&change.replaced[..], change.new_text()) else {
        return None;
    };
    match (
        old.parse::<i64>(),
        new.parse::<i64>(),
        new.strip_prefix(old),
    ) {
        (Ok(old), Ok(new), _) if new < old => Some("too large"),
        (Ok(_), Ok(_), _) => Some("too small"),
        (_, _, Some(" - 1")) => Some("one too large"),
        (_, _, Some(" + 1")) => Some("one too small"),
        _ => None,
    }
}

/// None if the change only adds.
fn quoted(texts: &[String]) -> Option<String> {
    let quote = |text: &String| format!("`{}`", clipped(text, LONGEST_QUOTE));
    (!texts.is_empty()).then(|| series(texts.iter().map(quote), "and"))
}

fn at(wrong: &Option<String>) -> String {
    wrong
        .as_ref()
        .map_or(String::new(), |wrong| format!(": look at {wrong}"))
}
