//! What an error of Java's is about: the program, or something that this machine lacks.

use crate::code::language::instrument::{self, BuildFile, COMPILER, NEEDS, TOOL_FAULT, raised};
use crate::code::language::patterns::{contains_any, is_among, matches};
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
const ABSENT: &str = "which is neither installed nor handed in with it";
const A_WINDOW: &str = "a window, so a person must watch it";
const WINDOW_SIGNS: [&str; 5] = [
    "HeadlessException",
    "UnsatisfiedLinkError",
    "AWTError",
    "java.awt",
    "javax.swing",
];
const FILE_SIGNS: [&str; 3] = [
    "FileNotFoundException",
    "NoSuchFileException",
    "AccessDeniedException",
];

/// `error` is as javac gives it, with its code for a kind. `release` is that of this machine's JDK.
pub fn of_compiler(
    error: Raised,
    files: &[BuildFile],
    routines: &[Routine],
    release: u32,
) -> Raised {
    let message = as_it_stands(&error).message;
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
    raised(kind, message, error.line)
}

/// An error of the compiler, on one line.
pub fn as_it_stands(error: &Raised) -> Raised {
    let words: Vec<&str> = error
        .message
        .lines()
        .take(2)
        .flat_map(str::split_whitespace)
        .collect();
    let message = words.join(" ").replace(" symbol:", ":");
    raised(COMPILER, message, error.line)
}

pub fn of_run(error: Raised) -> Raised {
    let Raised { kind, message, .. } = &error;
    let says = |signs: &[&str]| contains_any(kind, signs) || contains_any(message, signs);
    let need = if says(&WINDOW_SIGNS) {
        A_WINDOW.to_owned()
    } else if says(&["Cannot run program"]) {
        format!("another program, which is not on this machine: {message}")
    } else if says(&FILE_SIGNS) {
        format!("a file that it cannot open here: {message}")
    } else {
        return error;
    };
    raised(NEEDS, need, 0)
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
    let mut used = Vec::new();
    // One closing brace too many also leaves a method outside its class.
    let is_balanced = code.matches('{').count() == code.matches('}').count();
    let is_classless_main = |routine: &Routine| routine.name == "main" && routine.owner.is_none();
    if is_balanced && routines.iter().any(is_classless_main) {
        used.push(("its main without a class", MAIN_WITHOUT_A_CLASS));
    }
    for (pattern, name, since) in NEWER_SYNTAX {
        if matches(pattern, code) {
            used.push((name, since));
        }
    }
    used.extend(newer_name(error, code));
    if files.iter().any(|file| file.text.contains("\"\"\"\n")) {
        used.push(("a text block", TEXT_BLOCKS));
    }
    let (name, since) = used.into_iter().max_by_key(|&(_, since)| since)?;
    (since > release).then(|| (name.to_owned(), since))
}

/// The name that javac does not know, if some release of the library has it.
fn newer_name<'a>(error: &'a Raised, code: &str) -> Option<(&'a str, u32)> {
    let (sort, name) = unknown_symbol(error)?;
    let is_own = |class: &str| code.contains(&format!("class {class} "));
    if sort == "method" && searched_class(error).is_some_and(is_own) {
        return None;
    }
    let &(_, since) = NEWER_NAMES
        .iter()
        .find(|(names, _)| is_among(names, name))?;
    Some((name, since))
}

/// The `List` in javac's "location: variable a of type java.util.List<Integer>".
fn searched_class(error: &Raised) -> Option<&str> {
    let location = error.message.lines().nth(2)?;
    location.split('<').next()?.split([' ', '.']).next_back()
}

/// A package or a class that is no part of Java, and no misspelling of one.
fn missing_library(error: &Raised, files: &[BuildFile], code: &str) -> Option<String> {
    if let Some(rest) = error.message.strip_prefix("package ")
        && let Some(package) = rest.strip_suffix(" does not exist")
    {
        return missing_package(package, is_an_import(error.line, files));
    }
    let (sort, name) = unknown_symbol(error)?;
    // To javac, the `StdDraw` in `StdDraw.show()` is a variable.
    let is_a_class = match sort {
        "class" => true,
        "variable" => code.contains(&format!(" {name} . ")) && !occurs_in_another_case(name, code),
        _ => false,
    };
    let is_own_class = code
        .to_lowercase()
        .contains(&format!("class {} ", name.to_lowercase()));
    if !is_a_class || is_own_class {
        return None;
    }
    missing_class(name)
}

fn is_an_import(line: u64, files: &[BuildFile]) -> bool {
    let Some(index) = (line as usize).checked_sub(1) else {
        return false;
    };
    let mut texts = files.iter().filter_map(|file| file.text.lines().nth(index));
    texts.any(|text| text.contains("import "))
}

fn occurs_in_another_case(name: &str, code: &str) -> bool {
    code.split(' ')
        .any(|word| word != name && word.eq_ignore_ascii_case(name))
}

fn missing_package(package: &str, is_imported: bool) -> Option<String> {
    match package.split('.').next()? {
        "javafx" => Some(A_WINDOW.to_owned()),
        root if is_nearly(root, "java") => None,
        _ if is_imported || package.contains('.') => {
            Some(format!("the package {package}, {ABSENT}"))
        }
        // To javac, the `Kit` in `Kit.out.print()` is a package.
        _ => missing_class(package),
    }
}

fn missing_class(name: &str) -> Option<String> {
    let is_common = COMMON_CLASSES
        .split_whitespace()
        .any(|class| is_nearly(name, class));
    (name.starts_with(char::is_uppercase) && !is_common)
        .then(|| format!("the class {name}, {ABSENT}"))
}

/// At most one slip of the fingers apart.
fn is_nearly(name: &str, known: &str) -> bool {
    strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase()) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(message: &str, text: &str, release: u32) -> String {
        let file = BuildFile {
            name: String::new(),
            text: text.to_owned(),
        };
        of_compiler(raised("", message, 1), &[file], &[], release).kind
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
