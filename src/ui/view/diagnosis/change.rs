//! What a repair shows to be wrong, in the learner's own code. What must take its place is left to them.

use super::language_slip;
use crate::check::repair::{ChangeKind, LanguageSlip, SourceChange};
use crate::system::words::{clipped, series};

const LONGEST_QUOTE: usize = 50;

/// `other_line` names the second line that the change involves, if there is one.
pub fn explain(change: &SourceChange, other_line: Option<String>) -> (String, String) {
    if let Some(slip) = &change.slip {
        return language_slip::explain(slip);
    }
    let wrong = quoted(&change.replaced);
    let other_line = other_line.unwrap_or_else(|| "the line beside it".to_owned());
    let (what, advice): (&str, &str) = match (change.kind, &wrong) {
        (ChangeKind::Spelling, _) if let Some(slip) = other_quotes(change) => {
            return language_slip::explain(&slip);
        }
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
            "Work out for 2 disks what each of them holds, and what belongs in each place.",
        ),
        (ChangeKind::Name, Some(wrong)) => (
            &format!("This line uses {wrong} in a place that needs something else."),
            "Work out for 2 disks what that holds here, and what the line needs. Which other name or peg has that value?",
        ),
        (ChangeKind::Name, None) => (
            "Something is left out of this line.",
            "Compare it with the other places where the same function or list is used.",
        ),
        (ChangeKind::Number, _) => (
            &match too_large_or_small(change).zip(wrong.as_ref()) {
                Some((how, wrong)) => format!("{wrong} is {how} for its place in this line."),
                None => format!("A number in this line comes out wrong{}.", at(&wrong)),
            },
            "Put in the values from a small run, and work out by hand what the line gives and what it should give.",
        ),
        (ChangeKind::Test, _) => (
            &format!(
                "The test in this line is true or false at the wrong times{}.",
                at(&wrong)
            ),
            "Write down when the lines under it should run. Then try the test by hand with 0, 1 and 2 disks.",
        ),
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
