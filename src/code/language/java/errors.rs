//! What an error of Java's is about: the program, or something that this machine lacks.

use crate::code::language::instrument::{self, BuildFile, COMPILER, NEEDS, TOOL_FAULT, matches};
use crate::code::program::{Raised, Routine};

/// The first release that has a `main` without a class, as a preview.
const MAIN_WITHOUT_A_CLASS: u32 = 21;
const TEXT_BLOCKS: u32 = 15;
/// Syntax newer than the oldest JDK that is supported: a pattern for `instrument::bare_code`, its name, and its release.
const NEWER_SYNTAX: [(&str, &str, u32); 10] = [
    (
        r"\b(case [^:;]*|default )- >|(=|return) switch \(",
        "a switch with arrows or a value",
        14,
    ),
    (r"\brecord \w+ [(<]", "a record", 16),
    (
        r"\binstanceof (final )?[A-Z]\w* \w+",
        "instanceof with a variable",
        16,
    ),
    (
        r"\bsealed (abstract )?(class|interface)",
        "a sealed class",
        17,
    ),
    (
        r"\bcase (null|[A-Z]\w* (\. \w+ )*(\(|[a-z]\w* (- >|when|:)))",
        "a pattern in a switch",
        21,
    ),
    (r"\binstanceof [A-Z]\w* \(", "a record's pattern", 21),
    (r"[(,\w] _ [=:,)-]", "a variable named _", 22),
    (r"\bimport module\b", "import module", 25),
    (
        r"; (super|this) \(",
        "a statement before a constructor's call of another",
        25,
    ),
    (r"\bimport java \. util \. random\b", "java.util.random", 17),
];
/// Methods and classes of the library, by the release that brought the last of their uses.
const NEWER_NAMES: [(&str, u32); 5] = [
    ("formatted indent transform stripIndent teeing", 15),
    ("toList mapMulti HexFormat", 17),
    ("ceilDiv newHashMap newHashSet threadId", 19),
    (
        "getFirst getLast addFirst addLast removeFirst removeLast reversed firstEntry lastEntry putFirst putLast \
         clamp repeat ofVirtual startVirtualThread SequencedCollection SequencedMap SequencedSet",
        21,
    ),
    ("gather Gatherers powExact readAllAsString", 25),
];
/// To leave out the import of one of these, or to misspell it, is a beginner's slip.
const COMMON_CLASSES: &str = "String StringBuilder StringBuffer System Integer Long Double Character Boolean Object Math \
    Thread Exception Override Scanner List ArrayList LinkedList Stack Deque ArrayDeque Queue Vector Map HashMap TreeMap \
    Set HashSet Arrays Collections Iterator Random StringTokenizer TimeUnit BigInteger File FileReader FileWriter \
    BufferedReader BufferedWriter InputStreamReader OutputStreamWriter PrintWriter PrintStream IOException \
    FileNotFoundException InputMismatchException EmptyStackException NoSuchElementException";

/// `error` is as javac gives it, with its code for a kind. `release` is that of this machine's JDK.
pub fn of_compiler(
    error: Raised,
    files: &[BuildFile],
    routines: &[Routine],
    release: u32,
) -> Raised {
    let words: Vec<&str> = error
        .message
        .lines()
        .take(2)
        .flat_map(str::split_whitespace)
        .collect();
    let message = words.join(" ").replace(" symbol:", ":");
    let code = instrument::bare_code(files);
    let newer = newer_feature(&error, files, &code, routines, release).map(|(name, needed)| {
        format!("JDK {needed} or newer for {name}, and this machine has {release}")
    });
    let (kind, message) = match newer.or_else(|| missing_library(&error, files, &code)) {
        Some(need) => (NEEDS, need),
        None if error.kind.contains("feature") => (NEEDS, format!("a newer JDK: {message}")),
        None if error.message.contains("hanoi$") => (
            TOOL_FAULT,
            format!("its stand-in for a library falls short: {message}"),
        ),
        None => (COMPILER, message),
    };
    Raised {
        kind: kind.to_owned(),
        message,
        ..error
    }
}

pub fn of_run(error: Raised) -> Raised {
    let says = |signs: &[&str]| {
        signs
            .iter()
            .any(|sign| error.kind.contains(sign) || error.message.contains(sign))
    };
    let need = if says(&[
        "HeadlessException",
        "UnsatisfiedLinkError",
        "AWTError",
        "java.awt",
        "javax.swing",
    ]) {
        "a window, so a person must watch it".to_owned()
    } else if says(&["Cannot run program"]) {
        format!(
            "another program, which is not on this machine: {}",
            error.message
        )
    } else if says(&[
        "FileNotFoundException",
        "NoSuchFileException",
        "AccessDeniedException",
    ]) {
        format!("a file that it cannot open here: {}", error.message)
    } else {
        return error;
    };
    Raised {
        kind: NEEDS.to_owned(),
        message: need,
        line: 0,
    }
}

/// The sort and the name in javac's "symbol: method getLast()".
fn unknown_symbol(error: &Raised) -> Option<(&str, &str)> {
    let symbol = error
        .message
        .lines()
        .find_map(|line| line.trim().strip_prefix("symbol:"))?;
    let (sort, name) = symbol.trim().split_once(' ')?;
    Some((sort, name.split('(').next()?))
}

