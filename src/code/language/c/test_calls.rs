//! The `main` that makes a teacher's call. It holds the calls of every case, so that one build serves them all.

use crate::code::program::TestCall;
use crate::code::solver::{Comments, words};

/// A call may use these without including their header, which the student's file need not have.
#[rustfmt::skip]
const HEADERS: [(&str, &str); 5] = [
    ("stdio.h", "printf puts putchar scanf fprintf snprintf sprintf fgets getchar stdout FILE"),
    ("stdlib.h", "malloc calloc realloc free atoi atol exit NULL size_t"),
    ("string.h", "strlen strcmp strcpy strcat memset memcpy"),
    ("stdint.h", "int32_t int64_t uint32_t uint64_t"),
    ("stdbool.h", "bool true false"),
];
#[rustfmt::skip]
const CPP_HEADERS: [(&str, &str); 12] = [
    ("iostream", "cout cin endl"), ("string", "string to_string"), ("sstream", "stringstream ostringstream"),
    ("vector", "vector"), ("stack", "stack"), ("deque", "deque"), ("queue", "queue"), ("list", "list"),
    ("array", "array"), ("map", "map"), ("utility", "pair"), ("tuple", "tuple get tie"),
];
const PARAMETERS: &str = "int argc, char **argv";

pub fn main(call: &TestCall, is_cpp: bool) -> String {
    let is_include = |line: &&str| line.trim_start().starts_with("#include");
    let all = call.batch.join("\n");
    let mut text = includes(&all, is_cpp);
    text.extend(
        all.lines()
            .filter(is_include)
            .map(|line| format!("{line}\n")),
    );
    let namespace = if is_cpp { "using namespace std;" } else { "" };
    let mut cases = String::new();
    for (number, code) in call.batch.iter().enumerate() {
        let body = Vec::from_iter(code.lines().filter(|line| !is_include(line))).join("\n");
        let name = format!("__hanoi_call_{number}");
        text +=
            &format!("static int {name}({PARAMETERS}) {{ {namespace}\n{body}\n; return 0; }}\n");
        cases += &format!("case {number}: return {name}(argc, argv);\n");
    }
    text += &format!(
        "int main({PARAMETERS}) {{ switch (__hanoi_call_number()) {{\n{cases}}} return 0; }}\n"
    );
    text
}

fn includes(code: &str, is_cpp: bool) -> String {
    let used = words(code, Comments::Slashes);
    let cpp_headers = if is_cpp { &CPP_HEADERS[..] } else { &[] };
    let mut text = String::new();
    for (header, names) in HEADERS.iter().chain(cpp_headers) {
        if names.split(' ').any(|name| used.contains(&name)) {
            text += &format!("#include <{header}>\n");
        }
    }
    if is_cpp {
        text += "namespace std {}\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_headers_that_a_call_needs_are_included() {
        assert_eq!(includes("puts(\"free\");", false), "#include <stdio.h>\n");
        assert!(includes("std::vector<int> a;", true).starts_with("#include <vector>\n"));
    }
}
