//! Calls that do the right things, and hand back the wrong result.

use super::lines::line;
use super::promise::Attempt;
use super::{Code, Diagnosis};
use crate::judge::Place;
use crate::script::{Cause, Function, Observation};
use crate::trace::Call;

/// Turns a step that seems to be missing or out of order into the line that loses it from the call's list.
pub fn misassembled(attempt: &Attempt, function: &Function, source: &str, seeming: &Diagnosis) -> Option<Diagnosis> {
    let last = attempt.call.misassembled_at?;
    // A closing expression such as `before + own + after` is no statement.
    let closing = (last.line + 1..function.last_line)
        .find_map(|number| line(source, number).filter(|tokens| !tokens.is_empty()).map(|tokens| (number, tokens)))
        .filter(|(_, tokens)| tokens.contains(&"+"));
    let last = closing.map_or(last, |(number, _)| Place::line(number));
    let loses_a_list = |tokens: Vec<&str>| match tokens[..] {
        [name, "(", .., ";"] => name == function.name,
        [list, "=", name, "(", ref arguments @ ..] => name == function.name && !arguments.contains(&list),
        _ => false,
    };
    // Assigning the first call's list loses nothing.
    let first_call = (function.place.line + 1..)
        .find(|&number| line(source, number).is_none_or(|tokens| tokens.contains(&function.name.as_str())));
    let is_culprit = |&number: &u64| {
        line(source, number)
            .is_some_and(|tokens| (Some(number) != first_call || tokens.get(1) != Some(&"=")) && loses_a_list(tokens))
    };
    Some(Diagnosis {
        place: Some((function.place.line + 1..=function.last_line).find(is_culprit).map_or(last, Place::line)),
        finding:
            "The steps are worked out, but the list that this call hands back does not hold them all in their order."
                .to_owned(),
        prompt: "Which three parts belong in that list, and does each of them get there?".to_owned(),
        ..seeming.clone()
    })
}

/// A sum that fails because the call just made gave nothing back.
pub fn missing_return(seen: &Observation, source: &str) -> Option<Diagnosis> {
    let error = seen.error.as_ref()?;
    let Cause::UnknownFunction { name, arguments } = &error.cause else { return None };
    let caller = seen.trace.unfinished_calls().pop()?;
    let last_line = |call: &Call| line(source, call.statements.last()?.place.line);
    let returns = |call: &Call, is_bare: bool| {
        last_line(call).is_some_and(|tokens| {
            tokens.windows(2).any(|pair| pair[0] == "return" && ";}".contains(pair[1]) == is_bare)
        })
    };
    let is_on_the_line = |call: &Call| call.site.map(|site| site.line) == error.problem.place.map(|place| place.line);
    let callee = seen
        .trace
        .callees(caller)
        .find(|call| returns(call, true) || (is_on_the_line(call) && !returns(call, false)))?;
    let place = Place::line(callee.statements.last()?.place.line);
    (name.starts_with('+') && arguments.iter().any(|kind| kind == "nothing")).then(|| {
        let finding = format!("{callee} ends here and hands back nothing, but its caller needs a result.");
        Diagnosis::new(Code::MissingReturn, Some(place), finding, "What should this call return?")
    })
}