/// What the program uses that this JDK has not, and the release that has it.
fn newer_feature(
    error: &Raised,
    files: &[BuildFile],
    code: &str,
    routines: &[Routine],
    release: u32,
) -> Option<(String, u32)> {
    // One closing brace too many also leaves a method outside its class.
    let is_balanced = code.matches('{').count() == code.matches('}').count();
    let is_classless = is_balanced
        && routines
            .iter()
            .any(|routine| routine.name == "main" && routine.owner.is_none());
    let classless = is_classless.then_some(("its main without a class", MAIN_WITHOUT_A_CLASS));
    let syntax = NEWER_SYNTAX
        .iter()
        .filter(|(pattern, ..)| matches(pattern, code))
        .map(|&(_, name, since)| (name, since));
    // A method that is looked for in one of the program's own classes is not the library's.
    let location = error
        .message
        .lines()
        .nth(2)
        .and_then(|line| line.split('<').next()?.split([' ', '.']).next_back());
    let is_in_own_class = location.is_some_and(|class| code.contains(&format!("class {class} ")));
    let name = unknown_symbol(error)
        .filter(|&(sort, _)| sort != "method" || !is_in_own_class)
        .and_then(|(_, name)| {
            let (_, since) = NEWER_NAMES
                .iter()
                .find(|(names, _)| names.split_whitespace().any(|known| known == name))?;
            Some((name, *since))
        });
    let text_block = files.iter().any(|file| file.text.contains("\"\"\"\n"));
    let used = classless
        .into_iter()
        .chain(syntax)
        .chain(name)
        .chain(text_block.then_some(("a text block", TEXT_BLOCKS)));
    used.filter(|&(_, since)| since > release)
        .max_by_key(|&(_, since)| since)
        .map(|(name, since)| (name.to_owned(), since))
}

/// A package or a class that is no part of Java, and no misspelling of one.
fn missing_library(error: &Raised, files: &[BuildFile], code: &str) -> Option<String> {
    const ABSENT: &str = "which is neither installed nor handed in with it";
    let is_slip = |name: &str| {
        let is_like = |class: &str| {
            strsim::damerau_levenshtein(&class.to_lowercase(), &name.to_lowercase()) <= 1
        };
        !name.starts_with(char::is_uppercase) || COMMON_CLASSES.split_whitespace().any(is_like)
    };
    if let Some(package) = error
        .message
        .strip_prefix("package ")
        .and_then(|rest| rest.strip_suffix(" does not exist"))
    {
        let root = package.split('.').next()?;
        let lines = files
            .iter()
            .filter_map(|file| file.text.lines().nth((error.line as usize).checked_sub(1)?));
        let is_imported = lines.into_iter().any(|line| line.contains("import "));
        return match root {
            "javafx" => Some("a window, so a person must watch it".to_owned()),
            _ if strsim::damerau_levenshtein(&root.to_lowercase(), "java") <= 1 => None,
            _ if is_imported || package.contains('.') => {
                Some(format!("the package {package}, {ABSENT}"))
            }
            _ if is_slip(package) => None,
            _ => Some(format!("the class {package}, {ABSENT}")),
        };
    }
    let (sort, name) = unknown_symbol(error)?;
    let has_variable = code
        .split(' ')
        .any(|word| word != name && word.eq_ignore_ascii_case(name));
    let is_class = sort == "class"
        || (sort == "variable" && code.contains(&format!(" {name} . ")) && !has_variable);
    let is_miscased = code
        .to_lowercase()
        .contains(&format!("class {} ", name.to_lowercase()));
    (is_class && !is_slip(name) && !is_miscased).then(|| format!("the class {name}, {ABSENT}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(message: &str, text: &str, release: u32) -> String {
        let error = Raised {
            kind: String::new(),
            message: message.to_owned(),
            line: 1,
        };
        of_compiler(
            error,
            &[BuildFile {
                name: String::new(),
                text: text.to_owned(),
            }],
            &[],
            release,
        )
        .kind
    }

    fn unknown(symbol: &str, location: &str) -> String {
        format!("cannot find symbol\n  symbol:   {symbol}\n  location: {location}")
    }

    #[test]
    fn newer_code_is_excused_only_on_an_older_jdk() {
        let in_a_list = unknown(
            "method getLast()",
            "variable a of type java.util.List<java.lang.Integer>",
        );
        assert_eq!(
            [17, 21].map(|release| kind(&in_a_list, "", release)),
            [NEEDS, COMPILER]
        );
        assert_eq!(
            kind(
                &unknown("method getLast()", "variable a of type Peg"),
                "class Peg {}",
                17
            ),
            COMPILER
        );
        assert_eq!(
            [11, 17].map(|release| kind("';' expected", "record Move(int a) {}", release)),
            [NEEDS, COMPILER]
        );
    }

    #[test]
    fn a_missing_library_differs_from_a_slip() {
        assert_eq!(
            kind(
                &unknown("variable StdDraw", "class A"),
                "{ StdDraw.show(); }",
                17
            ),
            NEEDS
        );
        assert_eq!(
            kind("package Kit does not exist", "import Kit.*;", 17),
            NEEDS
        );
        for (message, text) in [
            (&*unknown("class Scanner", "class A"), ""),
            (&unknown("class Stirng", "class A"), ""),
            (&unknown("variable B", "class A"), "f(B);"),
            ("package system does not exist", "system.out.println();"),
            ("package java.utils does not exist", "import java.utils.*;"),
        ] {
            assert_eq!(kind(message, text, 17), COMPILER, "{message}");
        }
    }
}
