//! The `main` that calls a function which nothing else calls. Its arguments come from the command line, so that one
//! build serves every size and order.

use crate::code::language::instrument::argument_words;
use crate::code::language::patterns::contains_any;
use crate::code::program::{Invocation, Parameter, Routine};

const HEADING: &str = "int main(int __hanoi_count, char **__hanoi_words)";

/// The function's arguments, and then any for a constructor.
pub fn command_line(call: &Invocation) -> Vec<String> {
    let mut words = argument_words(&call.arguments);
    words.extend(argument_words(
        call.construct.as_deref().unwrap_or_default(),
    ));
    words
}

pub fn main(call: &Invocation, routines: &[Routine], is_cpp: bool) -> String {
    let mut declarations = String::new();
    let mut variables = Vec::new();
    let mut reports = String::new();
    for (index, parameter) in (1..).zip(given_parameters(call, routines)) {
        declarations += &declaration(index, parameter.declared.trim(), is_cpp);
        variables.push(format!("a{index}"));
        if may_gather_moves(&parameter.declared) {
            reports += &format!("a{index}, __HanoiResult();");
        }
    }
    let invocation = format!("{}({})", call.function, variables.join(", "));
    if !is_cpp {
        return format!(
            "#include <stdlib.h>\n{HEADING} {{ {declarations} HANOI_REPORT({invocation}) return 0; }}\n"
        );
    }
    // In `call.hpp`, a comma before a `__HanoiResult` reports the value on its left.
    let (helper, receiver) = (include_str!("helper/call.hpp"), receiver(call));
    format!(
        "{helper}\n{HEADING} {{ {declarations} {receiver}{invocation}, __HanoiResult(); {reports} }}\n"
    )
}

fn given_parameters<'a>(call: &Invocation, routines: &'a [Routine]) -> Vec<&'a Parameter> {
    let is_called =
        |routine: &&Routine| routine.name == call.function && routine.owner == call.owner;
    let Some(routine) = routines.iter().find(is_called) else {
        return Vec::new();
    };
    let parameters = routine.parameters.iter().skip(routine.takes_self.into());
    parameters.take(call.arguments.len()).collect()
}

/// Makes the variable `a1` from the first word of the command line, and so on.
fn declaration(index: usize, declared: &str, is_cpp: bool) -> String {
    let word = format!("__hanoi_words[{index}]");
    if declared.contains("char") && declared.contains(['*', '[']) {
        format!("char *a{index} = {word};")
    } else if is_cpp {
        format!(
            "std::decay<{declared}>::type a{index}{{}}; __hanoi_make(a{index}, {word}, __HanoiBest());"
        )
    } else if declared.contains('*') {
        format!("long long kept{index} = 0; void *a{index} = &kept{index};")
    } else if declared.contains("char") {
        format!("char a{index} = *{word};")
    } else {
        // An `int` may hold a peg's letter.
        format!("int a{index} = *{word} > '9' ? *{word} : atoi({word});")
    }
}

/// As a `vector<string> &` may.
fn may_gather_moves(declared: &str) -> bool {
    let refers_to_a_container = declared.contains('&') && declared.contains('<');
    refers_to_a_container && contains_any(declared, &["pair", "string", "tuple"])
}

/// What stands in front of a method's name.
fn receiver(call: &Invocation) -> String {
    match (&call.owner, call.construct.as_deref()) {
        (Some(owner), Some([])) => format!("{owner}()."),
        (Some(owner), Some(_)) => format!("{owner}(std::atoi(__hanoi_words[__hanoi_count - 1]))."),
        (Some(owner), None) => format!("{owner}::"),
        (None, _) => String::new(),
    }
}
