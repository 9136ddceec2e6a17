//! The `main` that calls a function which nothing else calls. Its arguments come from the command line, so that one
//! build serves every size and order.

use crate::code::program::{Invocation, Parameter, Routine};

pub fn main(call: &Invocation, routines: &[Routine], is_cpp: bool) -> String {
    let routine = routines
        .iter()
        .find(|routine| routine.name == call.function && routine.owner == call.owner);
    let parameters = routine.map_or(&[][..], |routine| {
        &routine.parameters[usize::from(routine.takes_self)..]
    });
    let given = (1..).zip(parameters.iter().take(call.arguments.len()));
    let is_text = |parameter: &Parameter| {
        parameter.declared.contains("char") && parameter.declared.contains(['*', '['])
    };
    let declare = |(index, parameter): (usize, &Parameter)| match parameter.declared.trim() {
        _ if is_text(parameter) => format!("char *a{index} = __hanoi_words[{index}];"),
        declared if is_cpp => {
            format!(
                "std::decay<{declared}>::type a{index}{{}}; __hanoi_make(a{index}, __hanoi_words[{index}], __HanoiBest());"
            )
        }
        declared if declared.contains('*') => {
            format!("long long kept{index} = 0; void *a{index} = &kept{index};")
        }
        declared if declared.contains("char") => {
            format!("char a{index} = *__hanoi_words[{index}];")
        }
        _ => format!(
            "int a{index} = *__hanoi_words[{index}] > '9' ? *__hanoi_words[{index}] : atoi(__hanoi_words[{index}]);"
        ),
    };
    let declarations: String = given.clone().map(declare).collect();
    let names = given
        .clone()
        .map(|(index, _)| format!("a{index}"))
        .collect::<Vec<String>>()
        .join(", ");
    let holder = match (&call.owner, &call.construct) {
        (Some(owner), Some(arguments)) if arguments.is_empty() => format!("{owner}()."),
        (Some(owner), Some(_)) => format!("{owner}(std::atoi(__hanoi_words[__hanoi_count - 1]))."),
        (Some(owner), None) => format!("{owner}::"),
        (None, _) => String::new(),
    };
    let function = &call.function;
    if !is_cpp {
        return format!(
            "#include <stdlib.h>\nint main(int __hanoi_count, char **__hanoi_words) {{ {declarations} HANOI_REPORT({function}({names})) return 0; }}\n"
        );
    }
    let gathers = |(_, parameter): &(usize, &Parameter)| {
        parameter.declared.contains('&')
            && ["pair", "string", "tuple"]
                .iter()
                .any(|item| parameter.declared.contains(item))
            && parameter.declared.contains('<')
    };
    let gathered: String = given
        .filter(gathers)
        .map(|(index, _)| format!("a{index}, __HanoiResult();"))
        .collect();
    format!(
        "{}\nint main(int __hanoi_count, char **__hanoi_words) {{ {declarations} {holder}{function}({names}), __HanoiResult(); {gathered} }}\n",
        include_str!("helper/call.hpp")
    )
}
