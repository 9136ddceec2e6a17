//! The errors that are not known to be the learner's fault, and the true reason for each.

use super::newer_syntax;
use super::slips::{all_words, is_syntax_error};
use crate::code::program::Raised;
use crate::code::solver::Source;
use crate::system::words::closest;

/// The helper marks its own reasons with this. No class of a program's can have a dot in its name.
const FROM_THE_HELPER: &str = "hanoi.";
pub const HELPER_FAULT: &str = "hanoi.fault";
/// The start of the kinds after which right moves still count.
pub const UNLESS_RIGHT: &str = "hanoi.unless_right.";

const NAMES_IN_PYTHON_2: &[&str] = &[
    "unicode",
    "basestring",
    "unichr",
    "reduce",
    "long",
    "cmp",
    "execfile",
];
const METHODS_IN_PYTHON_2: &[&str] = &["has_key", "iteritems", "iterkeys", "itervalues", "maxint"];
/// What Pythons after 3.9 added to the built-in names, and to the methods of the built-in types.
#[rustfmt::skip]
const NEWER_BUILT_INS: &[&str] = &[
    "aiter", "anext", "EncodingWarning", "ExceptionGroup", "BaseExceptionGroup", "PythonFinalizationError", "frozendict",
    "sentinel", "bit_count", "is_integer", "from_number", "add_note",
];
/// A name that is nearly one of these is misspelt, and not new.
const COMMON_LIBRARY_NAMES: &[&str] = &[
    "sleep", "argv", "stdin", "stdout", "exit", "system", "randint", "deque",
];
/// These have had the same keywords since Python 3.9.
const SETTLED_FUNCTIONS: &[&str] = &[
    "print", "input", "range", "int", "len", "append", "pop", "insert",
];

/// Why this error gives no verdict. The version is that of the Python which ran it: 11 stands for 3.11.
pub fn reason(source: &Source, error: &Raised, version: u32) -> Option<String> {
    let Raised {
        kind,
        message,
        line,
    } = error;
    let place = if *line > 0 {
        source.locate(*line).to_string()
    } else {
        "the program".to_owned()
    };
    if let Some(reason) = kind.strip_prefix(FROM_THE_HELPER) {
        return Some(from_the_helper(reason, message, &place));
    }
    let is_syntax = is_syntax_error(error);
    if is_syntax && let Some(feature) = newer_syntax::on_line(source, *line, version) {
        return Some(format!(
            "{place} uses {}, which needs Python 3.{}, and this machine has 3.{version}: check it with a newer Python",
            feature.name, feature.since
        ));
    }
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    Some(match &**kind {
        _ if is_syntax && has_unreadable_code(source, *line) => format!(
            "{place} has letters that could not be read, since the file is saved in another encoding: save it as UTF-8"
        ),
        "ModuleNotFoundError" => format!(
            "the program needs the module {}, which is neither installed nor handed in with it: install it, or put its file beside the program",
            quoted.first().unwrap_or(&"that it imports")
        ),
        _ if is_python_2(source, error, &quoted) => from_the_helper("python2", message, &place),
        _ if may_need_a_newer_library(source, error, &quoted) => format!(
            "{place} uses something that this machine's Python 3.{version} does not have ({message}). It may need a newer Python or another system: if not, check the spelling"
        ),
        _ => return None,
    })
}

fn from_the_helper(reason: &str, message: &str, place: &str) -> String {
    match reason {
        "system" => format!(
            "{place} needs a file, or something else of its author's computer, that it cannot have here ({message}): if it is a file, put it beside the program"
        ),
        "window" => format!(
            "the program draws in a window, and was run without one. That may be why {place} went wrong ({message}): a person must run it and watch"
        ),
        // These two runs came to their end, so moves that are right still prove the program right.
        "unless_right.user" => {
            "the program waits for a click or a key in its window, and was run without one: a person must run it and watch"
                .to_owned()
        }
        "unless_right.guess" => format!(
            "the program draws in a window, and was run without one. What {place} does depends on a value that only the real {message} knows: a person must run it and watch"
        ),
        "python2" => format!(
            "the program is written in Python 2, and was run as Python 3. That may be why {place} went wrong ({message}): change it to Python 3, or run it by hand"
        ),
        "cell" => format!(
            "{} went wrong ({message}), and it is not clear whether the answer needs it: mend it or delete it",
            place.split(',').next().unwrap_or(place)
        ),
        "clock" => "the program was still in a loop that reads the clock when it was stopped: to pause, use time.sleep".to_owned(),
        "no_thread" => format!(
            "{place} starts a thread, and none can be started here. In a browser none ever can: use the installed hanoi"
        ),
        "threads" => format!(
            "the program's threads were run one at a time. That may be why {place} went wrong ({message}): a person must run it"
        ),
        _ => format!("hanoi itself went wrong while it ran the program, so there is no verdict ({message})"),
    }
}

/// Bytes that could not be decoded have become U+FFFD. In a comment they do no harm.
fn has_unreadable_code(source: &Source, line: u64) -> bool {
    let mut on_the_line = source.tokens().iter().filter(|token| token.line == line);
    on_the_line.any(|token| source.text()[token.span.clone()].contains(char::REPLACEMENT_CHARACTER))
}

/// For a program that both Pythons can parse, so that the helper did not translate it.
fn is_python_2(source: &Source, error: &Raised, quoted: &[&str]) -> bool {
    let name = quoted.last().unwrap_or(&"");
    let is_called = |name: &str| source.text().contains(&format!("{name}("));
    let starts_with_print = || {
        source
            .words(error.line)
            .is_some_and(|words| words.first() == Some(&"print"))
    };
    match &*error.kind {
        "NameError" => NAMES_IN_PYTHON_2.contains(name) && is_called(name),
        "AttributeError" if METHODS_IN_PYTHON_2.contains(name) => true,
        // As in `print ("%s") % name` and `print ("{}").format(name)`.
        "AttributeError" => quoted == ["NoneType", "format"] && starts_with_print(),
        "TypeError" => error.message.contains("for %: 'NoneType'") && starts_with_print(),
        _ => false,
    }
}

/// Whether the error says that something which the program did not make lacks a name, a keyword or an operator.
fn may_need_a_newer_library(source: &Source, error: &Raised, quoted: &[&str]) -> bool {
    let message = &error.message;
    let is_missing_from = |module: &str, name: &str| {
        !is_own_module(source, module)
            && closest(name, COMMON_LIBRARY_NAMES.iter().copied()).is_none()
    };
    match (&*error.kind, quoted) {
        ("NameError" | "AttributeError", [.., name]) if NEWER_BUILT_INS.contains(name) => true,
        ("ImportError", [name, module, ..]) => is_missing_from(module, name),
        ("AttributeError", [module, name]) if message.starts_with("module") => {
            is_missing_from(module, name)
        }
        ("AttributeError", [class, _]) => is_library_class(source, class),
        ("TypeError", _) if message.contains("keyword argument") => {
            let mut words = message.split([' ', '.']);
            let function = words
                .find_map(|word| word.strip_suffix("()"))
                .unwrap_or_default();
            let owner = message.split('.').next().unwrap_or_default();
            let is_own = defines(source, function) || defines(source, owner);
            !is_own && !SETTLED_FUNCTIONS.contains(&function)
        }
        ("TypeError", _) => {
            message.contains("for |: 'type") || message.starts_with("'type' object is not subscr")
        }
        _ => false,
    }
}

fn is_own_module(source: &Source, module: &str) -> bool {
    source
        .sections()
        .any(|(section, ..)| section.file.file_stem().is_some_and(|stem| stem == module))
}

/// The built-in types, which beginners do misuse, have small letters.
fn is_library_class(source: &Source, class: &str) -> bool {
    let name = class.rsplit('.').next().unwrap_or(class);
    let is_built_in = !name.starts_with(char::is_uppercase) || name == "NoneType";
    !is_built_in && !defines(source, name)
}

fn defines(source: &Source, name: &str) -> bool {
    all_words(source)
        .windows(2)
        .any(|pair| pair == ["def", name] || pair == ["class", name] || pair == [name, "="])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::python::DIALECT;

    fn reason_for(text: &str, error: &str) -> Option<String> {
        let (kind, message) = error.split_once(": ").unwrap();
        let error = Raised {
            kind: kind.to_owned(),
            message: message.to_owned(),
            line: 1,
        };
        reason(&Source::new("hanoi.py", text, &DIALECT), &error, 9)
    }

    #[test]
    fn what_may_not_be_the_learners_fault_gets_its_reason() {
        for (text, error, reason) in [
            (
                "type Peg = str",
                "SyntaxError: invalid syntax",
                "needs Python 3.12",
            ),
            ("\u{fffd} = 3", "SyntaxError: invalid character", "UTF-8"),
            (
                "import stdio",
                "ModuleNotFoundError: No module named 'stdio'",
                "module stdio",
            ),
            (
                "",
                "ImportError: cannot import name 'StrEnum' from 'enum' (enum.py)",
                "newer Python",
            ),
            (
                "",
                "AttributeError: module 'itertools' has no attribute 'batched'",
                "newer Python",
            ),
            (
                "",
                "AttributeError: 'int' object has no attribute 'bit_count'",
                "newer Python",
            ),
            (
                "",
                "AttributeError: 'Counter' object has no attribute 'total'",
                "newer Python",
            ),
            (
                "",
                "TypeError: zip() takes no keyword arguments",
                "newer Python",
            ),
            (
                "",
                "TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'",
                "newer Python",
            ),
            (
                "",
                "AttributeError: 'dict' object has no attribute 'has_key'",
                "Python 2",
            ),
            (
                "print ('%s') % a",
                "TypeError: unsupported operand type(s) for %: 'NoneType' and 'str'",
                "Python 2",
            ),
            ("", "hanoi.window: it did not end", "window"),
            ("", "hanoi.fault: KeyError", "hanoi itself"),
        ] {
            assert!(
                reason_for(text, error).is_some_and(|found| found.contains(reason)),
                "{error}"
            );
        }
    }

    #[test]
    fn a_beginners_slip_gets_no_excuse() {
        for (text, error) in [
            ("if n = 0: # \u{fffd}", "SyntaxError: invalid syntax"),
            ("", "NameError: name 'hanio' is not defined"),
            ("", "AttributeError: module 'time' has no attribute 'slep'"),
            ("", "AttributeError: 'list' object has no attribute 'push'"),
            (
                "class Peg: pass",
                "AttributeError: 'Peg' object has no attribute 'push'",
            ),
            (
                "def solve(n): pass",
                "TypeError: solve() got an unexpected keyword argument 'disks'",
            ),
            (
                "",
                "TypeError: 'ends' is an invalid keyword argument for print()",
            ),
        ] {
            assert_eq!(reason_for(text, error), None, "{error}");
        }
    }
}
